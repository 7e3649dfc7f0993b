package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/alecthomas/kong"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/cli/internal/watch"
	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/reload"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// endingPatience is how long a reload waits for a match that has just ended to record its result.
const endingPatience = 5 * time.Second

// work runs one build's game code for dev --watch.
func (c *devCommand) work(ctx context.Context, k *kong.Context, app App, metrics *prometheus.Registry) error {
	queues, err := readQueues(app, c.Queues)
	if err != nil {
		return err
	}
	hello := watch.Hello{Version: app.Game.Version(), Queues: app.Queues, AssetProblems: assetProblems(app.Game, queues)}
	game := &devGame{flags: c, app: app, controls: newDevControls(c.Sessions)}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer func() { game.admin.close() }()
	// A worker's folder goes when it does, and with that the replays that no later build could run.
	if _, err := c.Record.recordAnyway(filepath.Dir(c.Worker)); err != nil {
		return err
	}
	replays := viewer.InDirectory(ctx, app.Game, c.Record.Replays)
	return watch.Serve(ctx, c.Worker, watch.Game{
		Hello: hello, Page: app.Page, Controls: game.controls.handler(replays), Suspend: game.suspend,
		Stop: func() {
			cancel()
			game.stop()
		},
		Start: func(order watch.Start) (outcome watch.Outcome, err error) {
			// The predecessor has had this port until now.
			if game.admin, err = c.Admin.open(metrics); err != nil {
				return outcome, err
			}
			if game.admin.server != nil {
				game.admin.server.SetReady(func() error { return nil })
			}
			printAssetProblems(k.Stdout, hello.AssetProblems)
			c.dropBotsWithoutAQueue(k.Stdout, queues)
			return game.takeOver(ctx, k.Stdout, order)
		},
	})
}

func (g *devGame) takeOver(ctx context.Context, out io.Writer, order watch.Start) (watch.Outcome, error) {
	g.fleet = order.Fleet
	matches := &inheritance{game: g.app.Game, matches: map[string]inherited{}}
	if err := g.startSessions(reload.With(ctx, matches.take)); err != nil {
		return watch.Outcome{}, err
	}
	if order.Predecessor != nil {
		if err := g.succeed(ctx, order.Predecessor, matches); err != nil {
			return watch.Outcome{}, err
		}
	}
	swarm := g.startBots(ctx, out, order.Predecessor)
	go func() {
		// The next save may mend this, so it does not end the worker.
		if err := swarm.Wait(); g.flags.Bots > 0 && ctx.Err() == nil {
			slog.Error("the bots have stopped", "error", err)
		}
	}()
	return matches.outcome(), nil
}

// succeed has the predecessor's matches offered to this build's session processes.
func (g *devGame) succeed(ctx context.Context, predecessor *watch.Handover, matches *inheritance) error {
	exported := map[string]*tickhallv1.Checkpoint{}
	for _, encoded := range predecessor.Matches {
		checkpoint := &tickhallv1.Checkpoint{}
		if err := proto.Unmarshal(encoded, checkpoint); err != nil {
			return err
		}
		exported[checkpoint.MatchId] = checkpoint
	}
	etcd, err := registry.Open(ctx, g.etcd(), slog.Default())
	if err != nil {
		return err
	}
	defer etcd.Close()
	return etcd.Succeed(ctx, registry.Succession{
		Names: slices.Collect(maps.Keys(g.controls.kills)),
		Game:  g.app.Game.Name(), From: predecessor.Version, To: g.app.Game.Version(),
		Offering: func(m *record.Match) { matches.add(m, exported[m.Id]) },
	})
}

// suspend stops every match, and exports it for the next build.
func (g *devGame) suspend() watch.Handover {
	ctx, cancel := context.WithTimeout(context.Background(), endingPatience)
	defer cancel()
	handover := watch.Handover{Version: g.app.Game.Version(), FillBots: g.controls.listFillBots()}
	for _, process := range g.sessions.Range {
		for _, checkpoint := range reload.Suspend(ctx, process) {
			var encoded []byte
			state, err := engine.GameOf(g.app.Game).ExportMatch(checkpoint.State)
			if err == nil {
				checkpoint.State = state
				encoded, err = proto.Marshal(checkpoint)
			}
			if err != nil {
				slog.Error("cannot pass a match on to the next build", "match", checkpoint.MatchId, "error", err)
				continue
			}
			handover.Matches = append(handover.Matches, encoded)
		}
	}
	return handover
}

// inheritance is the predecessor's matches, as this build can run them.
type inheritance struct {
	game *sessioncore.Game

	mu      sync.Mutex
	matches map[string]inherited
}

// inherited has a checkpoint alone if the match carries on, a reason too if it starts again, and a reason alone if it ends.
type inherited struct {
	checkpoint *tickhallv1.Checkpoint
	reason     error
}

func (h *inheritance) add(m *record.Match, exported *tickhallv1.Checkpoint) {
	converted := convertMatch(h.game, exported, m.Room.GetSaveEveryMs() > 0)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.matches[m.Id] = converted
}

func convertMatch(game *sessioncore.Game, exported *tickhallv1.Checkpoint, persistent bool) inherited {
	if exported == nil {
		return inherited{reason: errors.New("the old build did not pass it on")}
	}
	checkpoint := proto.CloneOf(exported)
	var misfit, err error
	checkpoint.State, misfit = engine.GameOf(game).ImportMatch(exported.State)
	switch {
	case misfit == nil:
		return inherited{checkpoint: checkpoint}
	case persistent: // to start it again would save an empty world in its place
		return inherited{reason: fmt.Errorf("%w; the world keeps its last save", misfit)}
	}
	checkpoint.Tick = 0
	if checkpoint.State, err = engine.GameOf(game).RestartMatch(exported.State); err != nil {
		return inherited{reason: err}
	}
	return inherited{checkpoint, misfit}
}

// take is a [reload.Inheritance].
func (h *inheritance) take(match string) (*tickhallv1.Checkpoint, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	m := h.matches[match]
	if m.checkpoint != nil {
		return m.checkpoint, nil
	}
	return nil, m.reason
}

func (h *inheritance) outcome() (outcome watch.Outcome) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(h.matches)) {
		switch m := h.matches[id]; {
		case m.reason == nil:
			outcome.Carried++
		case m.checkpoint != nil:
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("Match %s has started again, as its state does not fit the new build: %v", id, m.reason))
		default:
			outcome.Notes = append(outcome.Notes, fmt.Sprintf("Match %s has ended: %v", id, m.reason))
		}
	}
	return outcome
}
