package physics_test

import (
	"testing"

	"github.com/tickhall/tickhall/sessioncore"
)

func TestLimitAPlayerAmongManyBodiesPredictsTheNearest(t *testing.T) {
	w := play(t, floor())
	p := w.join(0)
	predicted := map[sessioncore.EntityID]bool{}
	sessioncore.Present(p.Stage, crates, sessioncore.Visual[thing, nothing, nothing]{
		Draw: func(_ *sessioncore.Tick, crate sessioncore.Shown[thing, nothing], _ nothing) {
			predicted[crate.ID] = crate.Predicted
		},
	})
	// They lie in one another, so they are made sleepers in mid-air, which nothing moves.
	hung := func(at vec) (state thing) {
		state.Position, state.Asleep = at, true
		return state
	}
	w.do(func(server *sessioncore.Authority) {
		for range 70 {
			crates.Spawn(server, 0, hung(v(3, 2, 0)), nothing{})
		}
	})
	w.wait(0.5)
	nearest := w.drop(crates, hung(v(-1.5, 2, 0)))
	w.wait(1)
	count := 0
	for _, is := range predicted {
		if is {
			count++
		}
	}
	if count != 64 || !predicted[nearest] {
		t.Errorf("%d are predicted, and the nearest: %v", count, predicted[nearest])
	}
}
