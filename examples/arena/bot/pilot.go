package bot

import (
	"math"
	"math/rand/v2"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// A bot is about as quick and as steady as a casual player.
const (
	thinkTime  = 0.3
	turnSpeed  = 7    // radians a second
	aimError   = 0.16 // radians, either way
	fightRange = 14
	hurtHealth = 45
)

// pilot makes a plan a few times a second, and follows it on every tick.
type pilot struct {
	stage  *sessioncore.Stage
	random *rand.Rand
	route  route

	untilThought float64
	target       sessioncore.EntityID
	retreating   bool
	aim, wobble  float64
	circling     float64 // 1 or -1
}

// Steer gives a stage a bot's inputs.
func Steer(stage *sessioncore.Stage, random *rand.Rand) {
	p := &pilot{stage: stage, random: random, circling: 1}
	arena.Controls.Collect(stage, p.input)
}

func (p *pilot) input() arena.Input {
	_, me, ok := arena.Fighters.OwnedBy(p.stage, p.stage.Self())
	if !ok || me.Status.Dead {
		return arena.Input{Aim: p.aim}
	}
	var in arena.Input
	dt := 1 / float64(p.stage.TickRate())
	p.untilThought -= dt
	if p.untilThought <= 0 {
		p.untilThought = thinkTime
		p.think(me)
		in.Dash = p.random.IntN(12) == 0
		in.Mark = p.target != 0 && p.random.IntN(40) == 0
	}
	in.Move = p.route.heading(me.Position)
	facing := in.Move.Angle()
	enemy, fighting := p.locate(p.target)
	if fighting {
		offset := enemy.Sub(me.Position)
		facing = offset.Angle() + p.wobble
		if !p.retreating {
			closeIn := geom.Clamp(offset.Len()-fightRange/2, -1, 1)
			in.Move = geom.Vec2{X: closeIn * 0.6, Y: p.circling}.Rotate(offset.Angle()).Normalize()
		}
	}
	off := geom.WrapAngle(facing - p.aim)
	p.aim = geom.WrapAngle(p.aim + geom.Clamp(off, -turnSpeed*dt, turnSpeed*dt))
	in.Aim, in.Fire, in.Reload = p.aim, fighting && math.Abs(off) < aimError, !fighting
	return in
}

func (p *pilot) locate(id sessioncore.EntityID) (geom.Vec2, bool) {
	if body, ok := arena.Fighters.Get(p.stage, id); ok {
		return body.Position, !body.Status.Dead
	}
	turret, _ := arena.Turrets.Get(p.stage, id)
	return turret.Position, turret.Health > 0
}

func (p *pilot) think(me arena.Body) {
	level := arena.Map.Of(p.stage)
	p.wobble = aimError * (2*p.random.Float64() - 1)
	if p.random.IntN(4) == 0 {
		p.circling = -p.circling
	}

	// Each candidate costs its distance plus how little it is wanted, and the cheapest wins.
	target, goal := choice{from: me.Position, cost: fightRange}, choice{from: me.Position, cost: 24}
	for id, body := range arena.Fighters.All(p.stage) {
		if body.Team == me.Team || body.Status.Dead {
			continue
		}
		goal.offer(id, body.Position, 6)
		if level.Clear(me.Position, body.Position) {
			target.offer(id, body.Position, 0)
		}
	}
	for id, turret := range arena.Turrets.All(p.stage) {
		if turret.Health > 0 && level.Clear(me.Position, turret.Position) {
			target.offer(id, turret.Position, 6)
		}
	}
	for id, beacon := range arena.Beacons.All(p.stage) {
		goal.offer(id, beacon.Position, 8)
	}
	for id, orb := range arena.Orbs.All(p.stage) {
		if owner, _ := p.stage.Owner(id); owner == 0 && !orb.Resting {
			goal.offer(id, orb.Position, -10)
		}
	}
	for id, pickup := range arena.Pickups.All(p.stage) {
		switch {
		case pickup.Taken:
		case pickup.Shield:
			goal.offer(id, pickup.Position, 12)
		case me.Health < hurtHealth:
			goal.offer(id, pickup.Position, -16)
		}
	}

	p.target, p.retreating = target.id, goal.cost < 0
	if goal.id != 0 {
		p.route.plan(level, arena.TileAt(goal.at))
	} else if p.route.heading(me.Position) == (geom.Vec2{}) {
		p.route.plan(level, arena.Tile{X: p.random.IntN(len(level.Rows[0])), Y: p.random.IntN(len(level.Rows))})
	}
}

// choice is the best candidate so far.
type choice struct {
	from, at geom.Vec2
	id       sessioncore.EntityID
	cost     float64
}

func (c *choice) offer(id sessioncore.EntityID, at geom.Vec2, reluctance float64) {
	if cost := at.Dist(c.from) + reluctance; cost < c.cost {
		c.id, c.at, c.cost = id, at, cost
	}
}
