package cli

import (
	"context"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/cli/internal/watch"
	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/session"
)

// devGame is the part of dev that runs the game's code: the session processes and the bots.
type devGame struct {
	flags    *devCommand
	app      App
	fleet    watch.Fleet
	controls *devControls
	admin    adminPort

	stopSessions, stopBots func()
	running                sync.WaitGroup
	// sessions has the latest *session.Server of each name.
	sessions sync.Map
}

func (g *devGame) etcd() services.EtcdConfig {
	return services.EtcdConfig{Endpoints: []string{g.fleet.Etcd}}
}

func (g *devGame) startSessions(ctx context.Context) error {
	c := g.flags
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	g.stopSessions = stop
	for i := range c.Sessions {
		config := session.Config{
			Game: g.app.Game, Etcd: g.etcd(), Listen: net.JoinHostPort(g.fleet.Host, "0"), Name: devSessionName(i),
			Capacity: max(256, c.Bots), TickRate: c.Match.TickRate, SendRate: c.Match.SendRate, Grace: c.Match.Grace,
			Replays: c.Record.config(),
		}
		process, err := session.Start(ctx, config)
		if err != nil {
			return err
		}
		g.sessions.Store(config.Name, process)
		g.running.Go(func() {
			g.keepRunning(serving, process, config, g.controls.kills[config.Name], g.admin.of(config.Name).metrics)
		})
	}
	return nil
}

// startBots also shows the summary. With a predecessor, the bots go back to the seats that its bots had.
func (g *devGame) startBots(ctx context.Context, out io.Writer, predecessor *watch.Handover) *bots.Swarm {
	ctx, stop := context.WithCancel(ctx)
	address := []string{g.fleet.Lobby}
	players := bots.Config{
		Game: g.app.Game, Bot: g.app.Bot, Count: g.flags.Bots, Queue: clientsdk.QueueOptions{Queue: g.flags.Queue},
		Lobby: func(name string) clientsdk.LobbyConfig {
			// A bot is the same guest after a restart, or each would add another to the store.
			return clientsdk.LobbyConfig{Addresses: address, GuestSecret: "the secret of dev's " + name}
		},
	}
	var fillBots []int
	if predecessor != nil {
		players.Resume, fillBots = true, predecessor.FillBots
	}
	swarm := bots.Start(ctx, players)
	dismiss := g.controls.allowFillBots(ctx, players, fillBots)
	g.running.Go(func() { showSummary(ctx, out, address, swarm) })
	g.stopBots = func() {
		stop()
		dismiss()
		_ = swarm.Wait() // the summary has shown how they did
	}
	return swarm
}

// stop has the session processes outlast the bots, so that those leave their matches and are not thrown out.
func (g *devGame) stop() {
	if g.stopBots != nil {
		g.stopBots()
	}
	if g.stopSessions != nil {
		g.stopSessions()
	}
	g.running.Wait()
}

// keepRunning plays the part of an orchestrator: a process that has drained or was killed comes back, at a new address.
func (g *devGame) keepRunning(ctx context.Context, process *session.Server, config session.Config, kill <-chan struct{}, metrics prometheus.Registerer) {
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
		g.sessions.Store(config.Name, process)
	}
}
