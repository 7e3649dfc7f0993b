package sessioncore

import (
	"time"
	"unsafe"
)

// Stage is a match as one player is shown it. It is a [Reader] of the values on screen, which are copies: nothing
// done to them reaches the simulation. It outlives connections and hand-offs, and can serve one match after another.
type Stage struct {
	*World
	// These switches are for feeling what each technique does. They can change at any time.
	NoPrediction, NoInterpolation, NoSmoothing bool
	// OnGap, if set, runs in a frame before which something was lost that the game may want to cover up.
	OnGap func(Gap)

	client   Client
	collect  func(input unsafe.Pointer)
	visuals  []visual                                        // one a class
	handlers [][]func(source EntityID, value unsafe.Pointer) // by event type
	gap      Gap
	last     moments // of the frame before
	figures  uint64  // counts them
	arriving []*replica
	leaving  []*replica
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
	s := &Stage{World: newWorld(g), visuals: make([]visual, len(g.classes)), handlers: make([][]func(EntityID, unsafe.Pointer), len(g.events))}
	s.collect = func(p unsafe.Pointer) { g.input.layout.Store(p, g.input.layout.Zero) }
	s.now.Phase = Presentation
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
	spawn, draw      func(*figure)
	despawn          func(*figure, DespawnReason)
	authorityChanged func(*figure, PlayerID)
}

// Present sets how a stage shows a class. Call it before the stage joins a match.
func Present[G, I, S any](s *Stage, c *Class[G, I], v Visual[G, I, S]) {
	shown := func(f *figure) Shown[G, I] {
		e := open[G, I](f.entity)
		return Shown[G, I]{ID: e.ID, Owner: e.Owner, Global: *e.Global, Internal: *e.Internal, Owned: e.Owner == s.self, Predicted: e.entity.replica.predicted}
	}
	sprite := func(f *figure) S {
		sprite, _ := f.sprite.(S)
		return sprite
	}
	var untyped visual
	if v.Spawn != nil {
		untyped.spawn = func(f *figure) { f.sprite = v.Spawn(&s.now, shown(f)) }
	}
	if v.Draw != nil {
		untyped.draw = func(f *figure) { v.Draw(&s.now, shown(f), sprite(f)) }
	}
	if v.Despawn != nil {
		untyped.despawn = func(f *figure, why DespawnReason) { v.Despawn(&s.now, shown(f), sprite(f), why) }
	}
	if v.AuthorityChanged != nil {
		untyped.authorityChanged = func(f *figure, previous PlayerID) { v.AuthorityChanged(&s.now, shown(f), sprite(f), previous) }
	}
	s.visuals[lookup(s.game.classes, &c.key).index] = untyped
}

// Confirmed returns an entity's global state as the server last sent it, and the tick at which it is known to hold.
func (c *Class[G, I]) Confirmed(s *Stage, id EntityID) (state G, tick uint32, ok bool) {
	e := s.client.sim.find(id)
	if e == nil || e.class.key != &c.key || e.replica.gone != 0 || e.replica.rows.Len() == 0 {
		return state, 0, false
	}
	_, row := e.replica.rows.Newest()
	e.class.layout.Store(e.table.scratch, row)
	return *scratchGlobal[G](e.table), s.client.confirmedTick(e.replica), true
}

// present shows one frame. Every value is in place before the first callback, so each can read the whole stage.
func (s *Stage) present(elapsed time.Duration, now moments) {
	c := &s.client
	s.now.Number, s.now.DeltaTime = now.shown.tick, elapsed.Seconds()
	s.arriving, s.leaving = s.arriving[:0], s.leaving[:0]
	fade := smoothing(elapsed)
	for e := range c.sim.each {
		r := e.replica
		if !c.showing(r, now) {
			s.leaving = append(s.leaving, r)
			continue
		}
		if s.place(r, now, fade); r.figure.isNew || r.figure.owner != r.figure.entity.owner() {
			s.arriving = append(s.arriving, r)
		}
	}
	s.last = now

	if gap := s.gap; gap != (Gap{}) {
		if s.gap = (Gap{}); s.OnGap != nil {
			s.OnGap(gap)
		}
	}
	for _, r := range s.arriving {
		s.announce(&r.figure)
	}
	s.fireEvents(now.shown.tick)
	for _, r := range s.leaving {
		if s.despawn(r, r.whyGone()); c.finished(r, now) {
			c.release(r, r.whyGone())
		}
	}
	for i, t := range s.tables {
		for j := 0; s.visuals[i].draw != nil && j < len(t.entities); j++ {
			if e := t.entities[j]; e.alive() {
				s.visuals[i].draw(&e.replica.figure)
			}
		}
	}
	s.sweep()
	c.sim.sweep()
}

func (s *Stage) announce(f *figure) {
	v, isNew, previous := &s.visuals[f.entity.class.index], f.isNew, f.owner
	f.isNew, f.owner = false, f.entity.owner()
	if isNew && v.spawn != nil {
		v.spawn(f)
	} else if !isNew && v.authorityChanged != nil {
		v.authorityChanged(f, previous)
	}
}

func (s *Stage) despawn(r *replica, why DespawnReason) {
	f := &r.figure
	if f.entity == nil {
		return
	}
	if despawn := s.visuals[f.entity.class.index].despawn; despawn != nil {
		despawn(f, why)
	}
	s.drop(f.entity)
	f.entity, f.sprite = nil, nil
}

// fireEvents presents the predicted events, and the server's up to a tick.
func (s *Stage) fireEvents(tick uint32) {
	cues := &s.client.cues
	for cues.predicted.Len() > 0 {
		s.fire(cues.predicted.Pop())
	}
	for cues.confirmed.Len() > 0 && cues.confirmed.At(0).tick <= tick {
		s.fire(cues.confirmed.Pop())
	}
}

func (s *Stage) fire(c *cue) {
	value := s.eventValues[c.kind.index]
	c.kind.layout.Store(value, c.row)
	for _, handle := range s.handlers[c.kind.index] {
		handle(c.source, value)
	}
	s.client.cues.spare.Put(c)
}
