package session

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

const (
	// A checkpoint spares a recovery the journal before it. One is sent when playing that again would take about
	// replayBudget, within these bounds, or when it has grown by checkpointAfterBytes.
	replayBudget                       = 100 * time.Millisecond
	minCheckpointGap, maxCheckpointGap = 2 * time.Second, 10 * time.Second
	checkpointAfterBytes               = 4 << 20
	// A process that takes no journal gets a checkpoint this often, and sooner when something waits for one.
	unstreamedGap, minUnstreamedGap = 800 * time.Millisecond, 50 * time.Millisecond

	// storeTimeout bounds a checkpoint's way to a peer, for each storeBytes that it has begun.
	storeTimeout, storeBytes = 2 * time.Second, 8 << 20
	refeedPause              = 200 * time.Millisecond
)

// feed keeps one follower's copy of a match up to date. It sends the checkpoints, and its stream sends the journal.
type feed struct {
	match   *match
	running *hall.Match
	peer    *peer
	// stream is nil if the peer is of a release that takes no journal.
	stream *journalStream
	ctx    context.Context
	stop   context.CancelFunc
	// due asks for a checkpoint.
	due    chan struct{}
	result atomic.Pointer[tickhallv1.Result]

	// The process's mutex guards these. tail is set while the peer has a checkpoint that it follows on from.
	tail       *hall.Tail
	restart    context.CancelCauseFunc
	sinceBytes int
}

func (m *match) find(a lifecycle.Find) {
	running := m.running
	m.async(func(context.Context) lifecycle.Event {
		if running.TooLarge() {
			return lifecycle.Found{}
		}
		candidates := slices.DeleteFunc(m.peers.candidates(a.Match, a.HandOff), func(p *peer) bool { return slices.Contains(a.Not, p.id) })
		if len(candidates) == 0 {
			return lifecycle.Found{}
		}
		best := candidates[max(0, slices.IndexFunc(candidates, func(p *peer) bool { return p.id == a.Prefer }))]
		return lifecycle.Found{Peer: best.id, Streams: best.record.Load().TakesJournal}
	})
}

func (m *match) follow(id string) {
	f := &feed{match: m, running: m.running, peer: m.peers.byID(id), due: make(chan struct{}, 1)}
	f.ctx, f.stop = context.WithCancel(m.held)
	if f.peer.record.Load().TakesJournal {
		f.stream = m.streamTo(f.peer)
		f.stream.feeds = append(f.stream.feeds, f)
	}
	m.feeds[id] = f
	m.tasks.Go(f.run)
}

func (m *match) unfollow(a lifecycle.Unfollow) {
	m.feeds[a.Peer].stop()
	delete(m.feeds, a.Peer)
	// A match that is too large fails with any peer, and must not cost the others their standbys.
	if a.Failed && !m.running.TooLarge() {
		m.peers.avoid(a.Peer)
	}
}

func (f *feed) run() {
	for {
		ctx, restart := context.WithCancelCause(f.ctx)
		restart(f.supply(ctx, restart))
		f.match.mu.Lock()
		f.tail = nil
		f.match.mu.Unlock()
		if f.ctx.Err() != nil {
			return
		}
		f.match.cfg.Logger.Debug("a standby's copy has failed", "match", f.match.id, "standby", f.peer.name, "error", context.Cause(ctx))
		f.match.report(f.ctx, lifecycle.Broken{Peer: f.peer.id})
		wait.Sleep(f.ctx, refeedPause)
	}
}

// supply gives the peer a fresh copy, and then checkpoints, until something fails or the stream calls restart.
func (f *feed) supply(ctx context.Context, restart context.CancelCauseFunc) error {
	if f.stream != nil && f.result.Load() == nil {
		checkpoint, tail, err := f.running.Follow(ctx)
		if err == nil {
			err = f.store(ctx, checkpoint)
		}
		if err != nil {
			return err
		}
		f.match.mu.Lock()
		f.tail, f.restart = tail, restart
		f.match.mu.Unlock()
		wait.Signal(f.stream.due)
	} else {
		wait.Signal(f.due)
	}
	// Matches that start together must not take their checkpoints together, or the burst would make ticks late.
	for gap := f.gap()/2 + rand.N(f.gap()/2); ; gap = f.gap() {
		select {
		case <-time.After(gap):
		case <-f.due:
		case <-ctx.Done():
			return ctx.Err()
		}
		began := time.Now()
		checkpoint, err := f.checkpoint(ctx)
		if err == nil {
			err = f.store(ctx, checkpoint)
		}
		if err != nil {
			return err
		}
		wait.Sleep(ctx, minUnstreamedGap-time.Since(began))
	}
}

// gap returns the time until the next checkpoint.
func (f *feed) gap() time.Duration {
	if f.stream == nil {
		return unstreamedGap
	}
	// What a second of play costs the owner is more than it costs to play again, which sends nothing.
	busy := max(f.running.Report().Sample.Busy, time.Microsecond)
	return min(max(replayBudget*time.Second/busy, minCheckpointGap), maxCheckpointGap)
}

func (f *feed) checkpoint(ctx context.Context) (*tickhallv1.Checkpoint, error) {
	if result := f.result.Load(); result != nil {
		return f.running.ResultCheckpoint(result), nil
	}
	return f.running.Checkpoint(ctx)
}

func (f *feed) store(ctx context.Context, checkpoint *tickhallv1.Checkpoint) error {
	timed, cancel := context.WithTimeout(ctx, storeTimeout*time.Duration(1+len(checkpoint.State)/storeBytes))
	defer cancel()
	err := f.peer.Store(timed, checkpoint)
	if err == nil {
		f.match.report(ctx, lifecycle.Acked{Peer: f.peer.id, Holds: true, Tick: checkpoint.Tick})
	}
	return err
}
