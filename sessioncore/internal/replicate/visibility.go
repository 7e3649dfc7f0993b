package replicate

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// hysteresis is how much farther out than it came an entity leaves a view, so that one at the edge does not flicker.
const hysteresis = 1.1

// Group is a set of viewers, relative to an entity's owner.
type Group uint8

// The groups that can see an entity.
const (
	Everyone Group = iota
	OwnerTeam
	OwnerOnly
	Nobody
)

// Class says who is sent the entities of one class, and how urgently.
type Class struct {
	Layout *schema.Layout
	// Group, Radius and Visible each narrow who sees an entity. Its owner always does, unless Group is Nobody.
	Group   Group
	Radius  float64                                           // or 0
	Visible func(viewer store.PlayerID, e *store.Entity) bool // or nil
	// Priority is how fast a waiting entity moves up when a snapshot cannot take all.
	Priority float64
	// PredictedByAll puts an entity in every client's own lane, and not only in its owner's.
	PredictedByAll bool
	// Chosen puts it in the own lanes of some. It may be nil. A change takes a [Replicator.Recheck].
	Chosen func(viewer store.PlayerID, e *store.Entity) bool

	related bool // who sees an entity can depend on its parent or its children
}

// dynamic reports whether an entity can enter or leave a view on any tick. If not, that takes a new owner or a new
// perspective.
func (c *Class) dynamic() bool {
	return c.Group != Nobody && (c.Radius > 0 || c.Visible != nil || c.related)
}

// sees is the one rule of who may know of an entity. shown says that the client has its ancestors in view, for a
// caller who has not cached their views.
func (r *Replicator) sees(p perspective, e *store.Entity, inView, shown bool) bool {
	if p.scope.Kind == TeamScope {
		return r.teamSees(p, e, inView, shown)
	}
	if r.classOf(e).related {
		return r.seesRelated(p, e, inView, shown)
	}
	return r.classAllows(p, e, inView)
}

func (r *Replicator) classAllows(p perspective, e *store.Entity, inView bool) bool {
	class, owner := r.classOf(e), e.Owner()
	switch {
	case class.Group == Nobody:
		return false
	case p.owns(e), p.scope.Kind == WholeScope:
		return true
	case p.scope.Kind == PublicScope:
		return class.Group == Everyone && class.Radius == 0 && class.Visible == nil
	case class.Group == OwnerOnly:
		return false
	case class.Group == OwnerTeam && !r.isTeammate(p.as, owner):
		return false
	}
	if reach := class.Radius; reach > 0 {
		if inView {
			reach *= hysteresis
		}
		apart := e.Position().Sub(p.as.position)
		if !p.as.hasPosition || apart.Dot(apart) > geom.Mul(reach, reach) {
			return false
		}
	}
	return class.Visible == nil || class.Visible(p.as.id.Player, e)
}

func (r *Replicator) isTeammate(v *Viewer, player store.PlayerID) bool {
	other := r.viewer(player)
	return !v.id.Spectator && other != nil && other.id.Team == v.id.Team
}

// WhoSees filters viewers, in place, down to those who can see an entity now. The entity may be dead.
func (r *Replicator) WhoSees(e *store.Entity, viewers []*Viewer) []*Viewer {
	r.cacheViewsOf(e)
	seeing := viewers[:0]
	for _, v := range viewers {
		p := r.updatePerspective(v)
		inView := v.conn != nil && v.conn.viewOf(e) != nil
		if r.sees(p, e, inView, inView) {
			seeing = append(seeing, v)
		}
	}
	return seeing
}

// Recheck says that an entity was spawned, destroyed, given away or chosen, so that the next snapshot asks again who sees it.
func (r *Replicator) Recheck(e *store.Entity) {
	class := r.classOf(e)
	if len(r.conns) == 0 || class.Group == Nobody {
		return
	}
	// Every scan finds out who sees a dynamic entity. It may miss only that a view needs another audience or lane.
	if !class.dynamic() || e.Alive() && (len(r.viewsOf[e.Slot()]) > 0 || class.Chosen != nil) {
		r.recheck = append(r.recheck, e)
	}
}

// updateViews opens and closes views until each connection has those that it should.
func (r *Replicator) updateViews() {
	for _, c := range r.conns {
		if c.hasViews() {
			p := r.updatePerspective(c.viewer)
			c.perspectiveChanged = p != c.perspective
			c.perspective = p
		}
	}
	for _, e := range r.recheck {
		r.cacheViewsOf(e)
		for _, c := range r.conns {
			if c.hasViews() {
				c.updateView(e)
				c.hurryRemoval(e)
			}
		}
	}
	r.recheck = r.recheck[:0]
	r.surveyAll()
	for _, c := range r.conns {
		c.mergeWoken() // a view that has just closed may open again, and its removal must then be found
		if c.survey.done {
			c.applySurvey()
		} else if c.hasViews() {
			c.scan()
		}
	}
}

// scan updates the connection's views of the dynamic classes, or of all classes if its perspective has changed.
func (c *Conn) scan() {
	r, p := c.replicator, c.perspective
	c.cacheViews(c.dynamicViews)
	if c.perspectiveChanged {
		c.cacheViews(c.staticViews)
	}
	for i := range r.classes {
		switch class := &r.classes[i]; {
		case class.Group == Nobody, !class.dynamic() && !c.perspectiveChanged:
		case class.Radius == 0, p.scope.Kind >= TeamScope:
			c.scanClass(i)
		case p.as.hasPosition:
			c.scanAround(i, p.as.position)
		}
	}
	for _, viewer := range [...]*Viewer{p.self, p.as} { // owners see their entities at any distance
		for _, e := range viewer.seat.Owned() {
			if r.classOf(e).dynamic() {
				c.updateView(e)
			}
		}
	}
	c.scanCarriers()
	for _, v := range slices.Backward(c.dynamicViews) {
		if !v.stillVisible {
			v.close(removalOf(v.entity))
		}
	}
	c.perspectiveChanged = false
	c.mergeWoken()
}

func (c *Conn) scanClass(class int) {
	for _, e := range c.replicator.entities.OfClass(class) {
		if e.Alive() {
			c.updateView(e)
		}
	}
}

// scanAround updates the views of a class's entities near a point. Most are in view and stay there. That is found out
// without loading the entities, since those cache misses would take most of a large world's time.
func (c *Conn) scanAround(class int, center geom.Vec3) {
	r := c.replicator
	cache, radius := r.viewCache, r.classes[class].Radius
	distanceDecides := r.classes[class].Visible == nil && !r.classes[class].related && !c.perspectiveChanged
	r.entities.Within(class, center, radius*hysteresis, func(found store.Ref, squared float64) {
		v := cache[found.Slot]
		inView := v != nil && v.conn == c && v.entity == found.Entity
		if inView && distanceDecides {
			v.stillVisible = true
		} else if inView || squared <= geom.Mul(radius, radius) {
			c.updateView(found.Entity)
		}
	})
}

// updateView opens, closes, replaces or keeps the connection's view of one entity.
func (c *Conn) updateView(e *store.Entity) {
	v := c.viewOf(e)
	audience := schema.AudienceOf(e.Owner() == c.viewer.id.Player)
	switch visible := e.Alive() && c.replicator.sees(c.perspective, e, v != nil, false); {
	case !visible && v != nil:
		v.close(removalOf(e))
	case !visible:
	case v == nil:
		replaced := c.cancelRemoval(e.ID())
		c.openView(e, audience, replaced)
	// None of the rows that the client has can be a base for another audience, and a view is in one lane for life.
	case v.audience != audience || c.replicator.classOf(e).Chosen != nil && v.properLane() != c.laneFor(e, audience):
		v.close(notRemoved)
		c.openView(e, audience, v)
	default:
		v.stillVisible = true
	}
}

// hurryRemoval moves a removal that is still under way to the own lane, if the player has been chosen to predict the
// entity. Otherwise they would take their stale copy for confirmed.
func (c *Conn) hurryRemoval(e *store.Entity) {
	chosen := c.replicator.classOf(e).Chosen
	if chosen == nil || !e.Alive() || c.viewOf(e) != nil || !chosen(c.viewer.id.Player, e) {
		return
	}
	c.mergeWoken()
	if replaced := c.cancelRemoval(e.ID()); replaced != nil {
		c.openView(e, replaced.audience, replaced)
		c.viewOf(e).close(leftView)
	}
}

func removalOf(e *store.Entity) removal {
	if e.Alive() {
		return leftView
	}
	return destroyed
}
