package sessioncore

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/grid"
	"github.com/tickhall/tickhall/sessioncore/internal/history"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// World is a match's entities, as the server has them, as a client predicts them, or as a [Stage] shows them.
// It is read through the methods of each [Class].
type World struct {
	game   *Game
	terms  *corev1.Terms // nil until a client has joined
	assets []any
	self   PlayerID // 0 on a server
	now    Tick

	tables []*table  // one a class
	index  []*entity // chains of entities by id; its length is a power of two
	count  int
	marked []*entity
	notes  []*view   // by slot: a view of that entity, for viewOf
	found  []*entity // a stack of the results of queries in progress

	row         schema.Row       // scratch
	eventValues []unsafe.Pointer // scratch, one an event type
	audit       *audit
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
	if e := w.find(id); e != nil && e.alive() {
		return e.owner(), true
	}
	return 0, false
}

// table holds the entities of one class, by ascending id.
type table struct {
	*class
	world    *World
	entities []*entity
	dropped  int
	grid     *grid.Grid[spot] // built when first asked
	spare    fifo.Pool[entity]
	shelf    history.Shelf
	scratch  unsafe.Pointer // a value for rows that no entity holds
	pose     schema.Pose
}

func newWorld(g *Game) *World {
	w := &World{game: g, index: make([]*entity, 64)}
	w.now.World = w
	widest := 0
	for _, c := range g.classes {
		w.tables = append(w.tables, &table{class: c, world: w, scratch: c.layout.New(), pose: make(schema.Pose, c.layout.PoseLen)})
		widest = max(widest, len(c.layout.Cells))
	}
	for _, e := range g.events {
		w.eventValues = append(w.eventValues, e.layout.New())
		widest = max(widest, len(e.layout.Cells))
	}
	w.row = make(schema.Row, widest)
	return w
}

// agree sets what holds for the whole match.
func (w *World) agree(terms *corev1.Terms, assets []any) {
	w.terms, w.assets = terms, assets
	w.now.DeltaTime = 1 / float64(terms.TickRate)
}

// find returns the entity with an id, alive or not.
func (w *World) find(id EntityID) *entity {
	e := *w.chain(id)
	for e != nil && e.id != id {
		e = e.next
	}
	return e
}

func (w *World) chain(id EntityID) **entity { return &w.index[int(id+id>>20*37)&(len(w.index)-1)] }

// add returns a new entity in the zero state, with no rows.
func (w *World) add(t *table, id EntityID, born uint32) *entity {
	e := t.spare.Get()
	if e.value == nil {
		e.value, e.slot = t.layout.New(), int32(len(w.notes))
		w.notes = append(w.notes, nil)
		if w.now.server != nil { // a client's rows have no fixed window
			e.rows.Shelf = &t.shelf
		}
	}
	*e = entity{class: t.class, table: t, born: born, value: e.value, slot: e.slot, rows: e.rows, views: e.views, memo: memo{bits: e.memo.bits}}
	e.rows.Cut(0)
	t.layout.Store(e.value, t.layout.Zero)
	w.link(e, id)
	return e
}

func (w *World) link(e *entity, id EntityID) {
	if w.count++; w.count > len(w.index) {
		old := w.index
		w.index = make([]*entity, 2*len(old))
		for _, moved := range old {
			for moved != nil {
				next := moved.next
				moved.next, *w.chain(moved.id) = *w.chain(moved.id), moved
				moved = next
			}
		}
	}
	e.id = id
	e.next, *w.chain(id) = *w.chain(id), e
	e.table.entities = insertByID(e.table.entities, e)
}

func (w *World) unlink(e *entity) {
	at := w.chain(e.id)
	for *at != e {
		at = &(*at).next
	}
	*at = e.next
	w.count--
}

func (w *World) rename(e *entity, id EntityID) {
	w.unlink(e)
	e.table.entities = remove(e.table.entities, e)
	w.link(e, id)
}

// drop forgets an entity. It is safe during an iteration, as the table shrinks only in sweep.
func (w *World) drop(e *entity) {
	e.kill(max(e.died, 1))
	w.unlink(e)
	e.dropped = true
	e.table.dropped++
}

// sweep reuses dropped entities, once there are enough of them to pay for the pass.
func (w *World) sweep() {
	for _, t := range w.tables {
		if t.dropped == 0 || t.dropped*8 < len(t.entities) {
			continue
		}
		t.dropped = 0
		t.entities = slices.DeleteFunc(t.entities, func(e *entity) bool {
			if e.dropped {
				t.spare.Put(e)
			}
			return e.dropped
		})
	}
}

// each yields every entity that is not dropped, class by class and by ascending id.
func (w *World) each(yield func(*entity) bool) {
	for _, t := range w.tables {
		for _, e := range t.entities {
			if !e.dropped && !yield(e) {
				return
			}
		}
	}
}

// near pushes the entities around a point onto w.found, by ascending id, and returns them.
func (w *World) near(t *table, center geom.Vec3, radius float64) []*entity {
	outer := len(w.found)
	t.spatialIndex().Within(center, radius, func(s spot, _ float64) { w.found = append(w.found, s.entity) })
	slices.SortFunc(w.found[outer:], compareIDs)
	return w.found[outer:]
}

func (t *table) spatialIndex() *grid.Grid[spot] {
	if t.grid != nil {
		return t.grid
	}
	if !t.layout.HasPosition() {
		panic("sessioncore: class " + t.name + ` has no position: name a global vector Position, or tag one net:"position"`)
	}
	t.grid = grid.New[spot](cmp.Or(t.radius*0.75, 8))
	for _, e := range t.entities {
		e.place()
	}
	return t.grid
}

func compareIDs(a, b *entity) int { return cmp.Compare(a.id, b.id) }

func insertByID(entities []*entity, e *entity) []*entity {
	if n := len(entities); n == 0 || entities[n-1].id < e.id {
		return append(entities, e)
	}
	i, _ := slices.BinarySearchFunc(entities, e, compareIDs)
	return slices.Insert(entities, i, e)
}

func remove[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
