package sessioncore

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Event is a kind of message from the server to clients. Each reaches a player once and in order, when their
// presentation reaches the snapshot that shows its tick. If a player is away for so long that some are lost, [Stage.OnGap] says so.
type Event[T any] struct{ key }

// NewEvent returns the handle of an event. T is a struct.
func NewEvent[T any](name string) *Event[T] { return &Event[T]{key{name}} }

// Name returns the name that the event was declared with.
func (e *Event[T]) Name() string { return e.name }

// eventType is a compiled [Event].
type eventType struct {
	*key
	index  int
	typ    reflect.Type
	layout *schema.Layout
}

func (e *Event[T]) declare(g *Game) error {
	typ := reflect.TypeFor[T]()
	layout, err := schema.Compile(schema.Root{Type: typ, Reference: referenceType})
	if err == nil {
		err = cmp.Or(holdsNoCollection(layout), fitsDatagram(layout.Cells))
	}
	if err != nil {
		return fmt.Errorf("event %s: %w", e.name, err)
	}
	g.events = append(g.events, &eventType{&e.key, len(g.events), typ, layout})
	return g.claim("event", e.name)
}

// Emit raises an event from code that clients run too, for all who see the source entity. A client that
// predicts the source fires it at once, and not again: neither in a re-simulation nor when the server's arrives.
func (e *Event[T]) Emit(w Writer, source EntityID, value T) {
	t := w.tick()
	kind, row := e.flatten(t.World, value)
	switch {
	case t.server != nil:
		t.server.postEvent(kind, row, ToViewers(source), true)
	case t.client != nil:
		t.client.predictEvent(kind, source, row)
	}
}

// Send raises an event that only the server knows of.
func (e *Event[T]) Send(server *Authority, to Recipients, value T) {
	kind, row := e.flatten(server.World, value)
	server.server.postEvent(kind, row, to, false)
}

// On adds a handler for the event. source is the entity that the event was about, or 0. A slice in value is valid
// only during the call.
func (e *Event[T]) On(s *Stage, handle func(t *Tick, source EntityID, value T)) {
	i := lookup(s.game.events, &e.key).index
	s.handlers[i] = append(s.handlers[i], func(source EntityID, p unsafe.Pointer) { handle(&s.now, source, *(*T)(p)) })
}

func (e *Event[T]) flatten(w *World, value T) (*eventType, schema.Row) {
	kind := lookup(w.game.events, &e.key)
	p, row := w.scratch.eventValues[kind.index], w.scratch.row[:len(kind.layout.Cells)]
	*(*T)(p) = value
	w.entities.AuditValue("event", kind.name, kind.layout, p)
	kind.layout.Flatten(p, row)
	return kind, row
}

// Recipients says who gets an event. Players who have not joined yet get none.
type Recipients struct {
	rule    recipientRule
	team    int
	players []PlayerID
	source  EntityID
}

type recipientRule uint8

const (
	toAll recipientRule = iota
	toTeam
	toPlayers
	toAllButOwner
	toViewers
)

// ToAll is every player and spectator.
func ToAll() Recipients { return Recipients{} }

// ToTeam is the players of one team, and no spectator.
func ToTeam(team int) Recipients { return Recipients{rule: toTeam, team: team} }

// ToPlayers is the listed players.
func ToPlayers(players ...PlayerID) Recipients { return Recipients{rule: toPlayers, players: players} }

// ToAllButOwner is everybody except an entity's owner.
func ToAllButOwner(id EntityID) Recipients { return Recipients{rule: toAllButOwner, source: id} }

// ToViewers is everybody who can see an entity, which may have been destroyed on this tick.
func ToViewers(id EntityID) Recipients { return Recipients{rule: toViewers, source: id} }
