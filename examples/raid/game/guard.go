package game

import (
	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Guard is what players see of an enemy, while no wall hides it.
type Guard struct {
	Position geom.Vec3            `net:"min=-128,max=128,step=1/1024,interpolate"`
	Riding   sessioncore.EntityID `net:"parent"`
	Yaw      float64              `net:"angle,bits=10,interpolate"`
	Kind     uint8                `net:"max=1"`
	Health   float64              `net:"min=0,max=255,step=1"`
	// Windup is the time until it attacks the point Aim. That is a raider's time to step aside.
	Windup float64   `net:"min=0,max=2,step=1/256"`
	Aim    geom.Vec3 `net:"min=-128,max=128,step=1/32"`
}

// Mind is what only the server knows of a guard.
type Mind struct {
	Motion   physics.CharacterState
	Route    nav.Route `net:"server"`
	Awake    bool
	Cooldown float64 `net:"min=0,max=8,step=1/256"`
}

type guard = sessioncore.Entity[Guard, Mind]

// Guards belong to the server, so no client runs their code.
var Guards = sessioncore.NewClass[Guard, Mind]("guard")

// GuardKind describes a sort of guard. Its name is that of its markers in the level.
type GuardKind struct {
	Name                                           string
	Health, Speed, Reach, Windup, Interval, Damage float64
}

// GuardKinds are one that charges, and one that shoots.
var GuardKinds = [...]GuardKind{
	{Name: "brute", Health: 120, Speed: 5, Reach: 1.8, Windup: 0.3, Interval: 0.7, Damage: 18},
	{Name: "sentry", Health: 84, Speed: 3, Reach: 15, Windup: 0.7, Interval: 1.5, Damage: 12},
}

const (
	guardSight = 18
	// cover is what stops a guard's look and its attack.
	cover = physics.LevelLayer | physics.SolidLayer | physics.BodyLayer
)

func spawnGuard(server *sessioncore.Authority, kind uint8, at geom.Pose, mind Mind) {
	if server.Setting("guards") != "off" {
		Guards.Spawn(server, 0, Guard{Position: at.Position, Yaw: at.Rotation.Yaw(), Kind: kind, Health: GuardKinds[kind].Health}, mind)
	}
}

func stepGuard(t *sessioncore.Tick, g guard) {
	var intent physics.Intent
	if g.Global.Windup > 0 {
		windUp(t, g)
	} else {
		intent.Velocity = hunt(t, g).XZ().Scale(GuardKinds[g.Global.Kind].Speed)
	}
	Space.Move(t, g.ID, intent)
}

// hunt returns the way to the nearest raider, or takes aim if that one is in reach.
func hunt(t *sessioncore.Tick, g guard) (way geom.Vec3) {
	kind, feet := GuardKinds[g.Global.Kind], g.Pose().Position
	g.Internal.Cooldown -= t.DeltaTime
	prey, found := nearestRaider(t, feet)
	if !found || !g.Internal.Awake && feet.Dist(prey) > guardSight {
		return way
	}
	chest := prey.Add(up(Height * 2 / 3))
	_, hidden := Space.In(t).Only(cover).Ray(feet.Add(up(EyeHeight)), chest)
	g.Internal.Awake = g.Internal.Awake || !hidden
	switch {
	case !g.Internal.Awake:
	case hidden || feet.Dist(prey) > kind.Reach:
		way = Level.Of(t).Paths.Steer(&g.Internal.Route, feet, prey)
		if way != (geom.Vec3{}) {
			g.Global.Yaw = way.Yaw()
		}
	default:
		g.Global.Yaw = prey.Sub(feet).Yaw()
		if g.Internal.Cooldown <= 0 {
			g.Global.Aim, g.Global.Windup = chest, kind.Windup
		}
	}
	return way
}

func nearestRaider(t *sessioncore.Tick, to geom.Vec3) (nearest geom.Vec3, found bool) {
	for id, r := range Raiders.All(t) {
		if at := placeOf(t, id); !r.Down && (!found || at.Dist(to) < nearest.Dist(to)) {
			nearest, found = at, true
		}
	}
	return nearest, found
}

// windUp counts down to an attack, and makes it.
func windUp(t *sessioncore.Tick, g guard) {
	g.Global.Windup -= t.DeltaTime
	server, ok := t.Authority()
	if !ok || g.Global.Windup > t.DeltaTime {
		return
	}
	kind, eye := GuardKinds[g.Global.Kind], g.Pose().Position.Add(up(EyeHeight))
	g.Global.Windup, g.Internal.Cooldown = 0, kind.Interval
	end := eye.Add(g.Global.Aim.Sub(eye).Normalize().Scale(1.5 * kind.Reach))
	if hit, ok := Space.In(t).Only(cover|RaiderLayer).Ray(eye, end); ok {
		end = hit.Point
		hurtRaider(server, hit.Entity, kind.Damage, eye)
	}
	Fired.Emit(t, g.ID, Shot{Kind: g.Global.Kind, Ends: []geom.Vec3{end}})
}

func hurtGuard(server *sessioncore.Authority, hit physics.Hit, damage float64, by raider) {
	g, ok := Guards.Edit(server, hit.Entity)
	if !ok { // it is something else, or has died since the shooter saw it
		return
	}
	head := hit.Layer == HeadLayer
	if head {
		damage += damage
	}
	g.Global.Health -= damage
	g.Internal.Awake = true
	fatal := g.Global.Health <= 0
	Struck.Send(server, sessioncore.ToViewers(g.ID), Strike{Target: g.ID, By: by.Owner, At: hit.Point, Head: head, Fatal: fatal})
	if fatal {
		by.Global.Kills++
		Loot.Spawn(server, 0, Item{Position: g.Pose().Position.Add(up(0.7))}, none{})
		g.Destroy()
	}
}
