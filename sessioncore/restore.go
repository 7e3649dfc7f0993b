package sessioncore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// RestoreConfig says where a checkpoint is restored, and why.
type RestoreConfig struct {
	// Epoch is passed on to jobs.
	Epoch uint64
	// Rewound is for a recovery: clients may have seen ticks after the checkpoint, and must forget them.
	Rewound bool
	// Mode defaults to [ModeServer].
	Mode Mode
}

var errBadCheckpoint = errors.New("the checkpoint is damaged: its parts do not fit together")

// Restore makes a server from [Server.Checkpoint]. It loads the assets, so it may block. Players who were
// connected have ten seconds to connect here before the game hears that they are away.
func Restore(g *Game, checkpoint []byte, cfg RestoreConfig) (*Server, error) {
	var c corev1.Checkpoint
	if err := checkpointFormat.Unpack(checkpoint, &c); err != nil {
		return nil, err
	}
	assets, err := g.accept(c.Terms)
	if err != nil {
		return nil, err
	}
	s := newServer(g, cfg.Mode, cfg.Epoch, assets, c.Terms)
	s.now.Number, s.limits, s.timeline = c.Tick, c.Limits, c.Timeline
	s.lastEntity, s.lastJob, s.backfill = EntityID(c.LastEntity), c.LastJob, c.Backfill
	s.jobs, s.backend.replies, s.result = c.Jobs, c.BackendReplies, resultFromProto(c.Result)
	s.arrived, s.orphanedAt = true, c.Tick+s.ticksIn(followTime)
	for _, player := range c.Departed {
		s.departed[PlayerID(player)] = true
	}
	unknownJob := slices.ContainsFunc(c.Jobs, func(job *corev1.Job) bool { return int(job.Kind) >= len(g.jobs) })
	if unknownJob || c.Limits == nil || s.random.UnmarshalBinary(c.Random) != nil || !s.restoreSeats(&c) || !s.restoreEntities(c.Entities) {
		return nil, errBadCheckpoint
	}
	if cfg.Rewound {
		s.timeline = max(s.timeline+1, cfg.Epoch)
		for _, seat := range s.seats {
			seat.outbox.timelineStart = seat.outbox.next()
		}
	}
	return s, nil
}

func (s *Server) restoreSeats(c *corev1.Checkpoint) bool {
	notices := make([]*notice, len(c.Events))
	for i, e := range c.Events {
		if int(e.Kind) >= len(s.game.events) || !validRow(s.game.events[e.Kind].layout.Cells, e.Cells) {
			return false
		}
		notices[i] = s.newNotice(s.game.events[e.Kind], e.Cells, e.Tick, EntityID(e.Source), PlayerID(e.Predictor))
		notices[i].holders = 0
	}
	inputCells := s.game.input.layout.Cells
	for _, saved := range c.Seats {
		given := seatFromProto(saved.Seat)
		if s.checkSeat(given) != nil || !validRow(inputCells, saved.Input) || len(saved.Events) > maxOutbox {
			return false
		}
		seat := s.addSeat(given)
		seat.control.set(saved.Input)
		seat.caller.replies = saved.Replies
		seat.outbox.oldest, seat.outbox.timelineStart = saved.OldestEvent, saved.TimelineEvent
		if len(saved.Eye) == 3 {
			seat.eye, seat.hasEye = geom.Vec3{X: saved.Eye[0], Y: saved.Eye[1], Z: saved.Eye[2]}, true
		}
		for _, input := range saved.ComingInputs {
			if !validRow(inputCells, input.Cells) {
				return false
			}
			seat.inputs.put(input.Tick, c.Tick+1, input.Cells, true)
		}
		for _, i := range saved.Events {
			if int(i) >= len(notices) {
				return false
			}
			seat.outbox.add(s, notices[i])
		}
	}
	return true
}

func (s *Server) restoreEntities(entities []*corev1.Entity) bool {
	if len(entities) > maxEntities {
		return false
	}
	// In any other order, adding them to their tables and owners would take quadratic time.
	slices.SortFunc(entities, func(a, b *corev1.Entity) int { return cmp.Compare(a.Id, b.Id) })
	var dead []*entity
	for _, saved := range entities {
		e := s.restoreEntity(saved)
		switch {
		case e == nil:
			return false
		case e.alive():
			s.own(e, e.owner())
		default:
			dead = append(dead, e)
		}
	}
	slices.SortFunc(dead, func(a, b *entity) int { return cmp.Compare(a.died, b.died) })
	for _, e := range dead {
		s.dead.Push(e)
	}
	for _, seat := range s.seats {
		if seat.entity = players.find(s, firstPlayerEntity+EntityID(seat.Player)); seat.entity == nil {
			return false
		}
	}
	return true
}

func (s *Server) restoreEntity(saved *corev1.Entity) *entity {
	id, now := EntityID(saved.Id), s.now.Number
	if int(saved.Class) >= len(s.tables) || id == 0 || id > s.lastEntity && id < firstPlayerEntity || s.find(id) != nil {
		return nil
	}
	t := s.tables[saved.Class]
	width := len(t.layout.Cells)
	if len(saved.Ticks) == 0 || len(saved.Cells) != len(saved.Ticks)*width || max(saved.Born, saved.Died, slices.Max(saved.Ticks)) > now {
		return nil
	}
	e := s.add(t, id, saved.Born)
	for i, tick := range saved.Ticks {
		row := saved.Cells[i*width:][:width]
		if !validRow(t.layout.Cells, row) {
			return nil
		}
		e.rows.Put(tick, row, s.terms.Window)
	}
	_, row := e.rows.Newest()
	e.died = saved.Died
	e.set(row)
	return e
}

func resultFromProto(saved *corev1.Result) *Result {
	if saved == nil {
		return nil
	}
	r := &Result{Abandoned: saved.Abandoned, Reason: saved.Reason, Payload: saved.Payload}
	for _, p := range saved.Players {
		r.Players = append(r.Players, PlayerResult{PlayerID(p.Player), int(p.Rank), p.Score, p.Payload})
	}
	return r
}
