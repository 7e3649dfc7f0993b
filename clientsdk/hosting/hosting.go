// Package hosting runs a match with no lobby and no etcd. Others join it with an invite string, on a LAN or
// through a forwarded UDP port.
//
// [Start] makes a listen server, whose own player has no delay. [JoinInvite] makes a player who can take over
// when the host leaves. [Serve] makes a plain server, which has no player of its own.
package hosting

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// maxSeats limits Players and Spectators each.
const maxSeats = 500

// Config describes a match and where it is served. The zero value works. [JoinInvite] uses only
// Listen, Advertise and Logger, since the match exists.
type Config struct {
	// Listen is the UDP address. The default is a free port on every interface.
	Listen string
	// Advertise is what invites say in place of this machine's own addresses, such as a router's public address
	// and the port that it forwards. Each is host:port.
	Advertise []string
	// Logger defaults to [slog.Default].
	Logger *slog.Logger

	// Settings are the game's own, such as a map.
	Settings map[string]string
	// Players is how many can play at once, a hosting player included. The default is 8.
	Players int
	// Teams is how many teams they are dealt into. The default is 1.
	Teams int
	// Spectators is how many can watch. The default is none.
	Spectators int
	// These are as in [sessioncore.ServerConfig].
	KeepEmpty          bool
	TickRate, SendRate int
	JoinTimeout, Grace time.Duration
}

// endpoint is a hall for one match.
type endpoint struct {
	hall *hall.Hall
	// own is this machine's IP addresses, and addresses is what invites say.
	own, addresses []string
}

func open(game *sessioncore.Game, config Config) (*endpoint, error) {
	if len(config.Advertise) > protocol.MaxAddresses {
		return nil, fmt.Errorf("an invite holds at most %d addresses; advertise fewer", protocol.MaxAddresses)
	}
	for _, address := range config.Advertise {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return nil, fmt.Errorf("cannot advertise %q; write it as host:port", address)
		}
	}
	udp, err := listener.BindUDP(cmp.Or(config.Listen, ":0"))
	if err != nil {
		return nil, err
	}
	bound := udp.LocalAddr().(*net.UDPAddr)
	v := &endpoint{own: listener.Hosts(bound.IP), addresses: config.Advertise}
	if len(v.addresses) == 0 {
		for _, host := range v.own[:min(len(v.own), protocol.MaxAddresses)] {
			v.addresses = append(v.addresses, net.JoinHostPort(host, fmt.Sprint(bound.Port)))
		}
	}
	v.hall, err = hall.Open(udp, hall.Config{Game: game, Logger: config.Logger, Limits: listener.Config{MaxConns: 4 * maxSeats}})
	return v, err
}

// start opens an endpoint with a new match in it.
func start(game *sessioncore.Game, config Config, mode sessioncore.Mode, roster ...sessioncore.Seat) (*endpoint, *hall.Match, error) {
	if min(config.Players, config.Teams, config.Spectators) < 0 || max(config.Players, config.Teams, config.Spectators) > maxSeats {
		return nil, nil, fmt.Errorf("the numbers of players, teams and spectators must each be from 0 to %d", maxSeats)
	}
	v, err := open(game, config)
	if err != nil {
		return nil, nil, err
	}
	var seed [8]byte
	rand.Read(seed[:])
	match, err := v.hall.NewSlot(strings.ToLower(rand.Text()[:12])).Start(sessioncore.ServerConfig{
		Epoch: 1, Seed: binary.BigEndian.Uint64(seed[:]), Mode: mode,
		Settings: config.Settings, Roster: roster, KeepEmpty: config.KeepEmpty,
		TickRate: config.TickRate, SendRate: config.SendRate, JoinTimeout: config.JoinTimeout, Grace: config.Grace,
	}, &tickhallv1.Checkpoint_Seating{Players: uint32(cmp.Or(config.Players, 8)), Teams: uint32(config.Teams), Spectators: uint32(config.Spectators)})
	if err != nil {
		v.hall.Close()
		return nil, nil, err
	}
	return v, match, nil
}

// Server is a match with no player of its own. Its methods are safe for concurrent use.
type Server struct {
	endpoint *endpoint
	match    *hall.Match
	done     chan struct{}
}

// Serve starts a match that ticks by itself until it ends or is closed.
func Serve(game *sessioncore.Game, config Config) (*Server, error) {
	v, match, err := start(game, config, sessioncore.ModeServer)
	if err != nil {
		return nil, err
	}
	s := &Server{endpoint: v, match: match, done: make(chan struct{})}
	go func() {
		defer close(s.done)
		match.Run()
		v.hall.Close()
	}()
	return s, nil
}

// Invite returns the string with which players join. It is good for at least a day.
func (s *Server) Invite() string { return s.match.Invite(s.endpoint.addresses) }

// Kick takes a player's seat away, and tells them the reason.
func (s *Server) Kick(ctx context.Context, player sessioncore.PlayerID, reason string) error {
	return s.match.Kick(ctx, player, reason)
}

// Done is closed when the match is over and its port is free.
func (s *Server) Done() <-chan struct{} { return s.done }

// Result is nil until the match is over.
func (s *Server) Result() *tickhallv1.Result { return s.match.Result() }

// Close ends the match, if it still runs, and waits for Done. The game gets its last call, and a few seconds for
// its durable jobs.
func (s *Server) Close() {
	s.match.End("the server was stopped")
	<-s.done
}
