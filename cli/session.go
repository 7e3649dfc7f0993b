package cli

import (
	"context"
	"errors"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/cli/internal/kube"
	"github.com/tickhall/tickhall/services/session"
)

// interruptDrain is the drain's deadline after Ctrl-C: enough for hand-offs, but not for matches to finish.
const interruptDrain = 3 * time.Second

// matchFlags are for every command that starts matches.
type matchFlags struct {
	TickRate int           `group:"Matches" env:"TICKHALL_TICK_RATE" default:"60" help:"Ticks a second."`
	SendRate int           `group:"Matches" env:"TICKHALL_SEND_RATE" placeholder:"30" help:"Snapshots a second."`
	Grace    time.Duration `group:"Matches" env:"TICKHALL_GRACE" placeholder:"60s" help:"How long a seat is kept for a player who has lost the connection."`
	// Game holds App.Flags.
	Game kong.Plugins `embed:"" group:"The game"`
}

// sessionCommand runs one session process.
type sessionCommand struct {
	Listen        string        `env:"TICKHALL_LISTEN" default:"127.0.0.1:7710" placeholder:"ADDR" help:"The address for QUIC on UDP and gRPC on TCP (default ${default})."`
	Advertise     string        `env:"TICKHALL_ADVERTISE" placeholder:"HOST[:PORT]" help:"Where players reach this process, if not where it listens."`
	AdvertiseNode bool          `env:"TICKHALL_ADVERTISE_NODE" help:"Unless --advertise is given, ask Kubernetes for the public address of --node."`
	PeerAddress   string        `env:"TICKHALL_PEER_ADDRESS" placeholder:"HOST[:PORT]" help:"Where other session processes, lobbies and gateways reach it, if not where players do."`
	Gateway       string        `env:"TICKHALL_GATEWAY" placeholder:"URL" help:"The gateway near it, for players who cannot use UDP (default the lobby's own)."`
	Name          string        `env:"TICKHALL_NAME" placeholder:"NAME" help:"What operators call it (default the machine's name and the port)."`
	Region        string        `env:"TICKHALL_REGION" default:"default" help:"Its region."`
	Node          string        `env:"TICKHALL_NODE" placeholder:"NAME" help:"Its machine, so that a standby can be on another (default the machine's name)."`
	Capacity      int           `env:"TICKHALL_CAPACITY" default:"256" help:"The seats that it offers."`
	DrainTimeout  time.Duration `env:"TICKHALL_DRAIN_TIMEOUT" default:"10m" help:"How long matches that cannot move may play on after SIGTERM or a drain."`

	Match       matchFlags    `embed:""`
	JoinTimeout time.Duration `group:"Matches" env:"TICKHALL_JOIN_TIMEOUT" placeholder:"30s" help:"How long a seat waits for its player's first connection."`
	Record      recordFlags   `embed:""`
	Etcd        etcdFlags     `embed:""`
	Admin       adminFlags    `embed:""`
}

func (c *sessionCommand) Run(ctx context.Context, second secondSignal, app App, metrics *prometheus.Registry) error {
	admin, err := c.Admin.open(metrics)
	if err != nil {
		return err
	}
	defer admin.close()
	if c.AdvertiseNode && c.Advertise == "" {
		c.Advertise, err = nodeAddress(ctx, c.Node)
		if err != nil {
			return err
		}
	}
	process, err := session.Start(ctx, session.Config{
		Game: app.Game, Etcd: c.Etcd.config(), Listen: c.Listen, Advertise: c.Advertise, PeerAddress: c.PeerAddress,
		Gateway: c.Gateway, Name: c.Name, Region: c.Region, Node: c.Node, Capacity: c.Capacity, Replays: c.Record.config(),
		TickRate: c.Match.TickRate, SendRate: c.Match.SendRate, Grace: c.Match.Grace, JoinTimeout: c.JoinTimeout,
	})
	if err != nil {
		return err
	}
	defer process.Close()
	if err := admin.show(process); err != nil {
		return err
	}
	select {
	case <-process.DrainOrdered():
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(second, c.DrainTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if errors.Is(context.Cause(ctx), errInterrupted) {
			time.AfterFunc(interruptDrain, cancel)
		}
	})()
	process.Drain(drain)
	return nil
}

func nodeAddress(ctx context.Context, node string) (string, error) {
	if node == "" {
		return "", errors.New("--advertise-node needs the node's name; set TICKHALL_NODE from the pod's spec.nodeName")
	}
	api, err := kube.InCluster()
	if err != nil {
		return "", err
	}
	return api.NodeAddress(ctx, node)
}
