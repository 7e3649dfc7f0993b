package ball

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Input is what a driver holds. The others are sent it too, and each change costs them a correction, so its steps
// are coarse.
type Input struct {
	Throttle, Steer float64 `net:"min=-1,max=1,step=1/2"`
	Boost           bool
}

// Car is all that another client needs to drive a car on from its owner's last known input.
type Car struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/512,interpolate"`
	Velocity geom.Vec2 `net:"min=-64,max=64,step=1/256"`
	Rotation geom.Quat `net:"bits=14,interpolate"`
	Team     uint8     `net:"max=1"`
	// Dry is all that opponents learn of the tank: it has run out, and gives no boost until it is half full.
	Dry bool
}

// Tank is a secret between the driver and the server.
type Tank struct {
	// Fuel is in seconds of boost.
	Fuel float64 `net:"min=0,max=2,step=1/4096"`
}

var (
	// Controls is the drivers' input.
	Controls = sessioncore.NewInput[Input]()
	// Cars are the players' own, one each.
	Cars = sessioncore.NewClass[Car, Tank]("car")
)

// A car's figures.
const (
	CarRadius  = 1.2
	FullTank   = 2
	refuelRate = 0.25
	engine     = 24 // m/s²
	booster    = 20 // m/s²
	drag       = 1.5
	grip       = 8
	turnRate   = 3.2 // rad/s
	carBounce  = 0.3
)

// drive runs for every car on every client. For another's car, the input is the last that the server applied.
func drive(t *sessioncore.Tick, e sessioncore.Entity[Car, Tank]) {
	car, in := e.Global, Controls.Of(t, e.Owner)
	heading := car.Rotation.Yaw() + geom.Mul(in.Steer, turnRate*t.DeltaTime)
	forward, thrust := geom.FromAngle(heading), geom.Mul(in.Throttle, engine)
	boosting := in.Boost && !car.Dry
	if boosting {
		thrust += booster
	}
	// The others take it that the tank lasts, and are corrected when it does not.
	if e.HasInternal() {
		burn(t, e, boosting)
	}
	slide := car.Velocity.Sub(forward.Scale(car.Velocity.Dot(forward)))
	force := forward.Scale(thrust).Sub(car.Velocity.Scale(drag)).Sub(slide.Scale(grip))
	car.Rotation = geom.FromYaw(heading)
	car.Velocity = car.Velocity.Add(force.Scale(t.DeltaTime))
	car.Position = car.Position.Add(car.Velocity.Scale(t.DeltaTime))
	bump(t, e)
	confine(&car.Position, &car.Velocity, CarRadius, carBounce)
}

func burn(t *sessioncore.Tick, e sessioncore.Entity[Car, Tank], boosting bool) {
	rate := refuelRate
	if boosting {
		rate = -1
	}
	e.Internal.Fuel += geom.Mul(rate, t.DeltaTime) // the tag clamps it
	e.Global.Dry = e.Internal.Fuel <= 0 || e.Global.Dry && e.Internal.Fuel < FullTank/2
}

// bump parts a car from those that have moved before it on this tick.
func bump(t *sessioncore.Tick, e sessioncore.Entity[Car, Tank]) {
	for id, seen := range Cars.All(t) {
		normal, overlap := contact(e.Global.Position, seen.Position, 2*CarRadius)
		if id >= e.ID || overlap <= 0 {
			continue
		}
		other, ok := Cars.Edit(t, id)
		if !ok {
			continue
		}
		a, b := e.Global, other.Global
		apart := normal.Scale(overlap / 2)
		impulse := normal.Scale(max(0, a.Velocity.Sub(b.Velocity).Dot(normal)) * (1 + carBounce) / 2)
		a.Position, a.Velocity = a.Position.Sub(apart), a.Velocity.Sub(impulse)
		b.Position, b.Velocity = b.Position.Add(apart), b.Velocity.Add(impulse)
	}
}
