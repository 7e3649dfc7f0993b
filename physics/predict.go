package physics

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// nearBody is one that a player may predict.
type nearBody struct {
	id       sessioncore.EntityID
	distance float64
	// begins is false for one that is only predicted if it is already.
	begins bool
}

// choosePredicted has players predict the bodies nearest to them. They stop half as far out again, so none flickers.
func (work *stepScratch) choosePredicted(server *sessioncore.Authority) {
	for player := range server.Players() {
		if player.Spectator {
			continue
		}
		from, sees := server.Viewpoint(player.ID)
		near := work.near[:0]
		for i := range work.colliders {
			c, within := &work.colliders[i], work.colliders[i].class.predictWithin
			if within <= 0 {
				continue
			}
			if distance := c.pose.Position.Dist(from); sees && distance <= geom.Mul(within, 1.5) {
				near = append(near, nearBody{c.id, distance, distance <= within})
			} else {
				server.SetPredicted(c.id, player.ID, false)
			}
		}
		slices.SortStableFunc(near, func(a, b nearBody) int { return cmp.Compare(a.distance, b.distance) })
		// The farthest come first, and so make room.
		for rank, body := range slices.Backward(near) {
			if fits := rank < limit.Chosen; body.begins || !fits {
				server.SetPredicted(body.id, player.ID, fits)
			}
		}
		work.near = near
	}
}
