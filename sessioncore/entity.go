package sessioncore

import (
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/grid"
	"github.com/tickhall/tickhall/sessioncore/internal/history"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// EntityID names an entity, and is the type of a reference to one. Zero is none. A match never reuses an id.
type EntityID uint32

// maxEntities is the most entities in a match, counting states, seats, and those destroyed within the last second.
const maxEntities = 1 << 18

// The ranges of ids. Spawned entities count up from 1.
const (
	firstPlayerEntity EntityID = 1 << 30 // plus the player's id
	firstLocalEntity  EntityID = 1 << 31 // never sent: a server's states, and a client's placeholders
)

// Entity is an entity that may be changed. It is valid until the end of the tick.
type Entity[G, I any] struct {
	ID       EntityID
	Owner    PlayerID // 0 is the server
	Global   *G
	Internal *I

	entity *entity
}

// HasInternal reports whether Internal holds the entity's true state. It is false only on a client that predicts
// another's entity, which [ByEveryone] allows. Rules that need Internal then leave the global state as it is.
func (e Entity[G, I]) HasInternal() bool { return e.entity.table.world.knowsInternal(e.entity) }

func (w *World) knowsInternal(e *entity) bool { return w.self == 0 || w.self == e.owner() }

// Teleported marks this tick's move as a jump, which clients neither interpolate nor smooth.
func (e Entity[G, I]) Teleported() {
	h := e.entity.header()
	h.Teleports = (h.Teleports + 1) % 8
}

// Destroy ends the entity. On a client that is a prediction, which the server's word undoes or confirms.
func (e Entity[G, I]) Destroy() { e.entity.table.world.now.destroy(e.entity) }

func open[G, I any](e *entity) Entity[G, I] {
	return Entity[G, I]{ID: e.id, Owner: e.owner(), Global: global[G](e), Internal: (*I)(e.root(rootInternal)), entity: e}
}

func global[G any](e *entity) *G { return (*G)(e.root(rootGlobal)) }

// header is the engine's own part of every entity's state.
type header struct {
	Owner     PlayerID
	Teleports uint8 `net:"max=7"`
}

// The header's cells in a row.
const (
	cellOwner = iota
	cellTeleports
)

// entity is an entity in one world.
type entity struct {
	// changed holds the last tick on which what Everyone knows, and what the Owner knows, changed.
	changed [2]uint32
	memo    memo

	id         EntityID
	born, died uint32 // died is 0 while it lives
	class      *class
	table      *table
	value      unsafe.Pointer // of class.layout
	rows       history.Rows   // its states as this world simulated them
	at         geom.Vec3      // as of its last rounding
	node       grid.Node
	slot       int32   // counts the world's entity objects, which are reused
	next       *entity // in the world's index
	marked     bool    // it may have changed on this tick
	dropped    bool    // it is out of the index, and soon out of its table

	views  []*view // on a server: who is sent it
	asleep int     // how many of views have nothing to send

	replica *replica // on a client
}

func (e *entity) alive() bool               { return e.died == 0 }
func (e *entity) root(i int) unsafe.Pointer { return unsafe.Add(e.value, e.class.layout.Offsets[i]) }
func (e *entity) header() *header           { return (*header)(e.value) }
func (e *entity) owner() PlayerID           { return e.header().Owner }

// rowAt returns the entity's state at the end of a tick, or nil if it did not exist then.
func (e *entity) rowAt(tick uint32) schema.Row {
	if tick < e.born || e.died != 0 && tick >= e.died {
		return nil
	}
	return e.rows.At(tick)
}

// set gives the entity the state in row.
func (e *entity) set(row schema.Row) {
	e.class.layout.Store(e.value, row)
	e.at = e.class.layout.Position(row)
	e.place()
}

// spot is an entity in a spatial index. Its slot is there so that a query need not load the entity.
type spot struct {
	entity *entity
	slot   int32
}

// place keeps the spatial index up to date.
func (e *entity) place() {
	if e.table.grid != nil && e.alive() {
		e.table.grid.Place(&e.node, e.at, spot{e, e.slot})
	}
}

// kill ends the entity's life. It stays in its table, for history's sake, until it is dropped.
func (e *entity) kill(tick uint32) {
	if e.died = tick; e.table.grid != nil {
		e.table.grid.Remove(&e.node)
	}
}

func scratchGlobal[G any](t *table) *G {
	return (*G)(unsafe.Add(t.scratch, t.layout.Offsets[rootGlobal]))
}
