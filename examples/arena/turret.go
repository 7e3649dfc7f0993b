package arena

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Turret is a gun that the server controls. It fires at anybody near, and comes back some time after it is wrecked.
type Turret struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1"`
	Rotation geom.Quat `net:"bits=9,interpolate"`
	Health   uint8     `net:"max=100"`
}

// turretMind reaches no client, as no player ever owns a turret.
type turretMind struct {
	Aim              float64
	Cooldown, Repair uint16
}

// Turrets stand where the map says, unless the match's "turrets" setting is "off".
var Turrets = sessioncore.NewClass[Turret, turretMind]("turret")

const (
	turretRange = 9
	turnSpeed   = 2.5 // radians a second
	repairTime  = 15
)

func stepTurret(t *sessioncore.Tick, turret sessioncore.Entity[Turret, turretMind]) {
	mind, at := turret.Internal, turret.Global.Position
	countDown(&mind.Cooldown)
	repaired := countDown(&mind.Repair)
	if repaired {
		turret.Global.Health = MaxHealth
	}
	target, ok := nearestFighter(t, at, turretRange)
	if !ok || turret.Global.Health == 0 {
		return
	}
	off, turn := geom.WrapAngle(target.Global.Position.Sub(at).Angle()-mind.Aim), geom.Mul(turnSpeed, t.DeltaTime)
	mind.Aim = geom.WrapAngle(mind.Aim + geom.Clamp(off, -turn, turn))
	turret.Global.Rotation = geom.FromYaw(mind.Aim)
	if math.Abs(off) <= turn && mind.Cooldown == 0 {
		mind.Cooldown = ticks(t, Cannon.Spec().Interval)
		launch(t, 0, neutral, Cannon, at, geom.FromAngle(mind.Aim))
	}
}

// nearestFighter returns the living fighter who is nearest to a point, and not behind a wall.
func nearestFighter(t *sessioncore.Tick, to geom.Vec2, radius float64) (fighter, bool) {
	var nearest sessioncore.EntityID
	least := math.Inf(1)
	for id, body := range Fighters.Near(t, to.AtHeight(0), radius) {
		if distance := body.Position.Dist(to); distance < least && !body.Status.Dead && Map.Of(t).Clear(to, body.Position) {
			nearest, least = id, distance
		}
	}
	return Fighters.Edit(t, nearest)
}
