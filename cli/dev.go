package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/cli/internal/site"
	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/cli/internal/watch"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

const (
	// usualEtcd is where the other commands look for etcd.
	usualEtcd = "127.0.0.1:2379"
	// devCallRate lifts the lobby's limits, since every caller has the same address.
	devCallRate    = 10_000
	maxDevSessions = 64
	// restartDelay lets a person see that a process was gone.
	restartDelay = 3 * time.Second
)

// devCommand is a whole fleet in one process, or with --watch in two.
type devCommand struct {
	Listen     string      `env:"TICKHALL_LISTEN" default:"127.0.0.1:7700" placeholder:"ADDR" help:"The lobby's address (default ${default}). Session processes take free ports on the same host."`
	Plaintext  bool        `env:"TICKHALL_PLAINTEXT" help:"Allow a --listen beyond loopback, and any host name, although dev has no TLS and lets anybody in."`
	EtcdListen string      `env:"TICKHALL_ETCD_LISTEN" placeholder:"ADDR" help:"The address of the embedded etcd (default 127.0.0.1:2379, or a free port if that is taken)."`
	Sessions   int         `env:"TICKHALL_SESSIONS" default:"2" help:"How many session processes."`
	Bots       int         `env:"TICKHALL_BOTS" default:"16" help:"How many bots."`
	Queue      string      `env:"TICKHALL_QUEUE" placeholder:"NAME" help:"The queue that the bots enter. Without it they enter the one named default, or stay away if there is none."`
	Queues     string      `env:"TICKHALL_QUEUES" placeholder:"FILE" help:"A queue file in place of the game's own. It is reloaded when it changes."`
	Store      string      `env:"TICKHALL_STORE" placeholder:"URL|FILE" help:"Where players' data is kept: an SQLite file, a postgres:// URL or :memory: (default .tickhall/GAME-PORT.db, or memory on port 0)."`
	Watch      bool        `env:"TICKHALL_WATCH" help:"Build the game again whenever its source is saved, and carry the running matches on under the new rules."`
	Helper     string      `env:"TICKHALL_HELPER" placeholder:"FILE" help:"With --watch, also replace this helper program, which an engine starts, and have the engine start it again."`
	Worker     string      `hidden:"" placeholder:"SOCKET" help:"Run the game's code for the dev --watch that calls at this socket."`
	Match      matchFlags  `embed:""`
	Record     recordFlags `embed:""`
	Admin      adminFlags  `embed:""`
}

func (c *devCommand) Validate() error {
	if c.Sessions < 0 || c.Sessions > maxDevSessions || c.Bots < 0 || c.Bots > maxBots {
		return fmt.Errorf("--sessions must be from 0 to %d, and --bots from 0 to %d", maxDevSessions, maxBots)
	}
	if c.Helper != "" && !c.Watch {
		return errors.New("--helper is rebuilt only with --watch; give both")
	}
	// The lobby would refuse this too, but advise flags that dev lacks.
	if address, err := net.ResolveTCPAddr("tcp", c.Listen); err == nil && !address.IP.IsLoopback() && !c.Plaintext {
		return fmt.Errorf("%s is not loopback, and dev has no TLS and lets anybody in; give --plaintext if you trust the network", c.Listen)
	}
	return nil
}

// supervises reports whether this process leaves the game's code to another.
func (c *devCommand) supervises() bool { return c.Watch && c.Worker == "" }

func (c *devCommand) Run(ctx context.Context, k *kong.Context, app App, metrics *prometheus.Registry) error {
	switch {
	case c.supervises():
		return c.supervise(ctx, k, app)
	case c.Worker != "":
		return c.work(ctx, k, app, metrics)
	}
	admin, err := c.Admin.open(metrics)
	if err != nil {
		return err
	}
	defer admin.close()
	controls := newDevControls(c.Sessions)
	forget, err := c.Record.recordAnyway("")
	if err != nil {
		return err
	}
	defer forget()
	replays := viewer.InDirectory(ctx, app.Game, c.Record.Replays)
	backend, err := c.startBackend(ctx, app, c.Queues, site.NewDev(ctx, app.Page, app.Client), controls.handler(replays))
	if err != nil {
		return err
	}
	defer backend.close()
	queues, err := readQueues(app, c.Queues)
	if err != nil {
		return err
	}
	if err := admin.of("lobby").show(backend.lobby); err != nil {
		return err
	}
	game := &devGame{flags: c, app: app, fleet: backend.fleet(), controls: controls, admin: admin}
	defer game.stop()
	if err := game.startSessions(ctx); err != nil {
		return err
	}
	backend.announce(k.Stdout, app)
	printAssetProblems(k.Stdout, assetProblems(app.Game, queues))
	c.dropBotsWithoutAQueue(k.Stdout, queues)
	// Bots stop by themselves only if they cannot play at all.
	failure := game.startBots(ctx, k.Stdout, nil).Wait()
	if c.Bots > 0 && ctx.Err() == nil {
		return failure
	}
	<-ctx.Done()
	return nil
}

// dropBotsWithoutAQueue lets a game that has named its queues otherwise run with no flag.
func (c *devCommand) dropBotsWithoutAQueue(out io.Writer, queues rules.Queues) {
	if c.Bots == 0 || c.Queue != "" || queues["default"] != nil {
		return
	}
	c.Bots = 0
	names := strings.Join(slices.Sorted(maps.Keys(queues)), ", ")
	fmt.Fprintf(out, "No bots play, as no queue is named default. To have them, give --queue with one of: %s\n\n", names)
}

// printAssetProblems only warns, since the other queues still work.
func printAssetProblems(out io.Writer, problems []string) {
	if len(problems) > 0 {
		fmt.Fprintf(out, "These matches cannot start:\n  %s\n\n", strings.Join(problems, "\n  "))
	}
}

// devBackend is the part of dev that runs no game code.
type devBackend struct {
	etcd       *embeddedetcd.Server
	lobby      *lobby.Server
	aboutStore string
}

func (c *devCommand) startBackend(ctx context.Context, app App, queuesFile string, pages, controls http.Handler) (*devBackend, error) {
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{Listen: cmp.Or(c.EtcdListen, usualEtcd)})
	if err != nil && c.EtcdListen == "" {
		etcd, err = embeddedetcd.Start(embeddedetcd.Config{})
	}
	if err != nil {
		return nil, err
	}
	if !c.Plaintext {
		pages = private(pages)
	}
	store, aboutStore := c.chooseStore(app.Game.Name())
	replica, err := lobby.Start(ctx, lobby.Config{
		Listen: c.Listen, Plaintext: c.Plaintext, Etcd: services.EtcdConfig{Endpoints: []string{etcd.Addr()}},
		Queues: app.Queues, QueuesFile: queuesFile, Store: store,
		Guests: true, LocalOperators: true, CallRate: devCallRate, SignInRate: devCallRate, MaxTunnels: maxBots,
		Handlers: map[string]http.Handler{"GET /": pages, "POST /dev/": local(controls), viewer.Pattern: local(controls)},
	})
	if err != nil {
		etcd.Close()
		return nil, err
	}
	return &devBackend{etcd, replica, aboutStore}, nil
}

func (b *devBackend) close() {
	b.lobby.Close()
	b.etcd.Close()
}

func (b *devBackend) fleet() watch.Fleet {
	host, port, _ := net.SplitHostPort(b.lobby.Addr())
	fleet := watch.Fleet{Etcd: b.etcd.Addr(), Host: host}
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	fleet.Lobby = "http://" + net.JoinHostPort(host, port)
	return fleet
}

func (b *devBackend) announce(out io.Writer, app App) {
	address := b.fleet().Lobby
	fmt.Fprintln(out, app.Game.Name(), app.Game.Version())
	if app.Page != nil {
		fmt.Fprintf(out, "play   %s/\n", address)
	}
	fmt.Fprintf(out, "fleet  %s/fleet\nlobby  %s\netcd   %s\ndata   %s\nCtrl-C stops everything.\n\n", address, b.lobby.Addr(), b.etcd.Addr(), b.aboutStore)
}
