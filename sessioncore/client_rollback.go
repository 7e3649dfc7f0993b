package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// reconcile compares the prediction with the newest tick that the server has confirmed, and rolls back only if
// they differ.
func (c *Client) reconcile() {
	me, _ := c.sim.Player(c.sim.self)
	disabled := c.stage.NoPrediction || c.host != nil || me.Status == StatusFinished
	if !c.needsReconcile && disabled == c.disabled {
		return
	}
	c.needsReconcile, c.disabled = false, disabled
	confirmed := c.inbox.ownTick
	if confirmed > c.tick {
		c.tick, c.time, c.running = confirmed, float64(confirmed), false
	}
	var cause Misprediction
	anyStarted, wrong := false, false
	for e := range c.sim.entities.All {
		r := c.replicas.of(e)
		started := c.updatePredicted(r)
		if started {
			anyStarted = true
		} else if r.predicted && c.running && !cause.OthersInput {
			c.resolveSpentPlaceholders(r, confirmed)
			// The first difference is given as the cause, unless another player's input explains it.
			if miss, differs := c.mispredicted(r, confirmed); differs && (!wrong || miss.OthersInput) {
				cause, wrong = miss, true
			}
		}
	}
	if wrong {
		c.counters.corrected(cause)
	}
	if anyStarted || wrong || !c.running || c.staleCollections {
		c.staleCollections = false
		c.rollBack()
	}
	c.expirePredictedEvents()
}

// updatePredicted starts or stops predicting an entity, as its owner, its class and the game's choice require.
func (c *Client) updatePredicted(r *replica) (started bool) {
	owner := ownerOf(r.entity)
	if r.confirmed.Len() > 0 {
		owner = PlayerID(store.OwnerIn(r.newestRow()))
	}
	wasChosen := r.chosen
	r.chosen = c.chosen(r)
	switch wanted := c.predicts(r.class, owner) || r.chosen && !c.disabled; {
	case wanted && !r.predicted && r.confirmedAt(c.inbox.ownTick) != nil:
		r.predicted, r.render.fallingBack = true, false
		return true
	case !wanted && r.predicted:
		r.predicted = false
		r.render.invalidate()
		r.render.fallingBack = wasChosen
		r.applyConfirmed()
	}
	return false
}

func (c *Client) mispredicted(r *replica, tick uint32) (miss Misprediction, differs bool) {
	predicted, confirmed := r.entity.RowAt(tick), r.confirmedAt(tick)
	miss = Misprediction{Tick: tick, Entity: idOf(r.entity), Class: r.class.name, InputLate: c.inbox.late}
	switch layout := r.class.layout; {
	case predicted == nil && confirmed == nil:
		return miss, false
	case predicted == nil || confirmed == nil:
		miss.Field, miss.Predicted, miss.Confirmed = "entity.Exists", predicted != nil, confirmed != nil
	default:
		known := confirmed[:layout.Ends[schema.AudienceOf(r.owned)]]
		cell := schema.FirstDifference(predicted, known)
		if cell < 0 {
			return miss, false
		}
		// Another player's input is a guess. Where that was wrong, all else follows from it.
		if r.class.prediction == ByEveryone && !r.owned {
			if input := layout.DifferenceFrom(rootInput, predicted, known); input >= 0 {
				cell, miss.OthersInput = input, true
			}
		}
		miss.Field, miss.Predicted, miss.Confirmed = layout.FieldAt(cell), layout.ValueAt(predicted, cell), layout.ValueAt(confirmed, cell)
	}
	return miss, true
}

// rollBack restores all that is predicted to the confirmed tick, and simulates up to the present again.
func (c *Client) rollBack() {
	confirmed := c.inbox.ownTick
	for e := range c.sim.entities.All {
		if r := c.replicas.of(e); r.predicted {
			r.restore(confirmed)
		}
	}
	for i := range c.predictedEvents {
		c.predictedEvents[i].undone = true
	}
	for tick := confirmed + 1; tick <= c.tick; tick++ {
		if row := c.appliedInputs.At(tick); row != nil {
			c.input.set(row)
		}
		c.simulate(tick, true)
	}
}

// restore puts a predicted entity back to what the server had at a tick, which may be nothing.
func (r *replica) restore(tick uint32) {
	row := r.confirmedAt(tick)
	r.render.corrected = true
	r.spawnUndone = row == nil && r.removedTick == 0
	if row == nil {
		r.entity.ClearHistory()
		r.entity.Kill(tick)
		return
	}
	r.entity.Revive(min(r.born, tick))
	r.entity.ResetTo(tick, row)
}
