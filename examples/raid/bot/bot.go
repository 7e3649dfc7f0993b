// Package bot plays as any client does: it reads its stage, and acts through inputs.
package bot

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// New puts a bot on a stage. It makes no requests, so it has nothing to run on each frame.
func New(stage *sessioncore.Stage, random *rand.Rand) func(*clientsdk.Match, time.Duration) {
	game.Controls.Collect(stage, Pilot(stage, random))
	return nil
}

// Pilot returns what gives a bot's input on each tick.
func Pilot(stage *sessioncore.Stage, random *rand.Rand) func() game.Input {
	p := &pilot{stage: stage, random: random, pace: 0.6 + 0.15*random.Float64()}
	return p.play
}

type pilot struct {
	stage  *sessioncore.Stage
	random *rand.Rand
	// pace is under a person's, who should get to the loot too.
	pace  float64
	route nav.Route
	ticks int
	// lastPlace is where it was half a second ago, and wobble is how far off its aim is since then.
	lastPlace, wobble geom.Vec3
	yaw               float64
}

func (p *pilot) play() (in game.Input) {
	_, me, ok := game.Raiders.OwnedBy(p.stage, p.stage.Self())
	if !ok {
		return in
	}
	p.ticks++
	way := p.wayTo(me.Position, p.goal(me.Position))
	in.Move = way.Scale(p.pace)
	if p.ticks%(p.stage.TickRate()/2+1) == 0 {
		in.Jump = way.Len() > 0.5 && me.Position.Dist(p.lastPlace) < 0.3 // a crate is in the way
		p.lastPlace = me.Position
		p.wobble = geom.Vec3{X: p.random.NormFloat64(), Y: p.random.NormFloat64(), Z: p.random.NormFloat64()}.Scale(0.25)
	}

	eye := me.Position.Add(geom.Vec3{Y: game.EyeHeight})
	line, fighting := p.target(eye)
	if !fighting {
		line = way.AtHeight(0)
	}
	if line.Len() > 0.1 {
		turn := geom.WrapAngle(line.Yaw() - p.yaw)
		p.yaw = geom.WrapAngle(p.yaw + 0.15*turn)
		in.Pitch = math.Atan2(line.Y, line.XZ().Len())
		in.Rifle = fighting && math.Abs(turn) < 0.1
		in.Scattergun = in.Rifle && line.Len() < 5
	}
	in.Yaw = p.yaw
	if fighting { // it holds its ground, and sways out of the guards' aim
		in.Move = line.XZ().Normalize().Rotate(math.Pi / 2).Scale(0.5 * math.Sin(float64(p.ticks)*p.pace/15))
	}
	return in
}

// target returns the line to the nearest guard that is in the open.
func (p *pilot) target(eye geom.Vec3) (line geom.Vec3, found bool) {
	scene, nearest := game.Space.In(p.stage).Only(^game.RaiderLayer), 14.0
	for id, guard := range game.Guards.All(p.stage) {
		chest := guard.Position.Add(geom.Vec3{Y: 1.1})
		if chest.Dist(eye) > nearest {
			continue
		}
		if hit, _ := scene.Ray(eye, chest); hit.Entity == id {
			line, found, nearest = chest.Add(p.wobble).Sub(eye), true, chest.Dist(eye)
		}
	}
	return line, found
}

// goal returns a fallen friend or a gem that is close, or else the next core, or else the exit.
func (p *pilot) goal(feet geom.Vec3) geom.Vec3 {
	isClose := func(to geom.Vec3, metres float64) bool { return to.Dist(feet) < metres && math.Abs(to.Y-feet.Y) < 1 }
	for _, friend := range game.Raiders.All(p.stage) {
		if friend.Down && isClose(friend.Position, 20) {
			return friend.Position
		}
	}
	_, exit, _ := game.Exits.OwnedBy(p.stage, 0)
	goal := exit.Position.Add(geom.FromAngle(float64(p.stage.Self()) * math.Pi / 2).Scale(game.ExitWidth / 4.0).AtHeight(0))
	hasCore := false
	for _, item := range game.Loot.All(p.stage) {
		if !item.Core && isClose(item.Position, 2.5) {
			return item.Position
		}
		if item.Core && (!hasCore || item.Position.Y < goal.Y) { // the lowest first, so that it never has to come down
			goal, hasCore = item.Position, true
		}
	}
	return goal
}

// wayTo steers along the level's paths. The lift is no part of those, so it is taken by hand.
func (p *pilot) wayTo(feet, goal geom.Vec3) geom.Vec2 {
	depot := game.Level.Of(p.stage)
	bottom, top, landing := depot.Place("lift-bottom"), depot.Place("lift-top"), depot.Place("lift-landing")
	_, lift, _ := game.Lifts.OwnedBy(p.stage, 0)
	toLift := lift.Position.Sub(feet).XZ()
	aboard := max(math.Abs(toLift.X), math.Abs(toLift.Y)) < game.LiftWidth/2+0.3 && feet.Y > lift.Position.Y-0.3
	switch {
	case goal.Y < top.Y-1:
	case aboard && feet.Y > top.Y-0.2:
		return landing.Sub(feet).XZ().Normalize()
	case aboard:
		return toLift.Scale(0.5).ClampLen(1)
	case feet.Y > top.Y-1:
	case toLift.Len() < game.LiftWidth && lift.Position.Y > bottom.Y+0.2:
		return geom.Vec2{}
	default:
		goal = bottom
	}
	return depot.Paths.Steer(&p.route, feet, goal).XZ()
}
