package sessioncore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// RestoreConfig says where a checkpoint is restored, and why.
type RestoreConfig struct {
	// Epoch is passed on to jobs.
	Epoch uint64
	// Rewound is for a recovery: clients may have seen ticks after the checkpoint, and must forget them. Ticks that
	// are then replayed, before the first step, send no event again.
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
	assets, err := g.acceptTerms(c.Terms)
	if err != nil {
		return nil, err
	}
	s, err := restoreAllButEntities(g, &c, assets, cfg)
	if err != nil {
		return nil, err
	}
	if err := s.restoreEntities(c.Entities); err != nil {
		return nil, err
	}
	if cfg.Rewound {
		s.replicator.StartTimeline(cfg.Epoch)
	}
	return s, nil
}

func restoreAllButEntities(g *Game, c *corev1.Checkpoint, assets []any, cfg RestoreConfig) (*Server, error) {
	s := newServer(g, cfg.Mode, cfg.Epoch, assets, c.Terms)
	s.now.Number, s.limits = c.Tick, c.Limits
	s.lastEntity, s.lastJob, s.backfill = EntityID(c.LastEntity), c.LastJob, c.Backfill
	s.jobs, s.backend.replies, s.result = c.Jobs, c.BackendReplies, resultFromProto(c.Result)
	s.justRestored, s.recovering = true, cfg.Rewound
	s.movedOn, s.properties, s.roomID = convertIDs[PlayerID](c.MovedOn), c.Properties, c.RoomId
	unknownJob := slices.ContainsFunc(c.Jobs, func(job *corev1.Job) bool { return int(job.Kind) >= len(g.jobs) })
	if unknownJob || c.Limits == nil {
		return nil, errBadCheckpoint
	}
	if err := s.random.UnmarshalBinary(c.Random); err != nil {
		return nil, errBadCheckpoint
	}
	if err := s.restoreSeats(c); err != nil {
		return nil, err
	}
	s.departed.restore(c) // after the seats, some of which it may cover
	return s, nil
}

func (s *Server) restoreSeats(c *corev1.Checkpoint) error {
	inputCells := s.game.input.layout.Cells
	for _, saved := range c.Seats {
		given := seatFromProto(saved.Seat)
		if s.checkSeat(given) != nil || !schema.Valid(inputCells, saved.Input) {
			return errBadCheckpoint
		}
		seat := s.addSeat(given)
		seat.input.set(saved.Input)
		seat.caller.replies = saved.Replies
		seat.saved, seat.dismissal = saved.Saved, saved.Dismissal
		if saved.Moving {
			seat.transit = underWay
		}
		for _, input := range saved.ComingInputs {
			if !schema.Valid(inputCells, input.Cells) {
				return errBadCheckpoint
			}
			seat.inputBuffer.put(input.Tick, c.Tick+1, input.Cells, true)
		}
	}
	intact := s.replicator.Restore(c)
	if !intact {
		return errBadCheckpoint
	}
	return nil
}

func (s *Server) restoreEntities(entities []*corev1.Entity) error {
	if len(entities) > maxEntities {
		return errBadCheckpoint
	}
	// In any other order, adding them to their tables and owners would take quadratic time.
	slices.SortFunc(entities, func(a, b *corev1.Entity) int { return cmp.Compare(a.Id, b.Id) })
	var dead []*store.Entity
	for _, saved := range entities {
		if id := EntityID(saved.Id); id == 0 || id > s.lastEntity && id < firstPlayerEntity {
			return errBadCheckpoint
		}
		e := s.entities.Restore(saved, s.now.Number, s.terms.Window)
		if e == nil {
			return errBadCheckpoint
		}
		intact := s.restoreCollections(e, saved.Collections)
		switch {
		case !intact:
			return errBadCheckpoint
		case e.Alive():
			s.own(e, ownerOf(e))
		default:
			dead = append(dead, e)
		}
	}
	slices.SortFunc(dead, func(a, b *store.Entity) int { return cmp.Compare(a.Died(), b.Died()) })
	for _, e := range dead {
		s.dead.Push(e)
	}
	for _, seat := range s.seats {
		seat.entity = players.find(s, firstPlayerEntity+EntityID(seat.Player))
		if seat.entity == nil {
			return errBadCheckpoint
		}
	}
	return nil
}

func resultFromProto(saved *corev1.Result) *Result {
	if saved == nil {
		return nil
	}
	r := &Result{Abandoned: saved.Abandoned, Reason: saved.Reason, Payload: saved.Payload, Stopped: saved.Stopped, BackendPayload: saved.BackendPayload}
	for _, p := range saved.Players {
		r.Players = append(r.Players, PlayerResult{PlayerID(p.Player), int(p.Rank), p.Score, p.Payload})
	}
	return r
}
