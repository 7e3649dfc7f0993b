package hall

import (
	"cmp"
	"context"
	"maps"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// outgrownRest is how long a match that was too large for a checkpoint is taken to stay so. Finding out is costly.
const outgrownRest = 30 * time.Second

// ErrTooLarge means that a match's state does not fit in a checkpoint.
var ErrTooLarge = protocol.Refuse(sessioncore.CodeResourceExhausted, "the match is too large for a checkpoint")

// save is a checkpoint in the making. The ticks copy its state, and whoever asked for it then encodes that.
type save struct {
	head    *tickhallv1.Checkpoint
	pending engine.Checkpoint
	copied  chan<- save
}

// Checkpoint returns the match as the next tick leaves it, or [ErrTooLarge].
func (m *Match) Checkpoint(ctx context.Context) (*tickhallv1.Checkpoint, error) {
	return m.checkpoint(ctx, func() error { return nil })
}

// TooLarge reports whether a checkpoint has lately failed with [ErrTooLarge].
func (m *Match) TooLarge() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Since(m.outgrownAt) < outgrownRest
}

// ResultCheckpoint returns what stands for the match once its result is final.
func (m *Match) ResultCheckpoint(result *tickhallv1.Result) *tickhallv1.Checkpoint {
	return &tickhallv1.Checkpoint{MatchId: m.slot.id, Epoch: m.epoch, Key: m.slot.key, Tick: math.MaxUint32, Result: result}
}

// checkpoint has the owning goroutine call first after a tick, and unless that fails, saves the state of that tick.
func (m *Match) checkpoint(ctx context.Context, first func() error) (*tickhallv1.Checkpoint, error) {
	if m.TooLarge() {
		return nil, ErrTooLarge
	}
	copied := make(chan save, 1)
	refusal, err := ask(ctx, m, m.afterTick, func() error {
		if err := first(); err != nil {
			return err
		}
		m.saves = append(m.saves, save{m.wholeHead(), engine.ServerOf(m.server).BeginCheckpoint(), copied})
		return nil
	})
	if err = cmp.Or(err, refusal); err != nil {
		return nil, err
	}
	s, err := await(ctx, copied, m.ticking.Done())
	if err != nil {
		return nil, err
	}
	if s.head.State, err = s.pending.Bytes(); err != nil {
		m.mu.Lock()
		m.outgrownAt = time.Now()
		m.mu.Unlock()
		m.log.Warn("a match is too large to move or to outlive a crash, and plays on here", "error", err)
		return nil, ErrTooLarge
	}
	return s.head, nil
}

// wholeHead returns all that the hall adds to the engine's state.
func (m *Match) wholeHead() *tickhallv1.Checkpoint {
	head := m.head()
	head.RecoveredEpoch, head.Key, head.Seating, head.Entries = m.recovered, m.slot.key, m.seating, maps.Clone(m.entries)
	return head
}

// head returns the part of that which goes with each stretch of the journal.
func (m *Match) head() *tickhallv1.Checkpoint {
	return &tickhallv1.Checkpoint{
		MatchId: m.slot.id, Epoch: m.epoch, Tick: m.server.Tick(), LastPlayer: uint32(m.lastPlayer), Connected: uint32(len(m.links)),
	}
}

// deliverSaves hands over the checkpoints that are copied. While the match stands still, no tick would copy the rest,
// and none can be made late.
func (m *Match) deliverSaves() {
	var unfinished []save
	for _, s := range m.saves {
		if m.standsStill() {
			s.pending.Finish()
		}
		if s.pending.Copied() {
			s.copied <- s
		} else {
			unfinished = append(unfinished, s)
		}
	}
	m.saves = unfinished
}
