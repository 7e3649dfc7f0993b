package sessioncore

import (
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Stage is a match as one player is shown it. It is a [Reader] of the values on screen, which are copies: nothing
// done to them reaches the simulation. It outlives connections and hand-offs, and can serve one match after another.
type Stage struct {
	*World
	// These switches are for feeling what each technique does. They can change at any time.
	NoPrediction, NoInterpolation, NoSmoothing bool
	// OnGap, if set, runs in a frame before which something was lost that the game may want to cover up.
	OnGap func(Gap)

	client    Client
	collect   func(input unsafe.Pointer)
	visuals   []visual                                        // one a class
	handlers  [][]func(source EntityID, value unsafe.Pointer) // by event type
	gap       Gap
	replicas  replicaIndex // of the entities that are shown
	lastFrame frameTimes
	frames    uint64
	serials   uint64 // counts the entities that have been shown

	// Scratch for one frame.
	arriving []*replica // new, or with a new owner
	leaving  []*replica
	heldRows schema.Row
}

// Gap is a break in what a player has been shown.
type Gap struct {
	// MissedEvents counts events that the player was away too long to get.
	MissedEvents int
	// Rewound says that the match was recovered from a checkpoint, so its last moments never happened.
	Rewound bool
}

// NewStage returns an empty stage for a game.
func NewStage(g *Game) *Stage {
	s := &Stage{World: newWorld(g, false), visuals: make([]visual, len(g.classes)), handlers: make([][]func(EntityID, unsafe.Pointer), len(g.events))}
	s.collect = func(p unsafe.Pointer) { g.input.layout.Store(p, g.input.layout.Zero) }
	s.now.Phase, s.now.stage = Presentation, s
	s.client.init(s)
	return s
}

// Game returns the game that the stage is for.
func (s *Stage) Game() *Game { return s.game }

// Self returns the player whose stage this is, or 0 before they have joined.
func (s *Stage) Self() PlayerID { return s.self }

// Shown is an entity as it is on screen.
type Shown[G, I any] struct {
	// ID changes once for a predicted spawn, when the server confirms it.
	ID     EntityID
	Owner  PlayerID
	Global G
	// Internal is the zero I unless Owned.
	Internal I
	// Owned says that this player owns it. Predicted says that it is shown ahead of the server, and not behind.
	Owned, Predicted bool
}

// Visual is how a class is shown. S is the game's own object for an entity, such as a sprite. Any of the callbacks
// may be nil.
type Visual[G, I, S any] struct {
	// Spawn runs when an entity is created or comes into view.
	Spawn func(t *Tick, e Shown[G, I]) S
	// Draw runs on every frame, with blended values.
	Draw func(t *Tick, e Shown[G, I], sprite S)
	// Despawn runs when an entity is no longer shown.
	Despawn func(t *Tick, e Shown[G, I], sprite S, why DespawnReason)
	// AuthorityChanged runs when an entity has a new owner.
	AuthorityChanged func(t *Tick, e Shown[G, I], sprite S, previous PlayerID)
}

// DespawnReason says why an entity is no longer shown.
type DespawnReason uint8

const (
	// Destroyed is the end of the entity.
	Destroyed DespawnReason = iota
	// LeftView is an entity that may still exist, and come back.
	LeftView
	// Refused is a predicted spawn that the server did not make.
	Refused
)

func (r DespawnReason) String() string { return nameOf(r, "destroyed", "left view", "refused") }

// visual is a [Visual] without its types.
type visual struct {
	spawn, draw      func(*renderState)
	despawn          func(*renderState, DespawnReason)
	authorityChanged func(*renderState, PlayerID)
}

// Present sets how a stage shows a class. Call it before the stage joins a match.
func Present[G, I, S any](s *Stage, c *Class[G, I], v Visual[G, I, S]) {
	shown := func(r *renderState) Shown[G, I] {
		e := typed[G, I](s.World, r.entity)
		return Shown[G, I]{ID: e.ID, Owner: e.Owner, Global: *e.Global, Internal: *e.Internal, Owned: e.Owner == s.self, Predicted: s.replicas.of(r.entity).predicted}
	}
	sprite := func(r *renderState) S {
		sprite, _ := r.sprite.(S)
		return sprite
	}
	var untyped visual
	if v.Spawn != nil {
		untyped.spawn = func(r *renderState) { r.sprite = v.Spawn(&s.now, shown(r)) }
	}
	if v.Draw != nil {
		untyped.draw = func(r *renderState) { v.Draw(&s.now, shown(r), sprite(r)) }
	}
	if v.Despawn != nil {
		untyped.despawn = func(r *renderState, why DespawnReason) { v.Despawn(&s.now, shown(r), sprite(r), why) }
	}
	if v.AuthorityChanged != nil {
		untyped.authorityChanged = func(r *renderState, previous PlayerID) { v.AuthorityChanged(&s.now, shown(r), sprite(r), previous) }
	}
	s.visuals[c.compiled(s.World).index] = untyped
}

// Confirmed returns an entity's global state as the server last sent it, and the tick at which it is known to hold.
func (c *Class[G, I]) Confirmed(s *Stage, id EntityID) (state G, tick uint32, ok bool) {
	r := s.client.findReplica(id)
	if r == nil || r.class.key != &c.key || r.removedTick != 0 || r.confirmed.Len() == 0 {
		return state, 0, false
	}
	return globalIn[G](s.client.sim, r.entity, r.newestRow(), nil), s.client.confirmedTick(r), true
}
