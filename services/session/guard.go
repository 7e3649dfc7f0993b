package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// checkpointEvery bounds the play that a crash loses.
	checkpointEvery = 800 * time.Millisecond
	// minCheckpointGap bounds the checkpoints that a stream of durable jobs can cause.
	minCheckpointGap = 50 * time.Millisecond
	// probation is how long a recovered match goes without a standby. If it was the match that brought its owner
	// down, it will do so again at once, and must not go on to fell the whole fleet.
	probation = 3 * time.Second

	storeTimeout = 2 * time.Second
	nameTimeout  = time.Second
)

// guard is the owner's side of recovery and hand-off. It keeps a standby supplied with checkpoints, and when the
// process drains, asks one to take over. It is the match's [hall.Heir].
type guard struct {
	*owned
	match   *hall.Match
	standby *peer
	// tried is closed after the first attempt to find a standby.
	tried chan struct{}

	// named is the standby's id in etcd, unless a write has timed out and we are not sure.
	named string
	sure  bool
	// announced is what the players were last told.
	announced announcement
}

type announcement struct {
	standby *peer
	gather  bool
}

func (g *guard) run() {
	if g.match.Recovered() {
		wait.Sleep(g.draining, probation)
	}
	drain, tried := g.draining.Done(), sync.OnceFunc(func() { close(g.tried) })
	// Matches that start together must not take their checkpoints together, or the burst would make ticks late.
	for interval := rand.N(checkpointEvery); ; interval = checkpointEvery {
		began := time.Now()
		if g.draining.Err() != nil {
			running := g.record.Load().Phase == record.Phase_PHASE_RUNNING && g.match.Report().Result == nil
			if drain = nil; running && g.handOff() {
				return
			}
		}
		if g.record.Load().Recovery {
			// A standby that has drained or died is replaced at once. One try is all, as the fault may be ours.
			if g.protect() {
				g.protect()
			}
		} else {
			g.dismiss() // the heir of a hand-off that failed
		}
		tried()
		select {
		case <-time.After(interval - time.Since(began)):
		case <-drain:
		case <-g.match.Wanted():
			wait.Sleep(g.ours, minCheckpointGap-time.Since(began))
		case <-g.ours.Done():
			return
		}
	}
}

// protect sends one checkpoint, to a new standby if need be. It reports whether that failed and was dismissed.
func (g *guard) protect() (dismissed bool) {
	if g.standby == nil {
		candidates := g.peers.candidates(g.record.Load(), false)
		if len(candidates) == 0 {
			return false
		}
		g.appoint(candidates[0])
	}
	checkpoint, err := g.match.Checkpoint(g.ours)
	if errors.Is(err, hall.ErrTooLarge) {
		g.dismiss() // or a crash would turn time back without bound
	}
	if err != nil {
		return false
	}
	switch err := g.Store(g.ours, checkpoint); {
	case err == nil:
		g.announce(announcement{standby: g.standby})
	case errors.Is(err, errUnnamed) || g.ours.Err() != nil:
	default:
		g.log.Debug("the standby took no checkpoint", "standby", g.standby.name, "error", err)
		g.peers.shun(g.standby)
		return g.dismiss()
	}
	return false
}

func (g *guard) appoint(standby *peer) {
	g.match.Guard(true)
	g.standby = standby
}

// dismiss shuts the standby out, and reports whether the match is now known to have none.
func (g *guard) dismiss() bool {
	if g.standby == nil {
		return true
	}
	if g.name("") != nil {
		// We may be cut off from the fleet but not from the players. If the standby takes over, they must know.
		g.announce(announcement{standby: g.standby, gather: true})
		return false
	}
	g.standby = nil
	g.match.Guard(false)
	g.announce(announcement{})
	return true
}

func (g *guard) announce(a announcement) {
	if a == g.announced {
		return
	}
	var route *tickhallv1.Route
	if g.announced = a; a.standby != nil {
		route = a.standby.route()
	}
	g.match.Announce(route, a.gather)
}

var errUnnamed = errors.New("etcd does not name the standby")

// name writes the standby's id to the match's record.
func (g *guard) name(id string) error {
	if g.sure && g.named == id {
		return nil
	}
	ctx, cancel := context.WithTimeout(g.life, nameTimeout)
	defer cancel()
	err := g.member.SetStandby(ctx, g.record.Load(), id)
	if g.named, g.sure = id, err == nil; err != nil {
		return errors.Join(errUnnamed, err)
	}
	return nil
}

// handOff tries each process with room, and reports whether one has taken the match.
func (g *guard) handOff() bool {
	candidates := g.peers.candidates(g.record.Load(), true)
	for i, candidate := range candidates {
		if candidate == g.standby { // it needs the fewest writes
			candidates[0], candidates[i] = candidate, candidates[0]
		}
	}
	for _, candidate := range candidates {
		if candidate != g.standby && !g.dismiss() {
			return false
		}
		g.appoint(candidate)
		_, err := g.match.Gather(g.ours, g)
		if err == nil {
			g.announced = announcement{standby: candidate, gather: true}
			err = g.match.HandOff(g.life, g)
		}
		if err == nil {
			g.metrics.handoffs.Inc()
			g.log.Info("match handed off", "to", candidate.name)
			return true
		}
		if errors.Is(err, hall.ErrOver) || errors.Is(err, hall.ErrTooLarge) || g.ours.Err() != nil {
			return false
		}
		g.metrics.failedHandoffs.Inc()
		g.log.Warn("a hand-off failed, so the match plays on here", "to", candidate.name, "error", err)
		g.peers.shun(candidate)
	}
	return false
}

// Route implements [hall.Heir].
func (g *guard) Route() *tickhallv1.Route { return g.standby.route() }

// Store implements [hall.Heir]. A checkpoint counts as held only once etcd names its holder.
func (g *guard) Store(ctx context.Context, checkpoint *tickhallv1.Checkpoint) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	err := g.standby.store(ctx, checkpoint)
	if checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_TAKE_OVER {
		// Without an answer, etcd decides: either we shut the standby out, or it has the match.
		if err == nil || errors.Is(g.name(""), registry.ErrNotOwner) {
			return nil
		}
		return err
	}
	if err != nil {
		return err
	}
	if err := g.name(g.standby.id); err != nil {
		return err
	}
	g.match.Held(checkpoint.Tick)
	return nil
}
