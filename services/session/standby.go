package session

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/net/protocol"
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
func (srv *Server) store(ctx context.Context, owner string, checkpoint *tickhallv1.Checkpoint) error {
	if err := hall.CheckPurpose(checkpoint); err != nil {
		return err
	}
	s, err := srv.spareFor(owner, checkpoint)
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
	if checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_UNSPECIFIED {
		return srv.reserveFor(s, 0)
	}
	if checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_PREPARE {
		r, err := srv.member.ReadMatch(ctx, owner, s.id)
		if err != nil || r == nil {
			return errors.Join(errNotStandby, err)
		}
		if err := srv.reserveFor(s, r.Size()); err != nil {
			return err
		}
		return srv.hall.Rehearse(checkpoint)
	}
	for err = registry.ErrConflict; errors.Is(err, registry.ErrConflict); {
		var r *record.Match
		if r, err = srv.member.ReadMatch(ctx, owner, s.id); err == nil {
			err = srv.takeOver(ctx, s, r)
		}
	}
	s.exact = err == nil
	return err
}

var (
	errNotStandby = protocol.Refuse(sessioncore.CodeFailedPrecondition, "this process is not the match's standby")
	errDraining   = protocol.Refuse(sessioncore.CodeUnavailable, "this process is draining")
)

func (srv *Server) spareFor(owner string, checkpoint *tickhallv1.Checkpoint) (*spare, error) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	if srv.draining.Err() != nil || srv.life.Err() != nil || srv.closing {
		return nil, errDraining
	}
	id := checkpoint.MatchId
	s, o := srv.spares[id], srv.owned[id]
	switch {
	case s != nil && s.epoch == checkpoint.Epoch && s.owner == owner:
		return s, nil
	case s != nil && s.epoch >= checkpoint.Epoch, o != nil && o.record.Load().Epoch >= checkpoint.Epoch:
		return nil, errNotStandby
	case o != nil:
		o.disown() // we were its owner, and had yet to hear that we are not
	}
	srv.dropSpare(s) // the new room closes its room
	s = &spare{id: id, owner: owner, epoch: checkpoint.Epoch, room: srv.hall.Expect(checkpoint)}
	s.kept, s.drop = context.WithCancel(srv.life)
	srv.spares[id] = s
	srv.tasks.Go(func() { srv.watch(s) })
	return s, nil
}

func (srv *Server) reserveFor(s *spare, seats int) error {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	if s.kept.Err() != nil {
		return errNotStandby
	}
	if seats > s.seats.seats && !srv.hasRoom(seats) {
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "this process has no room for %d seats", seats)
	}
	srv.reserve(&s.seats, seats)
	return nil
}

// dropSpare forgets a spare, which may be nil, but leaves its room. Call it with the mutex held.
func (srv *Server) dropSpare(s *spare) {
	if s != nil && srv.spares[s.id] == s {
		delete(srv.spares, s.id)
		srv.reserve(&s.seats, 0)
		s.drop()
	}
}

// watch waits for the checkpoints to stop, and then either takes the match over or finds that it is not needed.
func (srv *Server) watch(s *spare) {
	// All spares check at the same instants, so that together they cost one wake-up.
	for wait.Sleep(s.kept, checkEvery-time.Since(time.Now().Truncate(checkEvery))) {
		if s.silence.Add(1) < silentChecks {
			continue
		}
		r, err := srv.member.ReadMatch(s.kept, s.owner, s.id)
		switch {
		case err != nil, r.GetOwner() == srv.member.Self().Id:
		case !srv.member.StandsBy(r, s.epoch):
			srv.mu.Lock()
			if s.kept.Err() == nil && s.silence.Load() >= silentChecks {
				srv.dropSpare(s)
				s.room.Close()
			}
			srv.mu.Unlock()
		default:
			srv.recover(s, r)
		}
	}
}

// recover takes over if something besides the silence speaks for the owner's death. A lapsed lease alone does not,
// as after an outage of etcd; nor does silence alone, as when only the path between the two processes is cut.
func (srv *Server) recover(s *spare, r *record.Match) {
	registered, err := srv.member.OwnerRegistered(s.kept, r)
	s.mu.Lock()
	defer s.mu.Unlock()
	// Players come here unasked only when they too hear nothing. That is seconds sooner than the lease lapses.
	deserted := s.checkpoint.GetPurpose() == tickhallv1.Checkpoint_PURPOSE_UNSPECIFIED &&
		2*s.room.Waiting() > int(s.checkpoint.GetConnected())
	wanted := r.Recovery || s.checkpoint.GetPurpose() == tickhallv1.Checkpoint_PURPOSE_TAKE_OVER
	if err == nil && wanted && (deserted || !registered) && s.silence.Load() >= silentChecks {
		_ = srv.takeOver(s.kept, s, r) // the next check tries again
	}
}

// takeOver claims the match in etcd. It resumes when the event of that arrives, which it does even if the claim
// seemed to fail.
func (srv *Server) takeOver(ctx context.Context, s *spare, r *record.Match) error {
	if !srv.member.StandsBy(r, s.epoch) {
		return errNotStandby
	}
	srv.mu.Lock()
	if srv.draining.Err() != nil || srv.life.Err() != nil {
		srv.mu.Unlock()
		return errDraining
	}
	// A drain that starts now must wait for the match to arrive.
	srv.busy++
	srv.tasks.Go(func() {
		wait.Sleep(s.kept, storeTimeout)
		srv.settle()
	})
	srv.mu.Unlock()
	return srv.member.TakeOver(context.WithoutCancel(ctx), r)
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
		o.metrics.takeovers.Inc()
		o.log.Info("match taken over in a hand-off", "tick", s.checkpoint.Tick)
	} else {
		o.metrics.recoveries.Inc()
		o.log.Warn("match recovered from its last checkpoint", "tick", s.checkpoint.Tick, "received", s.received)
	}
	return match, nil
}
