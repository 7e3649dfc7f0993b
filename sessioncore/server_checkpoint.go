package sessioncore

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
)

var checkpointFormat = pack.Format{Name: "checkpoint", Magic: "THCP", Version: 1, MaxBytes: limit.CheckpointBytes}

// Checkpoint saves the match as it is after the last tick, for [Restore]. What waits for the next tick is not in
// it: callers retry their requests, and jobs run again. It fails if the state is over 64 MiB before compression.
func (s *Server) Checkpoint() ([]byte, error) {
	c := &corev1.Checkpoint{
		Terms: s.terms, Limits: s.limits, Tick: s.now.Number, Random: s.randomState(),
		LastEntity: uint32(s.lastEntity), LastJob: s.lastJob, Backfill: s.backfill, Jobs: s.jobs,
		BackendReplies: s.backend.replies, Result: s.result.proto(),
	}
	rewindLimit := s.now.Number - min(s.now.Number, s.limits.MaxRewind+s.terms.SendInterval)
	for e := range s.entities.All {
		since := rewindLimit
		if idOf(e) >= firstLocalEntity { // nothing rewinds a MatchState or a PlayerState
			since = s.now.Number
		}
		if e.Alive() || e.Died() > rewindLimit {
			c.Entities = append(c.Entities, e.Save(since))
		}
	}
	for _, seat := range s.seats {
		c.Seats = append(c.Seats, seat.save(s.now.Number))
	}
	s.replicator.Save(c)
	for _, player := range slices.Sorted(maps.Keys(s.departed)) {
		c.Departed = append(c.Departed, uint32(player))
	}
	packed, err := checkpointFormat.Pack(c)
	if err != nil {
		return nil, fmt.Errorf("%w: keep less state in the match, and load what never changes as an asset", err)
	}
	return packed, nil
}

func (s *seat) save(now uint32) *corev1.SeatState {
	saved := &corev1.SeatState{Seat: s.proto(), Input: s.input.row, Replies: s.caller.replies}
	for _, tick := range s.inputBuffer.ticks {
		if _, cells := s.inputBuffer.slot(tick); tick > now {
			saved.ComingInputs = append(saved.ComingInputs, &corev1.Input{Tick: tick, Cells: cells})
		}
	}
	return saved
}

func (r *Result) proto() *corev1.Result {
	if r == nil {
		return nil
	}
	saved := &corev1.Result{Abandoned: r.Abandoned, Reason: r.Reason, Payload: r.Payload}
	for _, p := range r.Players {
		saved.Players = append(saved.Players, &corev1.PlayerResult{Player: uint32(p.Player), Rank: uint32(p.Rank), Score: p.Score, Payload: p.Payload})
	}
	return saved
}

func (s *Server) randomState() []byte {
	state, _ := s.random.MarshalBinary() // a PCG cannot fail to marshal
	return state
}

// Hash returns a digest of the match's state: the same on every machine that has run the same ticks, wherever
// the match has been. Connections and events on their way are no part of it. Replays store it, so it stays
// the same from one release to the next.
func (s *Server) Hash() uint64 {
	h, p := fnv.New64a(), s.randomState()
	put := func(numbers ...uint32) {
		for _, n := range numbers {
			p = binary.LittleEndian.AppendUint32(p, n)
		}
	}
	putBytes := func(b []byte) {
		put(uint32(len(b)))
		p = append(p, b...)
	}
	putFlag := func(set bool) {
		put(0)
		if set {
			p[len(p)-1] = 1
		}
	}
	put(s.now.Number, uint32(s.lastEntity), s.lastJob, uint32(len(s.jobs)))
	for e := range s.entities.All {
		if !e.Alive() {
			continue
		}
		put(uint32(e.ID()), uint32(e.Class()))
		for _, cell := range e.Row() {
			put(uint32(cell))
		}
		h.Write(p)
		p = p[:0]
	}
	for _, job := range s.jobs {
		put(job.Id, job.Kind, job.Tick)
		putBytes(job.Request)
	}
	putFlag(s.backfill)
	if s.result != nil {
		putFlag(s.result.Abandoned)
		putBytes([]byte(s.result.Reason))
		putBytes(s.result.Payload)
		for _, player := range s.result.Players {
			put(uint32(player.Player), uint32(player.Rank), uint32(player.Score), uint32(player.Score>>32))
			putBytes(player.Payload)
		}
	}
	h.Write(p)
	return h.Sum64()
}
