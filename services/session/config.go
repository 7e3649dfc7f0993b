package session

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/net/origin"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/sessioncore"
)

// DefaultAddress is where a session process listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:7710"

const (
	maxCapacity = 100_000
	maxTickRate = 240
)

// Config describes a session process. It needs a Game and etcd's endpoints; the rest has defaults.
type Config struct {
	Game *sessioncore.Game
	Etcd services.EtcdConfig

	// Listen is the address for QUIC on UDP and gRPC on TCP, [DefaultAddress] by default. Port 0 picks a free one.
	Listen string
	// Advertise is where players reach the process, as a host or host:port. The default is the address that it
	// listens on, or the machine's first if it listens on all.
	Advertise string
	// PeerAddress is where other session processes, lobbies and gateways reach it over TCP, as a host or host:port, if
	// not at Advertise.
	PeerAddress string
	// Gateway is the address of a gateway near it, for players who cannot use UDP. The default is the lobby's own.
	Gateway string
	// Name is what operators call it. The default is the machine's name and the port.
	Name string
	// Region groups processes that are about equally far from any player. The default is "default".
	Region string
	// Node names the machine, so that a match's standby can be on another. The default is the machine's name.
	Node string
	// Capacity is how many seats it offers. The default is 256.
	Capacity int

	// TickRate, SendRate, JoinTimeout and Grace are those of [sessioncore.ServerConfig], for matches that start here.
	TickRate, SendRate int
	JoinTimeout, Grace time.Duration

	// Replays records every match, if it has a directory.
	Replays ReplayConfig

	// Logger defaults to [slog.Default].
	Logger *slog.Logger
}

// ReplayConfig says where matches are recorded. docs/authors/debugging.md describes the files.
type ReplayConfig struct {
	// Dir may be shared with other processes. Without it, nothing is recorded.
	Dir string
	// MaxBytes limits the replays in Dir, of which the oldest are deleted to make room. The default is 1 GB.
	MaxBytes int64
}

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,252}$`)

// complete fills in the defaults, and checks what needs no socket.
func (c *Config) complete() error {
	c.Listen, c.Capacity = cmp.Or(c.Listen, DefaultAddress), cmp.Or(c.Capacity, 256)
	c.Replays.MaxBytes = cmp.Or(c.Replays.MaxBytes, 1e9)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	c.Node = cmp.Or(c.Node, machineName())
	switch {
	case c.Game == nil:
		return errors.New("a session process needs a game; set Config.Game")
	case c.Capacity < 0 || c.Capacity > maxCapacity:
		return fmt.Errorf("a capacity of %d seats is out of range; give one from 1 to %d", c.Capacity, maxCapacity)
	case c.TickRate < 0 || c.TickRate > maxTickRate || c.SendRate < 0 || c.SendRate > cmp.Or(c.TickRate, 60):
		return fmt.Errorf("the tick rate must be from 1 to %d, and the send rate from 1 to the tick rate", maxTickRate)
	case min(c.JoinTimeout, c.Grace) < 0:
		return errors.New("a time is negative; make it positive, or leave it out for the default")
	case c.Replays.MaxBytes < 0:
		return errors.New("the limit on replays is negative; make it positive, or leave it out for the default")
	case c.Name != "" && !namePattern.MatchString(c.Name):
		return fmt.Errorf("the name %.40q is not valid; use letters, digits, dots, dashes and underscores", c.Name)
	}
	return nil
}

// settle fills in what depends on the address that was bound.
func (c *Config) settle(bound *net.UDPAddr) (err error) {
	port := strconv.Itoa(bound.Port)
	c.Name = cmp.Or(c.Name, machineName()+"-"+port)
	if c.Gateway != "" {
		gateway, err := origin.Parse(c.Gateway)
		if err != nil {
			return fmt.Errorf("the gateway's address %.80q is not valid; write it as https://host or https://host:port", c.Gateway)
		}
		c.Gateway = gateway
	}
	c.Advertise, err = withPort(cmp.Or(c.Advertise, listener.Hosts(bound.IP)[0]), port)
	if err == nil && c.PeerAddress != "" {
		c.PeerAddress, err = withPort(c.PeerAddress, port)
	}
	return err
}

func withPort(address, port string) (string, error) {
	host := strings.Trim(address, "[]")
	if h, p, err := net.SplitHostPort(address); err == nil {
		host, port = h, p
	}
	ip := net.ParseIP(host)
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || ip.IsUnspecified() || ip == nil && !namePattern.MatchString(host) {
		return "", fmt.Errorf("nobody can connect to %.80q; give a host or host:port at which this process is reached", address)
	}
	return net.JoinHostPort(host, port), nil
}

func machineName() string {
	if name, err := os.Hostname(); err == nil && namePattern.MatchString(name) {
		return name
	}
	return "session"
}
