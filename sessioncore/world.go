package sessioncore

import (
	"slices"
	"time"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// World is a match's entities, as the server has them, as a client predicts them, or as a [Stage] shows them.
// It is read through the methods of each [Class].
type World struct {
	game   *Game
	terms  *corev1.Terms // nil until a client has joined
	assets []any
	self   PlayerID // 0 on a server
	now    Tick

	entities *store.Store
	scratch  scratch
}

// scratch is memory that a world reuses within one call.
type scratch struct {
	row         schema.Row       // as wide as any class or event
	values      []unsafe.Pointer // one a class, for rows that no entity holds
	poses       []schema.Pose    // one a class
	eventValues []unsafe.Pointer // one an event type
}

// Reader is anything that has a world to read: a [*World], [*Tick], [*Authority] or [*Stage].
type Reader interface{ world() *World }

func (w *World) world() *World { return w }

// Setting returns one of the match's settings, or "". Every player can read them.
func (w *World) Setting(name string) string { return w.terms.GetSettings()[name] }

// TickRate returns the number of ticks in a second.
func (w *World) TickRate() int { return int(w.terms.GetTickRate()) }

// Owner returns an entity's owner, which is 0 for the server. It returns false if there is no such entity here.
func (w *World) Owner(id EntityID) (PlayerID, bool) {
	if e := w.find(id); e != nil && e.Alive() {
		return ownerOf(e), true
	}
	return 0, false
}

// newWorld returns an empty world. Only a server's history has a fixed window: see [store.New].
func newWorld(g *Game, fixedWindow bool) *World {
	w := &World{game: g}
	w.now.World = w
	var classes []store.Class
	widest := 0
	for _, c := range g.classes {
		classes = append(classes, store.Class{Name: c.name, Layout: c.layout, QueryRadius: c.radius})
		w.scratch.values = append(w.scratch.values, c.layout.New())
		w.scratch.poses = append(w.scratch.poses, make(schema.Pose, c.layout.PoseLen))
		widest = max(widest, len(c.layout.Cells))
	}
	for _, e := range g.events {
		w.scratch.eventValues = append(w.scratch.eventValues, e.layout.New())
		widest = max(widest, len(e.layout.Cells))
	}
	w.scratch.row = make(schema.Row, widest)
	w.entities = store.New(classes, fixedWindow)
	return w
}

// setTerms sets what holds for the whole match.
func (w *World) setTerms(terms *corev1.Terms, assets []any) {
	w.terms, w.assets = terms, assets
	w.now.DeltaTime = 1 / float64(terms.TickRate)
}

// find returns the entity with an id, alive or dead, or nil.
func (w *World) find(id EntityID) *store.Entity { return w.entities.Find(store.ID(id)) }

func (w *World) classOf(e *store.Entity) *class { return w.game.classes[e.Class()] }

func (w *World) ticksIn(d time.Duration) uint32 { return clock.TicksIn(d, w.terms.TickRate) }

func remove[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
