package guide

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type Wheels struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
}

var Carts = sessioncore.NewClass[Wheels, struct{}]("cart")

var cartBehavior = sessioncore.Behavior[Wheels, struct{}]{PredictedBy: sessioncore.ByChosen, Tick: stepCart}

func stepCart(t *sessioncore.Tick, c sessioncore.Entity[Wheels, struct{}]) {
	for _, runner := range Runners.Near(t, c.Pose().Position, 1) {
		away := c.Global.Position.Sub(runner.Position).Normalize()
		c.Global.Position = runner.Position.Add(away)
	}
	if server, ok := t.Authority(); ok {
		for player := range t.Players() {
			_, runner, playing := Runners.OwnedBy(t, player.ID)
			server.SetPredicted(c.ID, player.ID, playing && runner.Position.Dist(c.Global.Position) < 5)
		}
	}
}

type Light struct {
	Position geom.Vec2            `net:"min=-64,max=64,step=1/256,interpolate"`
	On       sessioncore.EntityID `net:"parent"`
}

var Lamps = sessioncore.NewClass[Light, struct{}]("lamp")

func addCart(server *sessioncore.Authority) {
	cart := Carts.Spawn(server, 0, Wheels{geom.Vec2{X: -6}}, struct{}{})
	Lamps.Spawn(server, 0, Light{Position: geom.Vec2{Y: 0.5}, On: cart.ID}, struct{}{})
}
