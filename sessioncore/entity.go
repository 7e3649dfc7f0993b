package sessioncore

import (
	"reflect"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// EntityID names an entity, and is the type of a reference to one. Zero is none. A match never reuses an id.
type EntityID uint32

var referenceType = reflect.TypeFor[EntityID]()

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

	world  *World
	entity *store.Entity
}

// HasInternal reports whether Internal holds the entity's true state. It is false only on a client that predicts
// another's entity, which [ByEveryone] and [ByChosen] allow. Rules that need Internal then leave the global state as it is.
func (e Entity[G, I]) HasInternal() bool { return e.world.knowsInternal(e.entity) }

func (w *World) knowsInternal(e *store.Entity) bool { return w.self == 0 || w.self == ownerOf(e) }

// Teleported marks this tick's move as a jump, which clients neither interpolate nor smooth.
func (e Entity[G, I]) Teleported() {
	lastTick, interval := e.world.now.Number-1, e.world.terms.SendInterval
	e.entity.CountTeleport(lastTick, lastTick/interval*interval)
}

// Destroy ends the entity. On a client that is a prediction, which the server undoes or confirms.
func (e Entity[G, I]) Destroy() { e.world.now.destroy(e.entity) }

// typed returns an entity as game code sees it.
func typed[G, I any](w *World, e *store.Entity) Entity[G, I] {
	return Entity[G, I]{ID: idOf(e), Owner: ownerOf(e), Global: global[G](e), Internal: (*I)(e.Root(rootInternal)), world: w, entity: e}
}

func idOf(e *store.Entity) EntityID    { return EntityID(e.ID()) }
func ownerOf(e *store.Entity) PlayerID { return PlayerID(e.Owner()) }
func global[G any](e *store.Entity) *G { return (*G)(e.Root(rootGlobal)) }

// globalIn returns the global state in a row of an entity, with the interpolated fields of pose unless that is nil.
// A slice in it is valid until the next call.
func globalIn[G any](w *World, e *store.Entity, row schema.Row, pose schema.Pose) G {
	c := w.classOf(e)
	value := w.scratch.values[c.index]
	c.layout.Store(value, row)
	e.FillCollections(value, row)
	if pose != nil {
		c.layout.StorePose(value, pose)
	}
	return *(*G)(unsafe.Add(value, c.layout.Offsets[rootGlobal]))
}
