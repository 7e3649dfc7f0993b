// Package layout lays a game's types out as records of a fixed size. One layout both fills the records and is what
// each language's types are generated from, so the two cannot disagree.
package layout

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore"
)

// PlayerClass is the name of the engine's own class, the roster. It is a game's last.
const PlayerClass = "tickhall.player"

// entityHead is th_entity.
type entityHead struct {
	Serial           uint64
	ID, Owner        uint32
	Owned, Predicted bool
}

// eventHead is th_event.
type eventHead struct{ Kind, Source uint32 }

// What the record of each entity and of each event starts with.
var (
	EntityHead = ShapeOf(reflect.TypeFor[entityHead]())
	EventHead  = ShapeOf(reflect.TypeFor[eventHead]())
)

// Game is a game's records. Classes and events are numbered by their places here.
type Game struct {
	Input   *Shape  `json:"input"`
	Classes []Class `json:"classes"`
	Events  []Event `json:"events"`
	// EventSize is that of every event's record: an [EventHead], and room for the largest value.
	EventSize int `json:"eventSize"`
	// Collections says that some class has one, so that a frame has a part for their items.
	Collections bool `json:"collections,omitempty"`

	classOfName, eventOfName map[string]int
}

// Class is the record of an entity. Its fields are "entity", which is an [EntityHead], "global" and "internal".
type Class struct {
	Name string `json:"name"`
	*Shape
}

// Event is the value of an event.
type Event struct {
	Name string `json:"name"`
	*Shape
}

// The parts of an entity's record.
const (
	headPart = iota
	globalPart
	internalPart
)

// Of lays out a game.
func Of(game *sessioncore.Game) *Game {
	types := untyped.TypesOf(game)
	g := &Game{Input: ShapeOf(types.Input), EventSize: EventHead.Size, classOfName: map[string]int{}, eventOfName: map[string]int{}}
	for i, c := range types.Classes {
		s := &Shape{Kind: Struct}
		s.add("entity", headPart, EntityHead)
		s.add("global", globalPart, ShapeOf(c.Global))
		s.add("internal", internalPart, ShapeOf(c.Internal))
		s.Size = roundUp(s.Size, s.Align)
		g.Classes = append(g.Classes, Class{c.Name, s})
		g.classOfName[c.Name] = i
		g.Collections = g.Collections || slices.ContainsFunc(s.Fields, Field.hasCollection)
	}
	align := EventHead.Align
	for i, e := range types.Events {
		s := ShapeOf(e.Type)
		g.Events = append(g.Events, Event{e.Name, s})
		g.eventOfName[e.Name] = i
		g.EventSize, align = max(g.EventSize, EventHead.Size+s.Size), max(align, s.Align)
	}
	g.EventSize = roundUp(g.EventSize, align)
	return g
}

// AppendEntity appends an entity's record to the records of its class, which are among those by class.
func (g *Game) AppendEntity(byClass [][]byte, e untyped.Shown) {
	number := g.classOfName[e.Class]
	class := g.Classes[number]
	start := len(byClass[number])
	byClass[number] = append(byClass[number], make([]byte, class.Size)...)
	record := byClass[number][start:]
	for _, f := range class.Fields {
		switch {
		case f.index == headPart:
			head := entityHead{e.Serial, e.ID, e.Owner, e.Owned, e.Predicted}
			const padding = 6
			copy(record, unsafe.Slice((*byte)(unsafe.Pointer(&head)), unsafe.Sizeof(head)-padding))
		case f.index == globalPart:
			f.Write(record[f.Offset:], e.Global.Addr().UnsafePointer())
		case e.Owned:
			f.Write(record[f.Offset:], e.Internal.Addr().UnsafePointer())
		}
	}
}

// AppendEvent appends an event's record to p.
func (g *Game) AppendEvent(p []byte, name string, source uint32, value reflect.Value) []byte {
	kind, start := g.eventOfName[name], len(p)
	p = append(p, make([]byte, g.EventSize)...)
	EventHead.Write(p[start:], unsafe.Pointer(&eventHead{uint32(kind), source}))
	g.Events[kind].Write(p[start+EventHead.Size:], value.Addr().UnsafePointer())
	return p
}
