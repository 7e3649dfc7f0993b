package sessioncore

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

var checkpointFormat = pack.Format{Name: "checkpoint", Magic: "THCP", Version: 1, MaxBytes: limit.CheckpointBytes}

// Checkpoint saves the match as it is after the last tick, for [Restore]. What waits for the next tick is not in
// it: callers retry their requests, and jobs run again. It fails if the state is over 64 MiB before compression.
func (s *Server) Checkpoint() ([]byte, error) {
	p := s.beginCheckpoint()
	p.Finish()
	return p.Bytes()
}

// minCopiedPerTick lets all but a large match be copied at once.
const minCopiedPerTick = 256

// pendingCheckpoint is an [engine.Checkpoint].
type pendingCheckpoint struct {
	message *corev1.Checkpoint
	// oldest is the first tick that a rewind could reach.
	oldest    uint32
	remaining []*store.Entity
	share     int

	collections []savedCollection
	encoded     sync.Once // those
}

func (s *Server) beginCheckpoint() *pendingCheckpoint {
	now, reach := s.now.Number, s.limits.MaxRewind+s.terms.SendInterval
	p := &pendingCheckpoint{oldest: now - min(now, reach), message: &corev1.Checkpoint{
		Terms: s.terms, Limits: s.limits, Tick: now, Random: s.randomState(),
		LastEntity: uint32(s.lastEntity), LastJob: s.lastJob, Backfill: s.backfill, Jobs: slices.Clone(s.jobs),
		BackendReplies: slices.Clone(s.backend.replies), Result: s.result.proto(),
		MovedOn: convertIDs[uint32](s.movedOn), Properties: s.properties, RoomId: s.roomID,
	}}
	for _, seat := range s.seats {
		p.message.Seats = append(p.message.Seats, seat.save(now))
	}
	s.replicator.Save(p.message)
	s.departed.save(p.message)
	p.remaining = slices.AppendSeq(make([]*store.Entity, 0, s.entities.Len()), s.entities.All)
	// Histories, and the entities that are dead, are kept for Window - reach ticks more than a checkpoint needs.
	copyingTicks := 0
	for tick := now + 1; tick+reach <= now+s.terms.Window; tick++ {
		if s.copiesOn(tick) {
			copyingTicks++
		}
	}
	p.share = max(minCopiedPerTick, len(p.remaining)/max(copyingTicks, 1)+1)
	p.remaining = slices.DeleteFunc(p.remaining, func(e *store.Entity) bool { return !e.Alive() && e.Died() <= p.oldest })
	p.copyEntities(minCopiedPerTick)
	if !p.Copied() {
		s.saving = append(s.saving, p)
	}
	return p
}

// copiesOn leaves the ticks with a snapshot alone if there are others, as they take several times as long.
func (s *Server) copiesOn(tick uint32) bool {
	return s.terms.SendInterval == 1 || tick%s.terms.SendInterval != 0
}

// advanceCheckpoints comes before a tick changes anything.
func (s *Server) advanceCheckpoints() {
	if !s.copiesOn(s.now.Number + 1) {
		return
	}
	for _, p := range s.saving {
		p.copyEntities(p.share)
	}
	s.saving = slices.DeleteFunc(s.saving, (*pendingCheckpoint).Copied)
}

func (p *pendingCheckpoint) copyEntities(count int) {
	count = min(count, len(p.remaining))
	if count == 0 {
		return // another goroutine may be reading it
	}
	for _, e := range p.remaining[:count] {
		since := p.oldest
		if idOf(e) >= firstLocalEntity { // nothing rewinds a MatchState or a PlayerState
			since = p.message.Tick
		}
		saved := e.Save(since, p.message.Tick)
		p.message.Entities = append(p.message.Entities, saved)
		p.copyCollections(e, saved, since)
	}
	p.remaining = p.remaining[count:]
}

func (p *pendingCheckpoint) Copied() bool { return len(p.remaining) == 0 }

func (p *pendingCheckpoint) Finish() { p.copyEntities(len(p.remaining)) }

func (p *pendingCheckpoint) Bytes() ([]byte, error) {
	if !p.Copied() {
		return nil, errors.New("the checkpoint is not copied yet: step until Copied reports true, or call Finish")
	}
	p.encoded.Do(p.encodeCollections)
	packed, err := checkpointFormat.Pack(p.message)
	if err != nil {
		return nil, fmt.Errorf("%w: keep less state in the match, and load what never changes as an asset", err)
	}
	return packed, nil
}

func (s *seat) save(now uint32) *corev1.SeatState {
	saved := &corev1.SeatState{Seat: s.proto(), Input: slices.Clone(s.input.row), Replies: slices.Clone(s.caller.replies), Saved: s.saved}
	saved.Moving, saved.Dismissal = s.transit != staying, s.dismissal
	for _, tick := range s.inputBuffer.ticks {
		if _, cells := s.inputBuffer.slot(tick); tick > now {
			saved.ComingInputs = append(saved.ComingInputs, &corev1.Input{Tick: tick, Cells: slices.Clone(cells)})
		}
	}
	return saved
}

func (r *Result) proto() *corev1.Result {
	if r == nil {
		return nil
	}
	saved := &corev1.Result{Abandoned: r.Abandoned, Reason: r.Reason, Payload: r.Payload, Stopped: r.Stopped, BackendPayload: r.BackendPayload}
	for _, p := range r.Players {
		saved.Players = append(saved.Players, &corev1.PlayerResult{Player: uint32(p.Player), Rank: uint32(p.Rank), Score: p.Score, Payload: p.Payload})
	}
	return saved
}

func (s *Server) randomState() []byte {
	state, _ := s.random.MarshalBinary() // a PCG cannot fail to marshal
	return state
}
