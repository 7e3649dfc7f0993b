package replicate

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// In most large matches distance alone decides who sees what. Finding out which views that opens and closes runs no
// game code and changes nothing that is shared, so workers can do it.

// survey is what a worker has found for one connection.
type survey struct {
	done     bool
	entering []*store.Entity
	leaving  []*view
}

// distanceDecides reports whether nothing else takes an entity into or out of a view, short of a new owner or perspective.
func distanceDecides(classes []Class) bool {
	return slices.ContainsFunc(classes, func(c Class) bool { return c.dynamic() }) &&
		!slices.ContainsFunc(classes, func(c Class) bool { return c.dynamic() && (c.Visible != nil || c.related) })
}

func (r *Replicator) surveyAll() {
	if !distanceDecides(r.classes) {
		return
	}
	for i := range r.classes {
		if r.classes[i].dynamic() {
			r.entities.Within(i, geom.Vec3{}, 0, func(store.Ref, float64) {}) // the first query builds the index
		}
	}
	r.share(len(r.conns), (*worker).surveyConns)
}

func (w *worker) surveyConns(from, to int) {
	r := w.replicator
	w.views = slices.Grow(w.views[:0], len(r.states))[:len(r.states)]
	for _, c := range r.conns[from:to] {
		c.survey.done = c.hasViews() && !c.perspectiveChanged && c.perspective.scope.Kind < TeamScope
		if c.survey.done {
			w.survey(c)
		}
	}
}

// survey finds that most entities stay in view without loading them, since those cache misses would take most of a
// large world's time.
func (w *worker) survey(c *Conn) {
	r, p, found := w.replicator, c.perspective, &c.survey
	found.entering, found.leaving = found.entering[:0], found.leaving[:0]
	w.surveys++
	for i, v := range c.dynamicViews {
		w.views[v.slot] = placeInView{w.surveys, int32(i)}
	}
	w.kept = slices.Grow(w.kept[:0], len(c.dynamicViews))[:len(c.dynamicViews)]
	clear(w.kept)
	note := func(e store.Ref, mayEnter bool) {
		if place := w.views[e.Slot]; place.survey == w.surveys {
			w.kept[place.index] = true
		} else if mayEnter {
			found.entering = append(found.entering, e.Entity)
		}
	}
	for i := range r.classes {
		if radius := r.classes[i].Radius; r.classes[i].dynamic() && p.as.hasPosition {
			r.entities.Within(i, p.as.position, radius*hysteresis, func(e store.Ref, squared float64) { note(e, squared <= geom.Mul(radius, radius)) })
		}
	}
	for _, viewer := range [...]*Viewer{p.self, p.as} { // owners see their entities at any distance
		for _, e := range viewer.seat.Owned() {
			if e.Alive() && r.classOf(e).dynamic() {
				note(store.Ref{Entity: e, Slot: e.Slot()}, true)
			}
		}
	}
	for i, kept := range w.kept {
		if !kept {
			found.leaving = append(found.leaving, c.dynamicViews[i])
		}
	}
}

// placeInView says where in a connection's dynamicViews an entity's view is, if it is of the survey in progress.
type placeInView struct {
	survey uint32
	index  int32
}

// applySurvey is scan for a connection that has been surveyed.
func (c *Conn) applySurvey() {
	for _, v := range c.survey.leaving {
		v.close(removalOf(v.entity))
	}
	for _, e := range c.survey.entering {
		c.updateView(e)
	}
	c.survey.done = false
	c.mergeWoken()
}
