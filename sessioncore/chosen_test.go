package sessioncore_test

import (
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func roll(t *sc.Tick, p placedEntity) { p.Global.Position.X += 6 * t.DeltaTime }

func TestOnlyTheChosenPlayerPredictsAndTheChangeIsBlended(t *testing.T) {
	t.Parallel()
	h := &harbour{parcel: placedBehavior{PredictedBy: sc.ByChosen, Tick: roll}}
	h.next = func(server *sc.Authority) { parcels.Spawn(server, 0, placed{}, struct{}{}) }
	m := h.start(t, farAndLossy, farAndLossy)
	id, _, _ := parcels.OwnedBy(m.Server, 0)
	predicted := map[sc.PlayerID]bool{}
	for _, p := range m.Players {
		p.FrameRate = 240
		last, _ := parcels.Get(p.Stage, id)
		sc.Present(p.Stage, parcels, sc.Visual[placed, struct{}, int]{Draw: func(_ *sc.Tick, e sc.Shown[placed, struct{}], _ int) {
			// The two timelines are over 1.5 m apart, and a frame of rolling is 2.5 cm.
			if step := e.Global.Position.X - last.Position.X; step < -0.005 || step > 0.15 {
				t.Fatalf("after %v, player %d sees it move by %.3f m", m.Now(), p.ID, step)
			}
			last, predicted[p.ID] = e.Global, e.Predicted
		}})
	}
	for _, on := range []bool{true, false, true, false} {
		h.do(m, func(server *sc.Authority) { server.SetPredicted(id, 1, on) })
		m.Run(2 * time.Second)
		m.HandOff()
		m.Run(time.Second)
		chosen, _ := parcels.Get(m.Players[0].Stage, id)
		other, _ := parcels.Get(m.Players[1].Stage, id)
		if ahead := chosen.Position.X-other.Position.X > 1; predicted[1] != on || predicted[2] || ahead != on {
			t.Fatalf("set to %v, it is predicted by %v, and drawn at %v and %v", on, predicted, chosen.Position.X, other.Position.X)
		}
	}
	if n := m.Players[0].Stage.Stats().Corrections; n > 0 {
		t.Errorf("%d corrections: %+v", n, m.Players[0].Stage.Mispredictions())
	}
}

func TestAChosenCrateIsPushedAtOnce(t *testing.T) {
	t.Parallel()
	h := &harbour{parcel: placedBehavior{PredictedBy: sc.ByChosen, Tick: func(t *sc.Tick, p placedEntity) {
		if _, rider, ok := riders.OwnedBy(t, 1); ok {
			p.Global.Position.X = max(p.Global.Position.X, rider.Position.X+1)
		}
	}}}
	m := h.start(t, distant)
	p := m.Players[0]
	var id sc.EntityID
	h.do(m, func(server *sc.Authority) {
		id = parcels.Spawn(server, 0, placed{Position: geom.Vec3{X: 22}}, struct{}{}).ID
		server.SetPredicted(id, p.ID, true)
	})
	m.Run(time.Second)
	press(p, steps{Move: geom.Vec2{X: 1}})
	p.AfterFrame = func() {
		if gap := poseIn(t, p.Stage.World, id).Position.X - drawn(t, p.Stage, p.ID).Position.X; gap < 0.99 {
			t.Fatalf("the rider is drawn %.2f m into the crate", 1-gap)
		}
	}
	m.Run(2 * time.Second)
	if x, n := poseIn(t, p.Stage.World, id).Position.X, p.Stage.Stats().Corrections; x < 28 || n > 0 {
		t.Errorf("it is at %v after %d corrections", x, n)
	}
}

func TestLimitCheckReportsAMisusedChoice(t *testing.T) {
	t.Parallel()
	for want, by := range map[string]sc.Prediction{"needs it to be ByChosen": sc.ByOwner, "chosen for over 64 entities": sc.ByChosen} {
		h, accepted := &harbour{parcel: placedBehavior{PredictedBy: by}}, map[uint32]bool{}
		h.each = func(server *sc.Authority) {
			accepted[server.Number] = server.SetPredicted(parcels.Spawn(server, 0, placed{}, struct{}{}).ID, 1, true)
		}
		err := simtest.Check(h.game(), simtest.CheckConfig{Duration: 2 * time.Second})
		if err == nil || !strings.Contains(err.Error(), "class parcel, Behavior.PredictedBy") || !strings.Contains(err.Error(), want) {
			t.Errorf("Check says %v, want %q", err, want)
		}
		if accepted[64] != (by == sc.ByChosen) || accepted[66] {
			t.Errorf("%s: accepted %v", want, accepted)
		}
	}
}
