package game

import (
	"math"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Lift is a piston that rises out of the floor, so that nobody can get under it. Its position is that of its top.
type Lift struct {
	Position geom.Vec3 `net:"min=-128,max=128,step=1/1024,interpolate"`
}

// Crate is a rigid body, which the space moves.
type Crate struct {
	Position geom.Vec3 `net:"min=-128,max=128,step=1/1024,interpolate"`
	Rotation geom.Quat `net:"interpolate"`
	Body     physics.BodyState
}

// The things that move and are not alive.
var (
	Lifts  = sessioncore.NewClass[Lift, none]("lift")
	Crates = sessioncore.NewClass[Crate, none]("crate")
)

// Their sizes.
const (
	LiftWidth  = 4
	LiftHeight = 7
	CrateSize  = 1
)

// stepLift depends on the time alone, so every client predicts the lift without a fault.
func stepLift(t *sessioncore.Tick, lift sessioncore.Entity[Lift, none]) {
	const period = 10
	wave := geom.Cos(2 * math.Pi * seconds(t) / period)
	height := geom.Clamp(0.5-geom.Mul(0.7, wave), 0, 1) // it waits while the wave is past either end
	depot := Level.Of(t)
	lift.Global.Position = depot.Place("lift-bottom").Lerp(depot.Place("lift-top"), height)
}

func seconds(t *sessioncore.Tick) float64 { return float64(t.Number) / float64(t.TickRate()) }

func clearFallenCrates(server *sessioncore.Authority) {
	for id, crate := range Crates.All(server) {
		if crate.Position.Y < abyss {
			server.Destroy(id)
		}
	}
}
