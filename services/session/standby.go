package session

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/hall"
	"github.com/tickhall/tickhall/internal/protocol"
	"github.com/tickhall/tickhall/internal/registry"
	"github.com/tickhall/tickhall/internal/registry/record"
	"github.com/tickhall/tickhall/internal/wait"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// Silence is counted in checks and not on the clock, so that a standby which was itself frozen blames nobody.
	checkEvery = 250 * time.Millisecond
	// silentChecks without a checkpoint make the standby look into the owner's fate.
	silentChecks = 10
)

// spare is the standby's side: the latest checkpoint of a match that another process owns.
type spare struct {
	id, owner string
	epoch     uint64
	room      *hall.Room
	kept      context.Context
	drop      context.CancelFunc
	silence   atomic.Int32
	seats     reservation // for a hand-off; guarded by the process's mutex

	// mu is held through a take-over, so that the match resumes knowing how that went.
	mu         sync.Mutex
	checkpoint *tickhallv1.Checkpoint
	received   time.Time
	// exact means that the owner stopped at this checkpoint and waited, so that no time is turned back.
	exact bool
}

// store does what a checkpoint from another process asks.
func (p *Process) store(ctx context.Context, owner string, checkpoint *tickhallv1.Checkpoint) error {
	s, err := p.spareFor(owner, checkpoint)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.checkpoint.GetTick() > checkpoint.Tick {
		return nil // its sender gave up on it, and has sent a later one
	}
	s.checkpoint, s.received, s.exact = checkpoint, time.Now(), false
	if checkpoint.Result == nil { // an owner that goes on repeating its result cannot reach etcd
		s.silence.Store(0)
	}
	if checkpoint.Purpose == tickhallv1.Purpose_PURPOSE_UNSPECIFIED {
		return p.reserveFor(s, 0)
	}
	if checkpoint.Purpose == tickhallv1.Purpose_PURPOSE_PREPARE {
		r, err := p.member.ReadMatch(ctx, owner, s.id)
		if err != nil || r == nil {
			return errors.Join(errNotStandby, err)
		}
		if err := p.reserveFor(s, r.Size()); err != nil {
			return err
		}
		return p.hall.Rehearse(checkpoint)
	}
	for err = registry.ErrConflict; errors.Is(err, registry.ErrConflict); {
		var r *record.Match
		if r, err = p.member.ReadMatch(ctx, owner, s.id); err == nil {
			err = p.takeOver(ctx, s, r)
		}
	}
	s.exact = err == nil
	return err
}

var (
	errNotStandby = protocol.Refuse(sessioncore.CodeFailedPrecondition, "this process is not the match's standby")
	errDraining   = protocol.Refuse(sessioncore.CodeUnavailable, "this process is draining")
)

func (p *Process) spareFor(owner string, checkpoint *tickhallv1.Checkpoint) (*spare, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.draining.Err() != nil || p.life.Err() != nil || p.closing {
		return nil, errDraining
	}
	id := checkpoint.MatchId
	s, o := p.spares[id], p.owned[id]
	switch {
	case s != nil && s.epoch == checkpoint.Epoch && s.owner == owner:
		return s, nil
	case s != nil && s.epoch >= checkpoint.Epoch, o != nil && o.record.Load().Epoch >= checkpoint.Epoch:
		return nil, errNotStandby
	case o != nil:
		o.disown() // we were its owner, and had yet to hear that we are not
	}
	p.dropSpare(s) // the new room closes its room
	s = &spare{id: id, owner: owner, epoch: checkpoint.Epoch, room: p.hall.Expect(checkpoint)}
	s.kept, s.drop = context.WithCancel(p.life)
	p.spares[id] = s
	p.tasks.Go(func() { p.watch(s) })
	return s, nil
}

func (p *Process) reserveFor(s *spare, seats int) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.kept.Err() != nil {
		return errNotStandby
	}
	if seats > s.seats.seats && !p.hasRoom(seats) {
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "this process has no room for %d seats", seats)
	}
	p.reserve(&s.seats, seats)
	return nil
}

// dropSpare forgets a spare, which may be nil, but leaves its room. Call it with the mutex held.
func (p *Process) dropSpare(s *spare) {
	if s != nil && p.spares[s.id] == s {
		delete(p.spares, s.id)
		p.reserve(&s.seats, 0)
		s.drop()
	}
}

// watch waits for the checkpoints to stop, and then either takes the match over or finds that it is not needed.
func (p *Process) watch(s *spare) {
	// All spares check at the same instants, so that together they cost one wake-up.
	for wait.Sleep(s.kept, checkEvery-time.Since(time.Now().Truncate(checkEvery))) {
		if s.silence.Add(1) < silentChecks {
			continue
		}
		r, err := p.member.ReadMatch(s.kept, s.owner, s.id)
		switch {
		case err != nil, r.GetOwner() == p.member.Self().Id:
		case !p.member.StandsBy(r, s.epoch):
			p.mu.Lock()
			if s.kept.Err() == nil && s.silence.Load() >= silentChecks {
				p.dropSpare(s)
				s.room.Close()
			}
			p.mu.Unlock()
		default:
			p.recover(s, r)
		}
	}
}

// recover takes over if something besides the silence speaks for the owner's death. A lapsed lease alone does not,
// as after an outage of etcd; nor does silence alone, as when only the path between the two processes is cut.
func (p *Process) recover(s *spare, r *record.Match) {
	registered, err := p.member.OwnerRegistered(s.kept, r)
	s.mu.Lock()
	defer s.mu.Unlock()
	// Players come here unasked only when they too hear nothing. That is seconds sooner than the lease lapses.
	deserted := s.checkpoint.GetPurpose() == tickhallv1.Purpose_PURPOSE_UNSPECIFIED &&
		2*s.room.Waiting() > int(s.checkpoint.GetConnected())
	wanted := r.Recovery || s.checkpoint.GetPurpose() == tickhallv1.Purpose_PURPOSE_TAKE_OVER
	if err == nil && wanted && (deserted || !registered) && s.silence.Load() >= silentChecks {
		_ = p.takeOver(s.kept, s, r) // the next check tries again
	}
}

// takeOver claims the match in etcd. It resumes when the event of that arrives, which it does even if the claim
// seemed to fail.
func (p *Process) takeOver(ctx context.Context, s *spare, r *record.Match) error {
	if !p.member.StandsBy(r, s.epoch) {
		return errNotStandby
	}
	p.mu.Lock()
	if p.draining.Err() != nil || p.life.Err() != nil {
		p.mu.Unlock()
		return errDraining
	}
	// A drain that starts now must wait for the match to arrive.
	p.busy++
	p.tasks.Go(func() {
		wait.Sleep(s.kept, storeTimeout)
		p.settle()
	})
	p.mu.Unlock()
	return p.member.TakeOver(context.WithoutCancel(ctx), r)
}

// resume carries on a match that this process has taken over.
func (o *owned) resume(s *spare) (*hall.Match, *tickhallv1.Result) {
	lost := func(reason string) *tickhallv1.Result {
		return &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_LOST, Reason: "its standby could not resume it: " + reason}
	}
	if s == nil {
		return nil, lost("it had no checkpoint")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if result := s.checkpoint.GetResult(); result != nil {
		s.room.Close()
		return nil, result
	}
	match, err := s.room.Resume(s.checkpoint, sessioncore.RestoreConfig{Epoch: o.record.Load().Epoch, Rewound: !s.exact, Mode: serverMode})
	if err != nil {
		s.room.Close()
		return nil, lost(err.Error())
	}
	o.obey(match)
	if s.exact {
		o.counters.takenOver.Add(1)
		o.log.Info("match taken over in a hand-off", "tick", s.checkpoint.Tick)
	} else {
		o.counters.recovered.Add(1)
		o.log.Warn("match recovered from its last checkpoint", "tick", s.checkpoint.Tick, "received", s.received)
	}
	return match, nil
}
