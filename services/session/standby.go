package session

import (
	"context"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
	"github.com/tickhall/tickhall/services/session/internal/peerv1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	inspectTimeout = time.Second
	// reserveFor is how long seats are kept for a hand-off, from when its assets have loaded.
	reserveFor = 5 * time.Second
)

var (
	errNotStandby = protocol.Refuse(sessioncore.CodeFailedPrecondition, "this process is not the match's standby")
	errDraining   = protocol.Refuse(sessioncore.CodeUnavailable, "this process is draining")
)

// replica is a standby's copy of a match that another process owns.
type replica struct {
	*hall.Copy
	owner    string
	received time.Time
	// unfit is why this process could not resume the match, if it has found that.
	unfit error
	// prepared counts the hand-offs that have reserved seats, so that only the last one frees them.
	prepared int
}

// store does what a checkpoint from another process asks.
func (srv *Server) store(ctx context.Context, owner string, checkpoint *tickhallv1.Checkpoint) error {
	if err := hall.CheckPurpose(checkpoint); err != nil {
		return err
	}
	confirmed := srv.confirm(ctx, owner, checkpoint)
	srv.mu.Lock()
	m := srv.matchFor(checkpoint.MatchId)
	err := m.keep(owner, checkpoint, confirmed && ctx.Err() == nil)
	h := m.holdings
	srv.mu.Unlock()
	switch {
	case err != nil:
		return err
	case checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_PREPARE:
		return m.prepare(ctx, h, owner, checkpoint)
	case checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_TAKE_OVER:
		select {
		case <-h.taken:
		case <-h.held.Done():
			return errNotStandby
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// confirm asks etcd whether a checkpoint that would start a copy comes from the match's owner.
func (srv *Server) confirm(ctx context.Context, owner string, checkpoint *tickhallv1.Checkpoint) bool {
	srv.mu.Lock()
	m := srv.matches[checkpoint.MatchId]
	follows := m != nil && m.machine.Follows(owner, checkpoint.Epoch)
	srv.mu.Unlock()
	if follows {
		return false
	}
	r, _ := srv.member.ReadMatch(ctx, owner, checkpoint.MatchId) // without etcd, nobody can be made a standby anyway
	return r.GetOwner() == owner && r.Epoch == checkpoint.Epoch && r.Result == nil
}

// keep adds a checkpoint to the copy, if the machine takes it.
func (m *match) keep(owner string, checkpoint *tickhallv1.Checkpoint, confirmed bool) error {
	err := m.hear(lifecycle.Heard{
		Owner: owner, Epoch: checkpoint.Epoch, Tick: checkpoint.Tick, Result: checkpoint.Result, Confirmed: confirmed,
		HandOff: checkpoint.Purpose == tickhallv1.Checkpoint_PURPOSE_TAKE_OVER, LastPlayer: checkpoint.LastPlayer,
	})
	switch {
	case err != nil:
		return err
	case m.replica == nil:
		m.slot, m.replica = m.hall.Expect(checkpoint), &replica{Copy: hall.NewCopy(checkpoint), owner: owner}
		m.rehearse(checkpoint)
	case checkpoint.Result == nil:
		m.replica.Put(checkpoint)
	}
	m.replica.received = time.Now()
	return nil
}

// extend adds a part of the journal to a match's copy. Call it with the mutex held.
func (srv *Server) extend(owner string, update *peerv1.Update) error {
	head := update.GetHead()
	m := srv.matches[head.GetMatchId()]
	if m == nil || !m.machine.Follows(owner, head.Epoch) {
		return errNotStandby
	}
	if m.replica.unfit != nil {
		return m.replica.unfit
	}
	if err := m.replica.Append(head, update.Turns); err != nil {
		return err
	}
	m.replica.received = time.Now()
	return m.hear(lifecycle.Heard{Owner: owner, Epoch: head.Epoch, Tick: head.Tick, LastPlayer: head.LastPlayer, Streamed: true})
}

// hear returns nil if the machine stands by for the sender, and will use what it sent.
func (m *match) hear(heard lifecycle.Heard) error {
	taken := m.machine.Takes(heard) && m.life.Err() == nil
	m.handle(heard)
	switch {
	case taken:
		return nil
	case m.windDown != nil:
		return errDraining
	}
	return errNotStandby
}

// rehearse loads a new copy's assets now, so that a recovery need not wait for them.
func (m *match) rehearse(checkpoint *tickhallv1.Checkpoint) {
	if checkpoint.Result != nil {
		return
	}
	r := m.replica
	go func() { // no task, since an asset may never load
		err := m.hall.Rehearse(checkpoint)
		m.mu.Lock()
		defer m.mu.Unlock()
		if err != nil && m.life.Err() == nil {
			r.unfit = err
			m.cfg.Logger.Warn("cannot stand by for a match", "match", m.id, "error", err)
		}
	}()
}

// prepare reserves a match's seats for a hand-off, and loads its assets.
func (m *match) prepare(ctx context.Context, h *holdings, owner string, checkpoint *tickhallv1.Checkpoint) error {
	r, err := m.member.ReadMatch(ctx, owner, m.id)
	if err != nil || r == nil {
		return errors.Join(errNotStandby, err)
	}
	m.mu.Lock()
	replica := h.replica
	switch {
	case h.held.Err() != nil || replica == nil:
		err = errNotStandby
	case !m.hasRoom(r.Size() - h.seats.seats):
		err = protocol.Refuse(sessioncore.CodeResourceExhausted, "this process cannot take %d more seats: it is full, overloaded or draining", r.Size())
	default:
		m.reserve(&h.seats, r.Size())
		replica.prepared++
	}
	m.mu.Unlock()
	if err != nil {
		return err
	}
	defer m.tasks.Go(func() {
		wait.Sleep(h.held, reserveFor)
		m.mu.Lock()
		defer m.mu.Unlock()
		replica.prepared--
		if h.replica == replica && replica.prepared == 0 {
			m.reserve(&h.seats, 0)
		}
	})
	return m.hall.Rehearse(checkpoint)
}

func (m *match) inspect(owner string) {
	deserted := m.replica != nil && 2*m.slot.Waiting() > m.replica.Connected()
	m.async(func(ctx context.Context) lifecycle.Event {
		ctx, cancel := context.WithTimeout(ctx, inspectTimeout)
		defer cancel()
		found := lifecycle.Inspected{Deserted: deserted}
		var err error
		found.Match, err = m.member.ReadMatch(ctx, owner, m.id)
		if found.Match != nil {
			found.Registered, err = m.member.OwnerRegistered(ctx, found.Match)
		}
		found.OK = err == nil
		found.Alone = found.Match.GetStrikes() > 0 && !m.peers.anyAlive(ctx, found.Match)
		return found
	})
}

// probe asks, after an owner's stream has broken, whether the owner is still there.
func (srv *Server) probe(owner string) {
	if p := srv.peers.byID(owner); p != nil && p.isDead(srv.life) {
		srv.broadcast(lifecycle.OwnerDied{Owner: owner})
	}
}
