package game

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Weapon describes a gun. Its first pellet flies straight, and the others in a ring that is Spread off that.
type Weapon struct {
	Pellets                         int
	Spread, Range, Interval, Damage float64
	// Impulse is what each pellet gives a crate, in kg·m/s.
	Impulse float64
}

const (
	rifle = iota
	scattergun
)

// Weapons are what every raider carries.
var Weapons = [...]Weapon{
	rifle:      {Pellets: 1, Range: 80, Interval: 0.125, Damage: 12, Impulse: 14},
	scattergun: {Pellets: 7, Spread: 0.07, Range: 16, Interval: 0.8, Damage: 12, Impulse: 16},
}

// Shot is a raider's or a guard's attack. Kind indexes Weapons or GuardKinds.
type Shot struct {
	Kind uint8
	Ends []geom.Vec3 `net:"len=7,min=-256,max=256,step=1/32"`
}

// Strike is damage that was done. At is where a guard was hit, or where a raider was hit from.
type Strike struct {
	Target      sessioncore.EntityID
	By          sessioncore.PlayerID
	At          geom.Vec3 `net:"min=-128,max=128,step=1/32"`
	Head, Fatal bool
}

// The events of a fight.
var (
	Fired  = sessioncore.NewEvent[Shot]("fired")
	Struck = sessioncore.NewEvent[Strike]("struck")
)

func useWeapons(t *sessioncore.Tick, r raider, in Input) {
	r.Internal.Cooldown -= t.DeltaTime
	switch {
	case r.Internal.Cooldown > 0:
	case in.Scattergun:
		fire(t, r, in, scattergun)
	case in.Rifle:
		fire(t, r, in, rifle)
	}
}

// fire shows a shot at once on the shooter's client. The server judges it in the world as the shooter saw it.
func fire(t *sessioncore.Tick, r raider, in Input, kind uint8) {
	weapon, shot := Weapons[kind], Shot{Kind: kind}
	r.Internal.Cooldown = weapon.Interval

	scene := Space.In(t)
	server, judging := t.Authority()
	if judging {
		scene = Space.SeenBy(server, r.Owner)
	}
	eye := r.Pose().Position.Add(up(EyeHeight))
	aim := geom.FromYaw(in.Yaw).Mul(geom.AxisAngle(geom.Vec3{X: 1}, -in.Pitch))
	for pellet := range weapon.Pellets {
		direction := aim.Rotate(weapon.direction(pellet))
		end := eye.Add(direction.Scale(weapon.Range))
		if hit, ok := scene.Only(^RaiderLayer).Ray(eye, end); ok {
			end = hit.Point
			// The push is partly upwards, so that a crate leaps.
			Space.Push(t, hit.Entity, direction.Add(up(0.7)).Scale(weapon.Impulse), hit.Point)
			if judging {
				hurtGuard(server, hit, weapon.Damage, r)
			}
		}
		shot.Ends = append(shot.Ends, end)
	}
	Fired.Emit(t, r.ID, shot)
}

// direction returns a pellet's way out of a barrel that points along Z.
func (w Weapon) direction(pellet int) geom.Vec3 {
	if pellet == 0 {
		return geom.Vec3{Z: 1}
	}
	off := geom.FromAngle(2 * math.Pi * float64(pellet) / float64(w.Pellets-1)).Scale(w.Spread)
	return geom.Vec3{X: off.X, Y: off.Y, Z: 1}.Normalize()
}
