package sessioncore

import (
	"iter"
	"reflect"
	"slices"
	"unsafe"

	"google.golang.org/protobuf/proto"
)

// This file lets a binding for another language serve any game. A game in Go uses its typed handles.

// Types are the Go types of what a client is sent and sends.
type Types struct {
	Input   reflect.Type
	Classes []ClassType
	Events  []EventType
	Methods []MethodType
}

// ClassType is the name and the types of a class.
type ClassType struct {
	Name             string
	Global, Internal reflect.Type
}

// EventType is the name and the type of an event.
type EventType struct {
	Name string
	Type reflect.Type
}

// MethodType is the name of a method, and a nil message of each of its types.
type MethodType struct {
	Name              string
	Request, Response proto.Message
}

// Types returns the game's types. The last class is the engine's own, "tickhall.player", whose state is a [Player].
func (g *Game) Types() Types {
	types := Types{Input: g.input.typ, Methods: slices.Clone(g.methodTypes)}
	for _, c := range g.classes {
		if c.group != Nobody {
			types.Classes = append(types.Classes, ClassType{c.name, c.global, c.internal})
		}
	}
	for _, e := range g.events {
		types.Events = append(types.Events, EventType{e.name, e.typ})
	}
	return types
}

// AnyShown is a [Shown] of any class. Its values are valid until the next frame.
type AnyShown struct {
	// Serial stays the same for as long as the entity is shown, even when its ID changes.
	Serial           uint64
	ID               EntityID
	Class            string
	Owner            PlayerID
	Global, Internal reflect.Value
	Owned, Predicted bool
}

// AllShown yields every entity on stage, class by class and by ascending id.
func (s *Stage) AllShown() iter.Seq[AnyShown] {
	return func(yield func(AnyShown) bool) {
		for e := range s.each {
			if !yield(AnyShown{
				Serial: e.replica.figure.serial, ID: e.id, Class: e.class.name, Owner: e.owner(),
				Global:   reflect.NewAt(e.class.global, e.root(rootGlobal)).Elem(),
				Internal: reflect.NewAt(e.class.internal, e.root(rootInternal)).Elem(),
				Owned:    e.owner() == s.self, Predicted: e.replica.predicted,
			}) {
				return
			}
		}
	}
}

// OnAnyEvent is [Event.On] for every event. value is valid only during the call.
func (s *Stage) OnAnyEvent(handle func(name string, source EntityID, value reflect.Value)) {
	for i, e := range s.game.events {
		s.handlers[i] = append(s.handlers[i], func(source EntityID, p unsafe.Pointer) { handle(e.name, source, reflect.NewAt(e.typ, p).Elem()) })
	}
}

// CollectAny is [Input.Collect] for any game. collect is given a zero input to fill in.
func (s *Stage) CollectAny(collect func(input reflect.Value)) {
	s.collect = func(p unsafe.Pointer) {
		input := reflect.NewAt(s.game.input.typ, p).Elem()
		input.SetZero()
		collect(input)
	}
}
