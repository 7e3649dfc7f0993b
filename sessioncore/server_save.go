package sessioncore

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

var worldFormat = pack.Format{Name: "world's save", Magic: "THWO", Version: 1, MaxBytes: limit.WorldBytes}

// SaveWorld saves the world as it would be if every player left now: [Rules.Leave] runs for each, on a copy, unless the
// match has ended.
func (g engineGame) SaveWorld(checkpoint []byte) (save []byte, pending []string, err error) {
	s, err := Restore(g.Game, checkpoint, RestoreConfig{Rewound: true})
	if err != nil {
		return nil, nil, err
	}
	if err := s.guard(s.emptySeats); err != nil {
		return nil, nil, err
	}
	world := &corev1.World{Game: g.Name(), Version: g.version, Tick: s.now.Number, LastEntity: uint32(s.lastEntity), Properties: s.properties}
	for e := range s.entities.All {
		if class := s.classOf(e); e.Alive() && (idOf(e) < firstPlayerEntity || class.state && e.Owner() == 0) {
			world.Entities = append(world.Entities, exportEntity(class, e))
		}
	}
	for _, work := range s.Jobs() {
		if work.kind.inSaves() {
			world.Jobs = append(world.Jobs, &corev1.WorldJob{Name: work.Name, Key: work.Key, Request: work.Request})
			pending = append(pending, work.Key)
		}
	}
	save, err = worldFormat.Pack(world)
	if err != nil {
		return nil, nil, fmt.Errorf("%w: keep less state in the world", err)
	}
	return save, pending, nil
}

// emptySeats runs a last tick in which everybody leaves. After [Rules.Ending] no game code runs, as in the match itself.
func (s *Server) emptySeats() {
	s.nextTick()
	for _, seat := range slices.Clone(s.seats) {
		if s.result == nil {
			s.leave(seat, errEnded)
			continue
		}
		for _, e := range seat.owned {
			e.Kill(s.now.Number)
			s.entities.Mark(e)
		}
	}
	s.now.commit()
}

func exportEntity(class *class, e *store.Entity) *corev1.WorldEntity {
	saved := &corev1.WorldEntity{Class: class.name}
	if !class.state {
		saved.Id = uint32(e.ID())
	}
	// A row's floats are finite, so this cannot fail.
	saved.Fields, _ = json.Marshal(class.layout.Export(e.Value(), e.Row(), rootGlobal, rootInternal))
	return saved
}
