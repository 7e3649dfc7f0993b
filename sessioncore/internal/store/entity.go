package store

import (
	"reflect"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store/grid"
	"github.com/tickhall/tickhall/sessioncore/internal/store/history"
)

// ID names an entity.
type ID uint32

// PlayerID names an entity's owner. Zero is the server.
type PlayerID uint32

// header is the engine's own part of every entity's state.
type header struct {
	Owner     PlayerID
	Teleports uint8 `net:"max=7"`
}

// HeaderRoot is the first root of every class's layout.
var HeaderRoot = schema.Root{Name: "entity", Type: reflect.TypeFor[header]()}

// OwnerIn returns the owner in an entity's row.
func OwnerIn(row schema.Row) PlayerID { return PlayerID(row[0]) }

// TeleportsIn returns the counter of teleports in an entity's row. Rows that differ in it must not be blended.
func TeleportsIn(row schema.Row) int32 { return row[1] }

// Entity is one entity. The object is reused for another of its class once it has been dropped and swept.
type Entity struct {
	id         ID
	born, died uint32
	slot       int32
	class      int32
	marked     bool // its value may have changed on this tick
	dropped    bool // it is out of the index, and soon out of its table
	layout     *schema.Layout
	value      unsafe.Pointer
	rows       history.Rows
	table      *table
	position   geom.Vec3
	node       grid.Node
	next       *Entity // in the store's index

	collections *collections // or nil
}

// ID returns the entity's id.
func (e *Entity) ID() ID { return e.id }

// Slot returns a number that no other entity in the store has. Slots count from 0, and are reused.
func (e *Entity) Slot() int32 { return e.slot }

// Class returns the index of the entity's class.
func (e *Entity) Class() int { return int(e.class) }

// Layout returns the layout of the entity's class.
func (e *Entity) Layout() *schema.Layout { return e.layout }

// Born returns the tick of the entity's spawn.
func (e *Entity) Born() uint32 { return e.born }

// Died returns the tick on which the entity was killed, or 0.
func (e *Entity) Died() uint32 { return e.died }

// Alive reports whether the entity has not been killed.
func (e *Entity) Alive() bool { return e.died == 0 }

// Dropped reports whether the store has forgotten the entity.
func (e *Entity) Dropped() bool { return e.dropped }

// Kill ends the entity's life, and takes it out of spatial queries.
func (e *Entity) Kill(tick uint32) {
	e.died = tick
	if e.table.grid != nil {
		e.table.grid.Remove(&e.node)
	}
}

// Revive starts the entity's life anew, as a rollback may. Spatial queries find it again once its state is set.
func (e *Entity) Revive(born uint32) { e.born, e.died = born, 0 }

// Root returns one of the structs that make up the entity's value.
func (e *Entity) Root(i int) unsafe.Pointer { return unsafe.Add(e.value, e.layout.Offsets[i]) }

// Value returns all of the roots, as their layout takes them.
func (e *Entity) Value() unsafe.Pointer { return e.value }

func (e *Entity) header() *header { return (*header)(e.value) }

// Owner returns the owner in the entity's value.
func (e *Entity) Owner() PlayerID { return e.header().Owner }

// SetOwner changes the owner in the entity's value.
func (e *Entity) SetOwner(owner PlayerID) { e.header().Owner = owner }

// CountTeleport steps the counter of teleports in the entity's value. The counter wraps, so it passes over the values
// that it had at two earlier ticks, which this one will be compared with.
func (e *Entity) CountTeleport(lastTick, lastSnapshot uint32) {
	h := e.header()
	hadAt := func(tick uint32) bool {
		row := e.rows.At(tick)
		return row != nil && TeleportsIn(row) == int32(h.Teleports)
	}
	for again := true; again; again = hadAt(lastTick) || hadAt(lastSnapshot) {
		h.Teleports = (h.Teleports + 1) % 8
	}
}

// ReplaceReferences changes one id to another in the entity's history and value. Call it between ticks.
func (e *Entity) ReplaceReferences(old, id ID) {
	replaced := false
	for i := range e.rows.Len() {
		_, row := e.rows.Entry(i)
		for _, cell := range e.layout.References {
			if ID(row[cell]) == old {
				row[cell], replaced = int32(id), true
			}
		}
	}
	if replaced {
		e.Set(e.Row())
	}
}

// Position returns where in the world the entity was when its state, or an ancestor's, was last set or committed.
func (e *Entity) Position() geom.Vec3 { return e.position }

// Zero gives the entity the zero value.
func (e *Entity) Zero() { e.layout.Store(e.value, e.layout.Zero) }

// Set gives the entity the value and the position in row. Its history stays as it is.
func (e *Entity) Set(row schema.Row) {
	e.layout.Store(e.value, row)
	if e.collections != nil {
		e.FillCollections(e.value, row)
	}
	if family := e.table.family; family != nil {
		family.set(e, row)
		return
	}
	e.position = e.layout.Position(row)
	if e.table.grid != nil {
		e.updateGrid()
	}
}

// Flatten rounds the entity's value into row.
func (e *Entity) Flatten(row schema.Row) { e.layout.Flatten(e.value, row) }

// SetPose overwrites the interpolated fields of the entity's value.
func (e *Entity) SetPose(pose schema.Pose) { e.layout.StorePose(e.value, pose) }

// Row returns the entity's newest row. There must be one.
func (e *Entity) Row() schema.Row {
	_, row := e.rows.Newest()
	return row
}

// RowAt returns the entity's state at the end of a tick, or nil if it did not exist then.
func (e *Entity) RowAt(tick uint32) schema.Row {
	if tick < e.born || e.died != 0 && tick >= e.died {
		return nil
	}
	return e.rows.At(tick)
}

// History returns the entity's rows, for reading.
func (e *Entity) History() *history.Rows { return &e.rows }

// ClearHistory forgets all of the entity's rows.
func (e *Entity) ClearHistory() { e.rows.Cut(0) }

// ResetTo makes row the entity's state, and its whole history.
func (e *Entity) ResetTo(tick uint32, row schema.Row) {
	e.ClearHistory()
	e.rows.Put(tick, row, 0)
	e.Set(row)
}
