package sessioncore

import (
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// A predicted spawn or event happens again in each re-simulation, and once more when the server's arrives, perhaps a
// few ticks off if an input was late. Each repeat is paired with the earlier one: that of the same tick, or else the
// oldest within pairingWindow.
const pairingWindow = 250 * time.Millisecond

// pairing is a search for the prediction that a repeat stands for, among candidates that come oldest first.
type pairing struct {
	tick, window uint32
	found, exact bool
}

func (c *Client) newPairing(tick uint32) pairing {
	return pairing{tick: tick, window: c.sim.ticksIn(pairingWindow)}
}

// offer considers a candidate of some tick, and reports whether it is the best so far.
func (p *pairing) offer(tick uint32) (best bool) {
	if p.exact || p.found && tick != p.tick || max(tick, p.tick)-min(tick, p.tick) > p.window {
		return false
	}
	p.found, p.exact = true, tick == p.tick
	return true
}

// findPlaceholder returns the eligible replica that a spawn is paired with, or nil.
func (c *Client) findPlaceholder(class *class, owner PlayerID, born uint32, eligible func(*replica) bool) (found *replica) {
	if born == 0 || !c.predicts(class, owner) {
		return nil
	}
	search := c.newPairing(born)
	for _, e := range c.sim.entities.OfClass(class.index) {
		r := c.replicas.of(e)
		if e.Dropped() || !eligible(r) || ownerOf(e) != owner {
			continue
		}
		best := search.offer(e.Born())
		if best {
			found = r
		}
	}
	return found
}

// placeholder returns the entity for a predicted spawn, or nil if this client does not predict it.
func (c *Client) placeholder(class *class, owner PlayerID) *store.Entity {
	if !c.predicts(class, owner) {
		return nil
	}
	tick := c.sim.now.Number
	r := c.findPlaceholder(class, owner, tick, func(r *replica) bool { return r.spawnUndone })
	if r == nil {
		c.placeholders++
		r = c.addReplica(class, firstLocalEntity|c.placeholders, tick)
	}
	r.predicted, r.spawnUndone = true, false
	e := r.entity
	e.Revive(tick)
	e.Zero()
	e.SetOwner(store.PlayerID(owner))
	return e
}

// replaceReferences puts the server's id in place of a placeholder's, wherever the prediction has stored that.
func (c *Client) replaceReferences(placeholder, id EntityID) {
	for _, class := range c.sim.game.classes {
		if len(class.layout.References) == 0 {
			continue
		}
		for _, e := range c.sim.entities.OfClass(class.index) {
			if !e.Dropped() && c.replicas.of(e).predicted {
				e.ReplaceReferences(store.ID(placeholder), store.ID(id))
			}
		}
	}
}

// resolveSpentPlaceholders learns the ids of spawns that ended before any snapshot had them, from the fields of r that
// name them at a confirmed tick. Such a placeholder is never renamed, as no record comes for it.
func (c *Client) resolveSpentPlaceholders(r *replica, tick uint32) {
	for _, cell := range r.class.layout.References {
		predicted, confirmed := r.entity.RowAt(tick), r.confirmedAt(tick)
		if predicted == nil || confirmed == nil {
			return
		}
		placeholder, id := EntityID(predicted[cell]), EntityID(confirmed[cell])
		if placeholder < firstLocalEntity || id == 0 || c.sim.find(id) != nil {
			continue
		}
		if e := c.sim.find(placeholder); e == nil || e.RowAt(tick) == nil {
			c.replaceReferences(placeholder, id)
		}
	}
}
