package sessioncore

import (
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// hysteresis is how much farther out than it came an entity leaves a view, so that one at the edge does not flicker.
const hysteresis = 1.1

// outlook is where a seat looks from, and as whom: itself, or the player that it follows.
type outlook struct {
	self, as *seat
}

func (s *Server) outlookOf(viewer *seat) outlook {
	o := outlook{viewer, viewer}
	if id := viewer.player().Following; id != 0 && s.seat(id) != nil {
		o.as = s.seat(id)
	}
	e := s.find(o.as.state().Viewpoint)
	for i := 0; i < len(o.as.owned) && (e == nil || !e.alive() || !e.class.layout.HasPosition()); i++ {
		e = o.as.owned[i]
	}
	if e != nil && e.alive() && e.class.layout.HasPosition() {
		o.as.eye, o.as.hasEye = e.at, true
	}
	return o
}

// sees is the one rule of who may know of an entity. held says that it is in view already.
func (s *Server) sees(o outlook, e *entity, held bool) bool {
	c, owner := e.class, e.owner()
	switch {
	case c.group == Nobody:
		return false
	case owner == o.self.Player || owner == o.as.Player:
		return true
	case c.group == OwnerOnly:
		return false
	case c.group == OwnerTeam && (o.as.Spectator || s.seat(owner) == nil || s.seat(owner).Team != o.as.Team):
		return false
	}
	if reach := c.radius; reach > 0 {
		if held {
			reach *= hysteresis
		}
		if apart := e.at.Sub(o.as.eye); !o.as.hasEye || apart.Dot(apart) > geom.Mul(reach, reach) {
			return false
		}
	}
	return c.visible == nil || c.visible(s.World, o.as.Player, e)
}

// shift notes that e was spawned, destroyed or given away. What roams is looked for on every snapshot, so for that
// only a new owner is news.
func (s *Server) shift(e *entity) {
	if len(s.conns) > 0 && e.class.group != Nobody && (!e.class.roams() || e.alive() && len(e.views) > 0) {
		s.shifted = append(s.shifted, e)
	}
}

// updateViews opens and closes views until each connection has those that it should.
func (s *Server) updateViews() {
	for _, c := range s.conns {
		if c.watching() {
			o := s.outlookOf(c.seat)
			c.outlook, c.newOutlook = o, o != c.outlook
		}
	}
	for _, e := range s.shifted {
		e.noteViews()
		for _, c := range s.conns {
			if c.watching() {
				c.reconsider(e)
			}
		}
	}
	s.shifted = s.shifted[:0]
	for _, c := range s.conns {
		if c.watching() {
			c.look()
		}
	}
}

// look finds what roams around a connection's viewpoint, or everything if its outlook is new.
func (c *conn) look() {
	s, o := c.server, c.outlook
	c.noteRoaming()
	if c.newOutlook {
		for _, v := range c.views[0] {
			s.notes[v.slot] = v
		}
	}
	for _, t := range s.tables {
		switch {
		case t.group == Nobody, !t.roams() && !c.newOutlook:
		case t.radius == 0:
			c.reconsiderAll(t.entities)
		case o.as.hasEye:
			c.lookAround(t, o.as.eye)
		}
	}
	for _, owned := range [...][]*entity{o.self.owned, o.as.owned} {
		for _, e := range owned {
			if e.class.roams() {
				c.reconsider(e)
			}
		}
	}
	for _, v := range slices.Backward(c.views[1]) {
		if !v.seen {
			v.close(removalOf(v.entity))
		}
	}
	c.newOutlook = false
	c.mergeWoken()
}

// lookAround reconsiders the entities near a point. Most are in view and stay there, and that is found out without
// loading them, which is what a large world's time would go on.
func (c *conn) lookAround(t *table, eye geom.Vec3) {
	notes, settled := c.server.notes, t.visible == nil && !c.newOutlook
	t.spatialIndex().Within(eye, t.radius*hysteresis, func(near spot, squared float64) {
		v := notes[near.slot]
		held := v != nil && v.conn == c && v.entity == near.entity
		if held && settled {
			v.seen = true
		} else if held || squared <= geom.Mul(t.radius, t.radius) {
			c.reconsider(near.entity)
		}
	})
}

func (c *conn) reconsiderAll(entities []*entity) {
	for _, e := range entities {
		if e.alive() {
			c.reconsider(e)
		}
	}
}

func (c *conn) reconsider(e *entity) {
	v, audience := c.viewOf(e), schema.Everyone
	if e.owner() == c.seat.Player {
		audience = schema.Owner
	}
	switch visible := e.alive() && c.server.sees(c.outlook, e, v != nil); {
	case !visible && v != nil:
		v.close(removalOf(e))
	case !visible:
	case v == nil:
		c.openView(e, audience, c.cancelRemoval(e.id))
	case v.audience != audience: // none of the rows that the client has can be a base now
		v.close(notRemoved)
		c.openView(e, audience, v)
	default:
		v.seen = true
	}
}

func removalOf(e *entity) removal {
	if e.alive() {
		return leftView
	}
	return destroyed
}
