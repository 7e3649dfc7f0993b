package replicate

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// A client cannot place a child without its ancestors. So a child is hidden whenever its parent is, and a player who
// owns a child is sent its ancestors, whatever their classes say.

// findRelated marks the classes to which that can make a difference. The others stay as cheap as in any game.
func findRelated(classes []Class) {
	hides := func(c Class) bool {
		return c.Layout.HasPosition() && c.Group != Nobody && (c.Group != Everyone || c.dynamic())
	}
	if !slices.ContainsFunc(classes, hides) {
		return
	}
	for i, c := range classes {
		classes[i].related = hides(c) || c.Layout.HasParent() && c.Group != Nobody
	}
}

func (r *Replicator) findCarriers(v *Viewer) {
	v.carriers = v.carriers[:0]
	for _, e := range v.seat.Owned() {
		if r.classOf(e).Group == Nobody {
			continue
		}
		for ancestor := range r.entities.Ancestors(e) {
			if !slices.Contains(v.carriers, ancestor) {
				v.carriers = append(v.carriers, ancestor)
			}
		}
	}
}

func (r *Replicator) seesRelated(p perspective, e *store.Entity, inView, shown bool) bool {
	for range store.MaxDepth + 1 {
		if p.owns(e) || slices.Contains(p.self.carriers, e) || slices.Contains(p.as.carriers, e) {
			return true
		}
		if !r.classAllows(p, e, inView) {
			return false
		}
		e = r.entities.Parent(e)
		if e == nil {
			break
		}
		inView = shown || p.self.conn != nil && p.self.conn.viewOf(e) != nil
	}
	return true
}

// scanCarriers updates the views of what carries the player's entities, at any distance.
func (c *Conn) scanCarriers() {
	for _, viewer := range [...]*Viewer{c.perspective.self, c.perspective.as} {
		for _, e := range viewer.carriers {
			if c.replicator.classOf(e).dynamic() {
				c.updateView(e)
			}
		}
	}
}
