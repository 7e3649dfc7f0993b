package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
	"github.com/tickhall/tickhall/sessioncore/internal/store/history"
)

// replica is a client's knowledge of one entity.
type replica struct {
	entity *store.Entity // in the simulation
	class  *class

	confirmed   history.Rows // as the server sent them
	firstTick   uint32       // from which it is shown
	recordTick  uint32       // of its newest record
	born        uint32       // if the server said
	owned       bool         // its rows have the owner's cells
	removedTick uint32       // or 0
	reason      DespawnReason
	incoming    []incoming // one a collection, or nil

	chosen      bool // by Authority.SetPredicted, as of the last reconcile
	predicted   bool
	spawnUndone bool // by a rollback, and re-simulation has not made it again
	render      renderState
}

// replicaIndex finds the replica behind each entity of one world, by its slot.
type replicaIndex []*replica

func (x replicaIndex) of(e *store.Entity) *replica { return x[e.Slot()] }

func (x *replicaIndex) add(e *store.Entity, r *replica) {
	if int(e.Slot()) == len(*x) {
		*x = append(*x, nil)
	}
	(*x)[e.Slot()] = r
}

// findReplica returns the replica with an id, or nil.
func (c *Client) findReplica(id EntityID) *replica {
	if e := c.sim.find(id); e != nil {
		return c.replicas.of(e)
	}
	return nil
}

func (r *replica) isPlaceholder() bool { return idOf(r.entity) >= firstLocalEntity }

// newestRow returns the last row that the server sent. There must be one.
func (r *replica) newestRow() schema.Row {
	_, row := r.confirmed.Newest()
	return row
}

// confirmedAt returns the server's row at a tick, or nil if the client knows of no such entity then.
func (r *replica) confirmedAt(tick uint32) schema.Row {
	if r.removedTick != 0 && r.removedTick <= tick {
		return nil
	}
	return r.confirmed.At(tick)
}

// confirmedTick returns the newest tick at which the client knows the entity's state.
func (c *Client) confirmedTick(r *replica) uint32 {
	if r.owned || r.chosen || r.class.prediction == ByEveryone {
		return max(r.recordTick, c.inbox.ownTick)
	}
	return max(r.recordTick, c.inbox.wholeTick)
}

func (c *Client) addReplica(class *class, id EntityID, born uint32) *replica {
	e := c.sim.entities.Add(class.index, store.ID(id), born)
	r := c.replicaPools[class.index].Get()
	*r = replica{entity: e, class: class, confirmed: r.confirmed, render: renderState{pose: r.render.pose, offset: r.render.offset, placement: r.render.placement}}
	r.confirmed.Cut(0)
	c.replicas.add(e, r)
	return r
}

// confirm takes the server's row for an entity.
func (c *Client) confirm(record change, row schema.Row, tick uint32) *replica {
	r := c.replicaFor(record, row, tick)
	window := c.sim.terms.Window
	switch knownUntil := c.confirmedTick(r); {
	case r.owned != record.owned: // the earlier rows have another set of cells
		r.confirmed.Cut(0)
		r.render.invalidate()
	case r.confirmed.Len() > 0 && knownUntil > r.recordTick && knownUntil < tick:
		// It stood still until then, so interpolation must start there.
		r.confirmed.Put(knownUntil, r.newestRow(), window)
	}
	r.confirmed.Put(tick, row, window)
	r.recordTick, r.owned, r.removedTick = tick, record.owned, 0
	if record.born != 0 {
		r.born = record.born
	}
	if r.render.extrapolating {
		r.render.corrected = true
	}
	if !r.predicted {
		r.applyConfirmed()
	}
	return r
}

// replicaFor returns the replica that a record is for: a known one, a placeholder, or a new one.
func (c *Client) replicaFor(record change, row schema.Row, tick uint32) *replica {
	r := c.findReplica(record.id)
	if r != nil && r.class == record.class {
		return r
	}
	if r != nil {
		c.release(r, LeftView)
	}
	r = c.findPlaceholder(record.class, PlayerID(store.OwnerIn(row)), record.born, (*replica).isPlaceholder)
	if r == nil {
		r = c.addReplica(record.class, record.id, 0)
	} else {
		c.rename(r, record.id)
	}
	r.firstTick, r.owned = tick, record.owned
	return r
}

// rename gives a placeholder the id of the server's entity.
func (c *Client) rename(r *replica, id EntityID) {
	c.replaceReferences(idOf(r.entity), id)
	c.sim.entities.Rename(r.entity, store.ID(id))
	if r.render.entity != nil {
		c.stage.entities.Rename(r.render.entity, store.ID(id))
	}
}

// applyConfirmed makes the simulation's entity what the server last said.
func (r *replica) applyConfirmed() {
	r.entity.Revive(0)
	if r.removedTick != 0 || r.confirmed.Len() == 0 {
		r.entity.Kill(max(r.removedTick, 1))
		return
	}
	r.entity.Set(r.newestRow())
}

func (r *replica) remove(tick uint32, reason DespawnReason) {
	if r.removedTick != 0 {
		return
	}
	r.removedTick, r.reason = tick, reason
	if !r.predicted {
		r.applyConfirmed()
	}
}

// release forgets an entity, and takes it off the stage if it is still there.
func (c *Client) release(r *replica, reason DespawnReason) {
	c.stage.despawn(r, reason)
	for i := range c.predictedEvents {
		if c.predictedEvents[i].source == r {
			c.predictedEvents[i].source, c.predictedEvents[i].lastID = nil, idOf(r.entity)
		}
	}
	c.sim.entities.Drop(r.entity)
	c.replicaPools[r.class.index].Put(r)
}

func (c *Client) releaseAll(unwanted func(*replica) bool) {
	for e := range c.sim.entities.All {
		if r := c.replicas.of(e); unwanted(r) {
			c.release(r, LeftView)
		}
	}
}
