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
		Terms: s.terms, Limits: s.limits, Tick: s.now.Number, Timeline: s.timeline, Random: s.randomState(),
		LastEntity: uint32(s.lastEntity), LastJob: s.lastJob, Backfill: s.backfill, Jobs: s.jobs,
		BackendReplies: s.backend.replies, Result: s.result.proto(),
	}
	reach := s.now.Number - min(s.now.Number, s.limits.MaxRewind+s.terms.SendInterval) // of a rewind
	for e := range s.each {
		if e.alive() || e.died > reach {
			c.Entities = append(c.Entities, e.proto(reach))
		}
	}
	events := map[*notice]uint32{}
	for _, seat := range s.seats {
		saved := seat.save(s.now.Number)
		for i := range seat.outbox.Len() {
			n := seat.outbox.At(i)
			if _, ok := events[n]; !ok {
				events[n] = uint32(len(c.Events))
				c.Events = append(c.Events, &corev1.Event{Kind: uint32(n.kind.index), Tick: n.tick, Source: uint32(n.source), Predictor: uint32(n.predictor), Cells: n.row})
			}
			saved.Events = append(saved.Events, events[n])
		}
		c.Seats = append(c.Seats, saved)
	}
	for _, player := range slices.Sorted(maps.Keys(s.departed)) {
		c.Departed = append(c.Departed, uint32(player))
	}
	packed, err := checkpointFormat.Pack(c)
	if err != nil {
		return nil, fmt.Errorf("%w: keep less state in the match, and load what never changes as an asset", err)
	}
	return packed, nil
}

func (e *entity) proto(since uint32) *corev1.Entity {
	if e.id >= firstLocalEntity { // nothing rewinds a state
		since, _ = e.rows.Newest()
	}
	rows := e.rows.Len() - max(0, e.rows.Search(since))
	saved := &corev1.Entity{
		Id: uint32(e.id), Class: uint32(e.class.index), Born: e.born, Died: e.died,
		Ticks: make([]uint32, 0, rows), Cells: make([]int32, 0, rows*len(e.class.layout.Cells)),
	}
	for tick, row := range e.rows.Since(since) {
		saved.Ticks, saved.Cells = append(saved.Ticks, tick), append(saved.Cells, row...)
	}
	return saved
}

func (s *seat) save(now uint32) *corev1.SeatState {
	saved := &corev1.SeatState{
		Seat: s.proto(), Input: s.control.row, Replies: s.caller.replies,
		OldestEvent: s.outbox.oldest, TimelineEvent: s.outbox.timelineStart,
	}
	for _, tick := range s.inputs.ticks {
		if _, cells := s.inputs.slot(tick); tick > now {
			saved.ComingInputs = append(saved.ComingInputs, &corev1.Input{Tick: tick, Cells: cells})
		}
	}
	if s.hasEye {
		saved.Eye = []float64{s.eye.X, s.eye.Y, s.eye.Z}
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
		if put(0); set {
			p[len(p)-1] = 1
		}
	}
	put(s.now.Number, uint32(s.lastEntity), s.lastJob, uint32(len(s.jobs)))
	for e := range s.each {
		if !e.alive() {
			continue
		}
		put(uint32(e.id), uint32(e.class.index))
		_, row := e.rows.Newest()
		for _, cell := range row {
			put(uint32(cell))
		}
		h.Write(p)
		p = p[:0]
	}
	for _, job := range s.jobs {
		put(job.Id, job.Kind, job.Tick)
		putBytes(job.Request)
	}
	if putFlag(s.backfill); s.result != nil {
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
