package sessioncore

import (
	"errors"
	"iter"
	"reflect"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Class is a kind of entity. G is its global state, which all who see an entity get, and I is its internal
// state, which only the server and the entity's owner have.
//
// Reads return copies and cost nothing later. A slice in such a copy still points into the entity: only read it.
type Class[G, I any] struct{ key }

// NewClass returns the handle of a class. G and I are structs, and may be empty.
func NewClass[G, I any](name string) *Class[G, I] { return &Class[G, I]{key{name}} }

// Name returns the name that the class was declared with.
func (c *Class[G, I]) Name() string { return c.name }

// Behavior is what the entities of a class do, and who is sent them. The zero Behavior is an entity that
// does nothing by itself, and that everybody sees.
type Behavior[G, I any] struct {
	// VisibleTo, Radius and Visible each narrow who is sent an entity. Its owner always is, unless VisibleTo
	// is [Nobody].
	VisibleTo Group
	// Radius, if set, is how near a player's viewpoint an entity must come. It leaves their view again 10%
	// farther out.
	Radius float64
	// Visible is the game's own rule. It is asked for each viewer on each snapshot, about every entity within
	// Radius, and only reads.
	Visible func(w *World, viewer PlayerID, id EntityID, global G) bool
	// Priority is how fast a waiting entity moves up when a client's budget cannot take all. The default is 1.
	Priority float64
	// PredictedBy says which clients run Tick for an entity. The others interpolate it.
	PredictedBy Prediction

	// Spawn runs as an entity is created: on the server, and for a placeholder on the client that predicts it.
	Spawn func(t *Tick, e Entity[G, I])
	// Tick runs on the server, in prediction and in re-simulation. Without it, an idle entity costs nothing.
	Tick func(t *Tick, e Entity[G, I])
	// Despawn runs as an entity is destroyed, on the server or in prediction.
	Despawn func(t *Tick, e Entity[G, I])
	// AuthorityChanged runs on the server when an entity has a new owner. Clients have [Visual.AuthorityChanged].
	AuthorityChanged func(server *Authority, e Entity[G, I], previous PlayerID)
}

// Group is a set of players, relative to an entity's owner.
type Group uint8

// The groups that can see an entity.
const (
	Everyone Group = iota
	OwnerTeam
	OwnerOnly
	Nobody
)

func (g Group) String() string {
	return nameOf(g, "everyone", "its owner's team", "its owner", "nobody")
}

// Prediction says which clients predict an entity.
type Prediction uint8

const (
	// ByOwner is for what one player steers.
	ByOwner Prediction = iota
	// ByEveryone is for what players push around together, and for those who push it. Each such entity
	// carries its owner's applied input, which [Input.Of] repeats on other clients, but not its internal state:
	// see [Entity.HasInternal].
	ByEveryone
	// ByNobody has even the owner interpolate.
	ByNobody
	// ByChosen is the owner, and each player whom [Authority.SetPredicted] chooses for one entity. Those have neither
	// its internal state nor its owner's input.
	ByChosen
)

func (p Prediction) String() string {
	return nameOf(p, "its owner", "everyone", "nobody", "its owner and chosen players")
}

// With gives the class its behaviour, for [Rules.Parts].
func (c *Class[G, I]) With(b Behavior[G, I]) Part {
	adapt := func(callback func(*Tick, Entity[G, I])) func(*Tick, *store.Entity) {
		if callback == nil {
			return nil
		}
		return func(t *Tick, e *store.Entity) { callback(t, typed[G, I](t.World, e)) }
	}
	return partFunc(func(g *Game) error {
		compiled := &class{
			key: &c.key, index: len(g.classes), global: reflect.TypeFor[G](), internal: reflect.TypeFor[I](),
			group: b.VisibleTo, radius: b.Radius, priority: b.Priority, prediction: b.PredictedBy,
			spawn: adapt(b.Spawn), tick: adapt(b.Tick), despawn: adapt(b.Despawn),
		}
		if b.Visible != nil {
			compiled.visibleIn = func(w *World) func(store.PlayerID, *store.Entity) bool {
				return func(viewer store.PlayerID, e *store.Entity) bool {
					return b.Visible(w, PlayerID(viewer), idOf(e), *global[G](e))
				}
			}
		}
		if b.AuthorityChanged != nil {
			compiled.authorityChanged = func(a *Authority, e *store.Entity, previous PlayerID) {
				b.AuthorityChanged(a, typed[G, I](a.World, e), previous)
			}
		}
		g.classes = append(g.classes, compiled)
		return g.claim("class", c.name)
	})
}

func (c *Class[G, I]) declare(g *Game) error { return c.With(Behavior[G, I]{}).declare(g) }

// Spawn creates an entity. An owner of 0, or one without a seat, is the server. It panics, which ends the match,
// if the match is at its limit of entities: see docs/limits.md.
func (c *Class[G, I]) Spawn(server *Authority, owner PlayerID, global G, internal I) Entity[G, I] {
	e, _ := c.SpawnPredicted(server, owner, global, internal)
	return e
}

// SpawnPredicted creates an entity from code that clients run too. On a client that predicts the entity, it
// makes a placeholder, which becomes the server's entity when that arrives, and vanishes if none does. Its id
// changes then. On any other client it returns false.
func (c *Class[G, I]) SpawnPredicted(w Writer, owner PlayerID, global G, internal I) (Entity[G, I], bool) {
	t := w.tick()
	e := t.create(c.compiled(t.World), owner)
	if e == nil {
		return Entity[G, I]{}, false
	}
	spawned := typed[G, I](t.World, e)
	*spawned.Global, *spawned.Internal = global, internal
	t.finishSpawn(e)
	return spawned, true
}

// Get returns an entity's global state. It returns false if the entity is of another class, is destroyed, or is
// not in this client's view. In a client's simulation, what it does not predict is as the server last sent it.
func (c *Class[G, I]) Get(r Reader, id EntityID) (state G, ok bool) {
	if e := c.find(r, id); e != nil {
		return *global[G](e), true
	}
	return state, false
}

// Internal returns an entity's internal state. A client has that only for the entities that it owns.
func (c *Class[G, I]) Internal(r Reader, id EntityID) (state I, ok bool) {
	if e := c.find(r, id); e != nil && r.world().knowsInternal(e) {
		return *(*I)(e.Root(rootInternal)), true
	}
	return state, false
}

// Edit returns an entity for changing during this tick. On a client it returns false for an entity that is not
// predicted there, so the same code serves both sides.
func (c *Class[G, I]) Edit(w Writer, id EntityID) (Entity[G, I], bool) {
	t := w.tick()
	e := c.find(t.World, id)
	if e == nil || !t.simulates(e) {
		return Entity[G, I]{}, false
	}
	t.entities.Mark(e)
	return typed[G, I](t.World, e), true
}

// All yields the entities by ascending id.
func (c *Class[G, I]) All(r Reader) iter.Seq2[EntityID, G] {
	return func(yield func(EntityID, G) bool) { yieldLive(c.entitiesIn(r.world()), yield) }
}

// OwnedBy returns the player's entity with the lowest id.
func (c *Class[G, I]) OwnedBy(r Reader, player PlayerID) (id EntityID, state G, ok bool) {
	w := r.world()
	candidates := c.entitiesIn(w)
	if s := w.now.server; s != nil && s.seat(player) != nil {
		candidates = s.seat(player).owned
	}
	for _, e := range candidates {
		if e.Alive() && ownerOf(e) == player && w.classOf(e).key == &c.key {
			return idOf(e), *global[G](e), true
		}
	}
	return 0, state, false
}

// Near yields, by ascending id, the entities that were within radius of a point in the world when this tick began. It
// costs as much as there are entities nearby. For a Vec2 position p, the center is p.AtHeight(0).
func (c *Class[G, I]) Near(r Reader, center geom.Vec3, radius float64) iter.Seq2[EntityID, G] {
	return func(yield func(EntityID, G) bool) { c.near(r.world(), center, radius, yield) }
}

func (c *Class[G, I]) near(w *World, center geom.Vec3, radius float64, yield func(EntityID, G) bool) {
	w.entities.Near(c.compiled(w).index, center, radius, func(e *store.Entity) bool { return yield(idOf(e), *global[G](e)) })
}

func yieldLive[G any](entities []*store.Entity, yield func(EntityID, G) bool) {
	for _, e := range entities {
		if e.Alive() && !yield(idOf(e), *global[G](e)) {
			return
		}
	}
}

func (c *Class[G, I]) find(r Reader, id EntityID) *store.Entity {
	w := r.world()
	if e := w.find(id); e != nil && e.Alive() && w.classOf(e).key == &c.key {
		return e
	}
	return nil
}

func (c *Class[G, I]) compiled(w *World) *class { return lookup(w.game.classes, &c.key) }

func (c *Class[G, I]) entitiesIn(w *World) []*store.Entity {
	return w.entities.OfClass(c.compiled(w).index)
}

// class is a compiled [Class].
type class struct {
	*key
	index            int
	global, internal reflect.Type
	layout           *schema.Layout

	group      Group
	radius     float64
	visibleIn  func(*World) func(store.PlayerID, *store.Entity) bool // binds Behavior.Visible to a world, or is nil
	priority   float64
	prediction Prediction

	spawn, tick, despawn func(*Tick, *store.Entity)
	authorityChanged     func(*Authority, *store.Entity, PlayerID)
	// state marks the class behind a [MatchState] or a [PlayerState].
	state bool
}

// The roots of an entity's value.
const (
	rootHeader = iota
	rootGlobal
	rootInternal
	rootInput // only in a class that everyone predicts
)

func (c *class) compile(input *inputType) (err error) {
	roots := []schema.Root{
		rootHeader:   store.HeaderRoot,
		rootGlobal:   {Type: c.global, Reference: referenceType},
		rootInternal: {Name: "internal", Type: c.internal, Audience: schema.Owner, Reference: referenceType},
	}
	if c.prediction == ByEveryone {
		roots = append(roots, schema.Root{Name: "input", Type: input.typ})
	}
	if c.priority == 0 {
		c.priority = 1
	}
	c.layout, err = schema.Compile(roots...)
	switch {
	case err != nil:
		return err
	case c.group > Nobody || c.prediction > ByChosen || !(c.radius >= 0 && c.priority > 0):
		return errors.New("VisibleTo and PredictedBy take their named values, and Radius and Priority cannot be negative")
	case c.radius > 0 && !c.layout.HasPosition():
		return errors.New(`a Radius needs a position: name a global vector Position, or tag one net:"position"`)
	case c.group == Nobody:
		return nil
	}
	return fitsDatagram(c.layout.CellsFor(schema.Owner))
}

// predictedBy leaves out the players who are chosen for one entity.
func (c *class) predictedBy(player, owner PlayerID) bool {
	return c.prediction == ByEveryone || c.prediction != ByNobody && owner == player
}
