package sessioncore

import (
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/untyped"
)

func init() {
	untyped.TypesOf = func(game any) untyped.Types { return game.(*Game).types() }
	untyped.StageOf = func(stage any) untyped.Stage { return untypedStage{stage.(*Stage)} }
}

func (g *Game) types() untyped.Types {
	types := untyped.Types{Input: g.input.typ, Methods: slices.Clone(g.methodTypes)}
	for _, c := range g.classes {
		if c.group != Nobody && c.key != &choices.key {
			types.Classes = append(types.Classes, untyped.Class{Name: c.name, Global: c.global, Internal: c.internal})
		}
	}
	for _, e := range g.events {
		types.Events = append(types.Events, untyped.Event{Name: e.name, Type: e.typ})
	}
	return types
}

type untypedStage struct{ *Stage }

func (s untypedStage) Shown() iter.Seq[untyped.Shown] {
	return func(yield func(untyped.Shown) bool) {
		for e := range s.entities.All {
			r := s.replicas.of(e)
			if r.class.key == &choices.key {
				continue
			}
			if !yield(untyped.Shown{
				Serial: r.render.serial, ID: uint32(e.ID()), Class: r.class.name, Owner: uint32(e.Owner()),
				Global:   reflect.NewAt(r.class.global, e.Root(rootGlobal)).Elem(),
				Internal: reflect.NewAt(r.class.internal, e.Root(rootInternal)).Elem(),
				Owned:    ownerOf(e) == s.self, Predicted: r.predicted,
			}) {
				return
			}
		}
	}
}

func (s untypedStage) OnEvent(handle func(name string, source uint32, value reflect.Value)) {
	for i, e := range s.game.events {
		s.handlers[i] = append(s.handlers[i], func(source EntityID, p unsafe.Pointer) {
			handle(e.name, uint32(source), reflect.NewAt(e.typ, p).Elem())
		})
	}
}

func (s untypedStage) OnDespawn(handle func(serial uint64, why uint8)) {
	for i := range s.visuals {
		if s.game.classes[i].key == &choices.key {
			continue
		}
		s.visuals[i].despawn = func(r *renderState, why DespawnReason) { handle(r.serial, uint8(why)) }
	}
}

func (s untypedStage) Collect(collect func(input reflect.Value)) {
	s.collect = func(p unsafe.Pointer) {
		input := reflect.NewAt(s.game.input.typ, p).Elem()
		input.SetZero()
		collect(input)
	}
}
