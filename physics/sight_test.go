package physics_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
)

func (p *player) isSent(other *player) bool {
	_, sent := people.Get(p.Stage, other.body)
	return sent
}

func TestAWallHidesWhatIsCloseBehindIt(t *testing.T) {
	w := newWorld(floor().sheet(v(5, 0, -10), v(0, 6, 0), v(0, 0, 20), 3), true).begin(t, 60)
	ann, bob := w.join(0), w.join(0)
	for _, c := range []struct {
		ann, bob vec
		sent     bool
	}{
		{v(0, 0, 0), v(3, 0, 5), true},
		{v(0, 0, 0), v(5.5, 0, 0), false},
		{v(4.5, 0, -3), v(5.5, 0, 3), false},
		{v(4.5, 0, 9), v(5.5, 0, 9), true},
		{v(-20, 0, 0), v(30, 0, 2), false},
	} {
		w.teleport(ann, c.ann)
		w.teleport(bob, c.bob)
		w.wait(0.5)
		if ann.isSent(bob) != c.sent || bob.isSent(ann) != c.sent {
			t.Errorf("between %v and %v, sent is %v and %v", c.ann, c.bob, ann.isSent(bob), bob.isSent(ann))
		}
	}
}

// Two players run about among pillars and corridors. Whenever one's screen has a clear line to the other, they are on it.
func TestNothingPopsInAtCorners(t *testing.T) {
	level := floor().block(v(-13, -1, -13), v(13, 5, 13))
	for _, x := range []float64{-10, 1.5} {
		for _, z := range []float64{-10, 1.5} {
			level.block(v(x, 0, z), v(x+8.5, 5, z+8.5))
		}
	}
	w := newWorld(level, true).begin(t, 60)
	ann, bob := w.join(distant), w.join(distant)
	random := seeded(1)
	hidden, reveals, wasClear := 0, 0, true
	const frames = 150 * 60
	for frame := range frames {
		if frame%80 == 0 {
			ann.Move, bob.Move = within(random, 1).XZ().Normalize(), within(random, 1).XZ().Normalize()
		}
		w.Run(time.Second / 60)
		own, _ := ann.Stage.Pose(ann.body)
		_, blocked := w.space.In(w.Server).Only(physics.LevelLayer).Ray(own.Position.Add(v(0, 1.6, 0)), w.at(bob.body).Add(v(0, 1, 0)))
		switch sent := ann.isSent(bob); {
		case !blocked && !sent:
			t.Fatalf("frame %d: from %v, the other is in sight at %v and not shown", frame, own.Position, w.at(bob.body))
		case !sent:
			hidden++
		case !blocked && !wasClear:
			reveals++
		}
		wasClear = !blocked
	}
	if hidden < frames/4 || reveals < 5 {
		t.Errorf("the other was hidden in %d frames, and came into sight %d times", hidden, reveals)
	}
}

func TestWithoutAViewpointNothingIsInSight(t *testing.T) {
	w := newWorld(floor(), true).begin(t, 60)
	ann, bob := w.join(0), w.join(0)
	w.do(func(server *sessioncore.Authority) { server.Destroy(ann.body) })
	w.wait(0.5)
	if ann.isSent(bob) {
		t.Error("a player who is nowhere is sent another")
	}
}
