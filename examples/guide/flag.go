package guide

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type Flag struct {
	Position geom.Vec2 `net:"min=-64,max=64,step=1/256,interpolate"`
}

var Flags = sessioncore.NewClass[Flag, struct{}]("flag")

var flagBehavior = sessioncore.Behavior[Flag, struct{}]{
	// Everybody sees a loose flag. A carried one is seen by its carrier's team alone.
	Visible: func(w *sessioncore.World, viewer sessioncore.PlayerID, id sessioncore.EntityID, _ Flag) bool {
		owner, _ := w.Owner(id)
		carrier, carried := w.Player(owner)
		watcher, _ := w.Player(viewer)
		return !carried || carrier.Team == watcher.Team
	},
	Tick: carryFlag,
}

func carryFlag(t *sessioncore.Tick, f sessioncore.Entity[Flag, struct{}]) {
	if _, carrier, ok := Runners.OwnedBy(t, f.Owner); ok {
		f.Global.Position = carrier.Position
	}
}

func passFlag(server *sessioncore.Authority) {
	id, flag, loose := Flags.OwnedBy(server, 0)
	if !loose {
		return
	}
	for runner := range Runners.Near(server, flag.Position.AtHeight(0), 1) {
		finder, _ := server.Owner(runner)
		server.SetOwner(id, finder)
		return
	}
}
