package sessioncore

import "time"

// A predicted spawn or event happens again in each re-simulation, and once more in the server's word, perhaps a few
// ticks off if an input was late. Each repeat claims the earlier one: that of the same tick, or else the oldest
// within claimTime.
const claimTime = 250 * time.Millisecond

// claim is a search for what a repeat stands for, among candidates that come oldest first.
type claim struct {
	tick, reach uint32
	found       bool
	exact       bool
}

func (c *Client) newClaim(tick uint32) claim {
	return claim{tick: tick, reach: c.sim.ticksIn(claimTime)}
}

// prefers reports whether a candidate of this tick is the best so far.
func (c *claim) prefers(tick uint32) bool {
	if c.exact || c.found && tick != c.tick || max(tick, c.tick)-min(tick, c.tick) > c.reach {
		return false
	}
	c.found, c.exact = true, tick == c.tick
	return true
}

func (c *Client) findPlaceholder(t *table, owner PlayerID, born uint32, free func(*replica) bool) (best *replica) {
	if born == 0 || !c.predicts(t.class, owner) {
		return nil
	}
	search := c.newClaim(born)
	for _, e := range t.entities {
		if !e.dropped && free(e.replica) && e.owner() == owner && search.prefers(e.born) {
			best = e.replica
		}
	}
	return best
}

// placeholder returns the entity for a predicted spawn, or nil if this client does not predict it.
func (c *Client) placeholder(t *table, owner PlayerID) *entity {
	if !c.predicts(t.class, owner) {
		return nil
	}
	tick := c.sim.now.Number
	r := c.findPlaceholder(t, owner, tick, func(r *replica) bool { return r.unclaimed })
	if r == nil {
		c.lastLocal++
		r = c.addReplica(t, firstLocalEntity|c.lastLocal, tick)
	}
	e := r.entity
	t.layout.Store(e.value, t.layout.Zero)
	r.predicted, r.unclaimed = true, false
	e.born, e.died, e.header().Owner = tick, 0, owner
	return e
}
