package guide

import (
	"context"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Engine stands for whatever draws the game and reads its keys.
type Engine interface {
	ReadInput() Input
	NewSprite() Sprite
	PlayZap(at geom.Vec2)
	// NextFrame waits for the display, and returns the time since the last frame.
	NextFrame() time.Duration
}

type Sprite interface {
	MoveTo(geom.Vec2)
	Free()
}

type shown = sessioncore.Shown[Body, Gear]

func NewStage(engine Engine) *sessioncore.Stage {
	stage := sessioncore.NewStage(Game)
	Controls.Collect(stage, engine.ReadInput)
	sessioncore.Present(stage, Runners, sessioncore.Visual[Body, Gear, Sprite]{
		Spawn:   func(*sessioncore.Tick, shown) Sprite { return engine.NewSprite() },
		Draw:    func(_ *sessioncore.Tick, r shown, s Sprite) { s.MoveTo(r.Global.Position) },
		Despawn: func(_ *sessioncore.Tick, _ shown, s Sprite, _ sessioncore.DespawnReason) { s.Free() },
	})
	Zapped.On(stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, z Zap) { engine.PlayZap(z.At) })
	return stage
}

func Play(ctx context.Context, engine Engine, address string) error {
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{
		Addresses: []string{address}, Game: Game.Name(), Version: Game.Version(),
	})
	if err != nil {
		return err
	}
	defer lobby.Close()
	match, err := lobby.Play(ctx, NewStage(engine), clientsdk.QueueOptions{}, clientsdk.JoinOptions{})
	if err != nil {
		return err
	}
	defer match.Close()
	for err == nil {
		err = match.Update(engine.NextFrame())
	}
	return err // clientsdk.ErrOver, if all went well
}

func Host(engine Engine, share func(invite string)) error {
	host, err := hosting.Start(NewStage(engine), "Ann", hosting.Config{Teams: 2})
	if err != nil {
		return err
	}
	defer host.Close()
	share(host.Invite()) // the others pass it to clientsdk.JoinInvite
	for err == nil {
		err = host.Update(engine.NextFrame())
	}
	return err
}
