package guide

import (
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type Zap struct {
	At geom.Vec2 `net:"min=-64,max=64,step=1/16"`
}

var Zapped = sessioncore.NewEvent[Zap]("zapped")

func zap(t *sessioncore.Tick, r Runner, aim geom.Vec2) {
	r.Internal.Cooldown = 20
	Zapped.Emit(t, r.ID, Zap{At: aim})
	if server, ok := t.Authority(); ok {
		judgeZap(server, r, aim)
	}
}

func judgeZap(server *sessioncore.Authority, shooter Runner, aim geom.Vec2) {
	for id, seen := range Runners.SeenBy(server, shooter.Owner) {
		if id == shooter.ID || seen.Position.Dist(aim) > 0.4 {
			continue
		}
		if target, ok := Runners.Edit(server, id); ok { // it may be gone by now
			tag(server, target)
			_ = reward(server, shooter.Owner, target.Owner) // it fails only if a thousand changes wait
		}
	}
}

func tag(server *sessioncore.Authority, r Runner) {
	tally.Of(server).Tags++
	r.Global.Tagged++
	r.Global.Position = geom.Vec2{X: float64(server.Rand.IntN(21) - 10)}
	r.Teleported()
}

type Flight struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
	Velocity geom.Vec2 `net:"min=-16,max=16,step=1/4"`
	Life     uint8
}

var Balls = sessioncore.NewClass[Flight, struct{}]("ball")

func throw(t *sessioncore.Tick, r Runner, aim geom.Vec2) {
	r.Internal.Cooldown = 30
	velocity := aim.Sub(r.Global.Position).Normalize().Scale(15)
	Balls.SpawnPredicted(t, r.Owner, Flight{r.Global.Position, velocity, 60}, struct{}{})
}

func stepBall(t *sessioncore.Tick, b sessioncore.Entity[Flight, struct{}]) {
	b.Global.Position = b.Global.Position.Add(b.Global.Velocity.Scale(t.DeltaTime))
	b.Global.Life--
	if b.Global.Life == 0 {
		b.Destroy()
	}
}

type Line struct {
	From sessioncore.PlayerID
	Text string `net:"len=80"`
}

type Text = wrapperspb.StringValue // a game has messages of its own

var (
	Said = sessioncore.NewEvent[Line]("said")
	Say  = sessioncore.NewMethod[*Text, *Text]("/tag.v1.TagService/Say")
)

func say(server *sessioncore.Authority, caller sessioncore.PlayerID, text *Text) (*Text, error) {
	player, seated := server.Player(caller)
	if !seated || player.Spectator {
		return nil, sessioncore.Refuse(sessioncore.CodePermissionDenied, "only a player has a team")
	}
	Said.Send(server, sessioncore.ToTeam(player.Team), Line{caller, text.GetValue()})
	return text, nil
}
