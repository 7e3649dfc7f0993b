package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/history"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// replica is a client's knowledge of one entity.
type replica struct {
	entity *entity      // in the simulation
	rows   history.Rows // as the server confirmed them
	first  uint32       // the tick from which it is shown
	tick   uint32       // of its newest record
	born   uint32       // if the server said
	owned  bool         // its rows have the owner's cells
	gone   uint32       // the tick at which it was removed, or 0
	reason DespawnReason

	predicted bool
	unclaimed bool // a rollback undid its spawn, and re-simulation has not made it again
	figure    figure
}

func (r *replica) placeholder() bool { return r.entity.id >= firstLocalEntity }

// confirmedAt returns the server's row at a tick, or nil if the client knows of no such entity then.
func (r *replica) confirmedAt(tick uint32) schema.Row {
	if r.gone != 0 && r.gone <= tick {
		return nil
	}
	return r.rows.At(tick)
}

// confirmedTick returns the newest tick at which the client knows the entity's state.
func (c *Client) confirmedTick(r *replica) uint32 {
	if r.owned || r.entity.class.prediction == ByEveryone {
		return max(r.tick, c.inbox.ownTick)
	}
	return max(r.tick, c.inbox.wholeTick)
}

func (c *Client) addReplica(t *table, id EntityID, born uint32) *replica {
	r := c.spare[t.index].Get()
	*r = replica{entity: c.sim.add(t, id, born), rows: r.rows, figure: figure{pose: r.figure.pose, offset: r.figure.offset}}
	r.rows.Cut(0)
	r.entity.replica = r
	return r
}

// confirm takes the server's row for an entity.
func (c *Client) confirm(record change, row schema.Row, tick uint32) *replica {
	r := c.replicaFor(record, row, tick)
	window := c.sim.terms.Window
	switch held := c.confirmedTick(r); {
	case r.owned != record.owned: // the internal state comes or goes, from the past too
		r.rows.Cut(0)
		r.figure.jolted, r.figure.rest = true, 0
	case r.rows.Len() > 0 && held > r.tick && held < tick: // it stood still until then, so motion starts there
		_, last := r.rows.Newest()
		r.rows.Put(held, last, window)
	}
	r.rows.Put(tick, row, window)
	r.tick, r.owned, r.gone = tick, record.owned, 0
	if record.born != 0 {
		r.born = record.born
	}
	r.figure.jolted = r.figure.jolted || r.figure.starved
	if !r.predicted {
		r.follow()
	}
	return r
}

// replicaFor returns the replica that a record is for: a known one, a placeholder, or a new one.
func (c *Client) replicaFor(record change, row schema.Row, tick uint32) *replica {
	if e := c.sim.find(record.id); e != nil && e.class == record.class {
		return e.replica
	} else if e != nil {
		c.release(e.replica, LeftView)
	}
	t := c.sim.tables[record.class.index]
	r := c.findPlaceholder(t, PlayerID(row[cellOwner]), record.born, (*replica).placeholder)
	if r == nil {
		r = c.addReplica(t, record.id, 0)
	} else if c.sim.rename(r.entity, record.id); r.figure.entity != nil {
		c.stage.rename(r.figure.entity, record.id)
	}
	r.first, r.owned = tick, record.owned
	return r
}

// follow makes the simulation's entity what the server last said.
func (r *replica) follow() {
	e := r.entity
	e.born, e.died = 0, 0
	if r.gone != 0 || r.rows.Len() == 0 {
		e.kill(max(r.gone, 1))
		return
	}
	_, row := r.rows.Newest()
	e.set(row)
}

func (r *replica) remove(tick uint32, reason DespawnReason) {
	if r.gone != 0 {
		return
	}
	if r.gone, r.reason = tick, reason; !r.predicted {
		r.follow()
	}
}

// release forgets an entity, and takes it off the stage if it is still there.
func (c *Client) release(r *replica, reason DespawnReason) {
	c.stage.despawn(r, reason)
	for i := range c.omens {
		if c.omens[i].source == r {
			c.omens[i].source = nil
		}
	}
	c.sim.drop(r.entity)
	c.spare[r.entity.class.index].Put(r)
}

func (c *Client) forget(unwanted func(*replica) bool) {
	for e := range c.sim.each {
		if unwanted(e.replica) {
			c.release(e.replica, LeftView)
		}
	}
}
