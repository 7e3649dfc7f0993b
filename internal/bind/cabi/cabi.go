// Package cabi lays a game's types out as C structs. One layout both writes the game's header and fills the
// structs, so the two cannot disagree. It needs no C compiler.
package cabi

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"reflect"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore"
)

// LibraryHeader is tickhall.h.
//
//go:embed tickhall.h
var LibraryHeader string

// entityHead is th_entity.
type entityHead struct {
	Serial           uint64
	ID, Owner        uint32
	Owned, Predicted bool
}

// eventHead is th_event.
type eventHead struct{ Kind, Source uint32 }

var (
	entityShape = shapeOf(reflect.TypeFor[entityHead](), 0)
	eventShape  = shapeOf(reflect.TypeFor[eventHead](), 0)
)

// ABI is a game's structs.
type ABI struct {
	Game *sessioncore.Game
	// Schema is the game's version and a digest of its structs. A program and a library must have the same.
	Schema string
	Input  *Shape
	// Classes are by their number in the header.
	Classes   []Class
	EventSize int

	events       []event
	eventOfName  map[string]int
	declarations string
}

// Class is the struct of a class: a th_entity, the global state and the internal state.
type Class struct {
	Name string
	*Shape
}

type event struct {
	name string
	*Shape
}

// New lays out a game.
func New(game *sessioncore.Game) *ABI {
	types := untyped.TypesOf(game)
	a := &ABI{Game: game, Input: shapeOf(types.Input, 0), EventSize: eventShape.Size, eventOfName: map[string]int{}}
	for _, c := range types.Classes {
		s := &Shape{typ: reflect.TypeFor[struct{}]()}
		s.add("entity", 0, entityShape)
		s.add("global", 1, shapeOf(c.Global, 0))
		s.add("internal", 2, shapeOf(c.Internal, 0))
		s.Size = roundUp(s.Size, s.align)
		a.Classes = append(a.Classes, Class{c.Name, s})
	}
	align := eventShape.align
	for i, e := range types.Events {
		s := shapeOf(e.Type, 0)
		a.events, a.eventOfName[e.Name] = append(a.events, event{e.Name, s}), i
		a.EventSize, align = max(a.EventSize, eventShape.Size+s.Size), max(align, s.align)
	}
	a.EventSize = roundUp(a.EventSize, align)
	a.declarations = declare(a)
	digest := sha256.Sum256([]byte(a.declarations))
	a.Schema = fmt.Sprintf("%s/%x", game.Version(), digest[:4])
	return a
}

// Write fills p, of the class's size, with an entity.
func (c Class) Write(p []byte, e untyped.Shown) {
	clear(p)
	head := entityHead{e.Serial, e.ID, e.Owner, e.Owned, e.Predicted}
	values := [...]reflect.Value{reflect.ValueOf(head), e.Global, e.Internal}
	for _, m := range c.members {
		if m.name != "internal" || e.Owned {
			m.write(p[m.offset:], values[m.index])
		}
	}
}

// AppendEvent appends an event's struct to p.
func (a *ABI) AppendEvent(p []byte, name string, source uint32, value reflect.Value) []byte {
	kind, start := a.eventOfName[name], len(p)
	p = append(p, make([]byte, a.EventSize)...)
	eventShape.write(p[start:], reflect.ValueOf(eventHead{uint32(kind), source}))
	a.events[kind].write(p[start+eventShape.Size:], value)
	return p
}
