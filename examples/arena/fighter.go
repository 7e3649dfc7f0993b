package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Input is what a player holds down on one tick.
type Input struct {
	Move geom.Vec2 `net:"min=-1,max=1,step=1/16"`
	// Aim is an angle from the X axis towards Y.
	Aim                      float64 `net:"min=-4,max=4,step=1/512"`
	Fire, Dash, Reload, Mark bool
}

// Body is what all who see a fighter know of it.
type Body struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1/256,interpolate"`
	// Rotation has the aim as its yaw.
	Rotation geom.Quat `net:"bits=9,interpolate"`
	Health   uint8     `net:"max=100"`
	Team     uint8     `net:"max=1"`
	Weapon   Weapon    `net:"max=4"`
	Status   Status
}

// Status is a fighter's flags.
type Status struct{ Dead, Dashing, Reloading, Shielded bool }

// Gear is what only a fighter's player and the server know.
type Gear struct {
	Velocity    geom.Vec2 `net:"min=-32,max=32,step=1/64"`
	Ammo        uint8
	DashCharges uint8 `net:"max=2"`
	// These count the ticks that are left.
	Cooldown, Dash, Recharge, Shield, Respawn uint16
	// A held key acts once.
	DashHeld, MarkHeld bool
	// Streak is the kills since the last death. No client is told.
	Streak uint8 `net:"server"`
}

type fighter = sessioncore.Entity[Body, Gear]

var (
	// Controls is the players' input.
	Controls = sessioncore.NewInput[Input]()
	// Fighters are the players' characters, one each.
	Fighters = sessioncore.NewClass[Body, Gear]("fighter")
)

// A fighter's figures.
const (
	MaxHealth       = 100
	RunSpeed        = 8
	RechargeTime    = 2.5
	acceleration    = 90
	dashSpeed       = 24
	dashTime        = 0.16
	maxDashCharges  = 2
	respawnTime     = 2.5
	spawnShieldTime = 2
)

func checkInput(in Input) Input {
	in.Move = in.Move.ClampLen(1)
	return in
}

// neutralInput lets go of every key, and keeps a silent player facing the same way.
func neutralInput(last Input) Input { return Input{Aim: last.Aim} }

// stepFighter runs on the server, in its player's prediction, and again after each correction.
func stepFighter(t *sessioncore.Tick, f fighter) {
	if f.Global.Status.Dead {
		due := countDown(&f.Internal.Respawn)
		if server, ok := t.Authority(); ok && due {
			respawn(server, f)
		}
		return
	}
	in := Controls.Of(t, f.Owner)
	countDown(&f.Internal.Shield)
	f.Global.Status.Shielded = f.Internal.Shield > 0
	f.Global.Rotation = geom.FromYaw(in.Aim)
	dash(t, f, in)
	run(t, f, in)
	useWeapon(t, f, in)
	mark(t, f, in)
}

func dash(t *sessioncore.Tick, f fighter, in Input) {
	gear := f.Internal
	countDown(&gear.Dash)
	recharged := countDown(&gear.Recharge)
	if recharged {
		gear.DashCharges++
	}
	if in.Dash && !gear.DashHeld && gear.DashCharges > 0 {
		direction := in.Move.Normalize()
		if direction == (geom.Vec2{}) {
			direction = geom.FromAngle(in.Aim)
		}
		gear.DashCharges--
		gear.Dash, gear.Velocity = ticks(t, dashTime), direction.Scale(dashSpeed)
	}
	if gear.DashCharges < maxDashCharges && gear.Recharge == 0 {
		gear.Recharge = ticks(t, RechargeTime)
	}
	gear.DashHeld, f.Global.Status.Dashing = in.Dash, gear.Dash > 0
}

func run(t *sessioncore.Tick, f fighter, in Input) {
	velocity := &f.Internal.Velocity
	if !f.Global.Status.Dashing {
		*velocity = velocity.Add(in.Move.Scale(RunSpeed).Sub(*velocity).ClampLen(acceleration * t.DeltaTime))
	}
	f.Global.Position = Map.Of(t).slide(f.Global.Position, velocity.Scale(t.DeltaTime))
}

// respawn needs the server's random generator, so no client predicts it.
func respawn(server *sessioncore.Authority, f fighter) {
	points := Map.Of(server).find(teamTiles[f.Global.Team])
	scatter := geom.FromAngle(float64(server.Rand.IntN(44))).Scale(TileSize/2 - Radius)
	f.Global.Position = points[server.Rand.IntN(len(points))].Add(scatter)
	f.Global.Health, f.Global.Status = MaxHealth, Status{Shielded: true}
	*f.Internal = Gear{Ammo: f.Global.Weapon.Spec().Magazine, DashCharges: maxDashCharges, Shield: ticks(server.Tick, spawnShieldTime)}
	f.Teleported()
}
