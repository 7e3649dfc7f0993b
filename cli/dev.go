package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/cli/internal/site"
	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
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

// devCommand is a whole fleet in one process.
type devCommand struct {
	Listen     string      `env:"TICKHALL_LISTEN" default:"127.0.0.1:7700" placeholder:"ADDR" help:"The lobby's address (default ${default}). Session processes take free ports on the same host."`
	Plaintext  bool        `env:"TICKHALL_PLAINTEXT" help:"Allow a --listen beyond loopback, and any host name, although dev has no TLS and lets anybody in."`
	EtcdListen string      `env:"TICKHALL_ETCD_LISTEN" placeholder:"ADDR" help:"The address of the embedded etcd (default 127.0.0.1:2379, or a free port if that is taken)."`
	Sessions   int         `env:"TICKHALL_SESSIONS" default:"2" help:"How many session processes."`
	Bots       int         `env:"TICKHALL_BOTS" default:"16" help:"How many bots."`
	Queue      string      `env:"TICKHALL_QUEUE" default:"default" help:"The queue that the bots enter."`
	Queues     string      `env:"TICKHALL_QUEUES" placeholder:"FILE" help:"A queue file in place of the game's own. It is reloaded when it changes."`
	Store      string      `env:"TICKHALL_STORE" placeholder:"URL|FILE" help:"Where players' data is kept: an SQLite file, a postgres:// URL or :memory: (default .tickhall/GAME-PORT.db, or memory on port 0)."`
	Match      matchFlags  `embed:""`
	Record     recordFlags `embed:""`
	Admin      adminFlags  `embed:""`
}

func (c *devCommand) Validate() error {
	if c.Sessions < 0 || c.Sessions > maxDevSessions || c.Bots < 0 || c.Bots > maxBots {
		return fmt.Errorf("--sessions must be from 0 to %d, and --bots from 0 to %d", maxDevSessions, maxBots)
	}
	// The lobby would refuse this too, but advise flags that dev lacks.
	if address, err := net.ResolveTCPAddr("tcp", c.Listen); err == nil && !address.IP.IsLoopback() && !c.Plaintext {
		return fmt.Errorf("%s is not loopback, and dev has no TLS and lets anybody in; give --plaintext if you trust the network", c.Listen)
	}
	return nil
}

func (c *devCommand) Run(ctx context.Context, k *kong.Context, app App, metrics *prometheus.Registry) error {
	admin, err := c.Admin.open(metrics)
	if err != nil {
		return err
	}
	defer admin.close()
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{Listen: cmp.Or(c.EtcdListen, usualEtcd)})
	if err != nil && c.EtcdListen == "" {
		etcd, err = embeddedetcd.Start(embeddedetcd.Config{})
	}
	if err != nil {
		return err
	}
	defer etcd.Close()
	registry := services.EtcdConfig{Endpoints: []string{etcd.Addr()}}
	controls := newDevControls(c.Sessions)
	var pages http.Handler = site.NewDev(ctx, app.Page, app.Client)
	if !c.Plaintext {
		pages = private(pages)
	}
	forget, err := c.Record.recordAnyway()
	if err != nil {
		return err
	}
	defer forget()
	replays := localOnly(viewer.InDirectory(ctx, app.Game, c.Record.Replays))
	store, aboutStore := c.chooseStore(app.Game.Name())
	replica, err := lobby.Start(ctx, lobby.Config{
		Listen: c.Listen, Plaintext: c.Plaintext, Etcd: registry, Queues: app.Queues, QueuesFile: c.Queues, Store: store,
		Guests: true, LocalOperators: true, CallRate: devCallRate, SignInRate: devCallRate, MaxTunnels: maxBots,
		Handlers: map[string]http.Handler{"GET /": pages, "POST /dev/": controls.handler(), viewer.Pattern: replays},
	})
	if err != nil {
		return err
	}
	defer replica.Close()
	queues, err := readQueues(app, c.Queues)
	if err != nil {
		return err
	}
	if err := admin.of("lobby").show(replica); err != nil {
		return err
	}

	// The session processes outlast the bots, so that those leave their matches and are not thrown out.
	serving, stopServing := context.WithCancel(context.WithoutCancel(ctx))
	var sessions sync.WaitGroup
	defer sessions.Wait()
	defer stopServing()
	host, port, _ := net.SplitHostPort(replica.Addr())
	for i := range c.Sessions {
		config := session.Config{
			Game: app.Game, Etcd: registry, Listen: net.JoinHostPort(host, "0"), Name: devSessionName(i),
			Capacity: max(256, c.Bots), TickRate: c.Match.TickRate, SendRate: c.Match.SendRate, Grace: c.Match.Grace,
			Replays: c.Record.config(),
		}
		process, err := session.Start(ctx, config)
		if err != nil {
			return err
		}
		sessions.Go(func() {
			keepRunning(serving, process, config, controls.kills[config.Name], admin.of(config.Name).metrics)
		})
	}

	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	address := []string{"http://" + net.JoinHostPort(host, port)}
	fmt.Fprintln(k.Stdout, app.Game.Name(), app.Game.Version())
	if app.Page != nil {
		fmt.Fprintf(k.Stdout, "play   %s/\n", address[0])
	}
	fmt.Fprintf(k.Stdout, "fleet  %s/fleet\nlobby  %s\netcd   %s\ndata   %s\nCtrl-C stops everything.\n\n", address[0], replica.Addr(), etcd.Addr(), aboutStore)
	// The other queues still work, so this does not stop dev.
	if problems := assetProblems(app.Game, queues); len(problems) > 0 {
		fmt.Fprintf(k.Stdout, "These matches cannot start:\n  %s\n\n", strings.Join(problems, "\n  "))
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	players := bots.Config{
		Game: app.Game, Bot: app.Bot, Count: c.Bots, Queue: clientsdk.QueueOptions{Queue: c.Queue},
		Lobby: func(name string) clientsdk.LobbyConfig {
			// A bot is the same guest after a restart, or each would add another to the store.
			return clientsdk.LobbyConfig{Addresses: address, GuestSecret: "the secret of dev's " + name}
		},
	}
	swarm := bots.Start(ctx, players)
	defer controls.allowFillBots(ctx, players)()
	sessions.Go(func() { showSummary(ctx, k.Stdout, address, swarm) })
	// Bots stop by themselves only if they cannot play at all.
	failure := swarm.Wait()
	if c.Bots > 0 && ctx.Err() == nil {
		return failure
	}
	<-ctx.Done()
	return nil
}

// keepRunning plays the part of an orchestrator: a process that has drained or was killed comes back, at a new address.
func keepRunning(ctx context.Context, process *session.Server, config session.Config, kill <-chan struct{}, metrics prometheus.Registerer) {
	for {
		if err := metrics.Register(process.Metrics()); err != nil {
			slog.Error("cannot show a session process's metrics", "process", config.Name, "error", err)
		}
		select {
		case <-process.DrainOrdered():
			process.Drain(ctx)
		case <-kill:
			process.Kill()
		case <-ctx.Done():
		}
		metrics.Unregister(process.Metrics())
		process.Close()
		select {
		case <-time.After(restartDelay):
		case <-ctx.Done():
			return
		}
		var err error
		process, err = session.Start(ctx, config)
		if err != nil {
			slog.Error("cannot start a session process again", "process", config.Name, "error", err)
			return
		}
	}
}
