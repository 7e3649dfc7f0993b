// Command client is the arena's rules and the client SDK, for a browser.
package main

import (
	"github.com/tickhall/tickhall/clientsdk/web"
	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func main() { web.Run(arena.Game, web.Queries{"rules": rules, "confirmed": confirmed}) }

// rules returns the map and the figures that the page draws with.
func rules(stage *sessioncore.Stage) any {
	return map[string]any{
		"rows": arena.Map.Of(stage).Rows, "tileSize": arena.TileSize, "radius": arena.Radius, "rechargeTime": arena.RechargeTime,
		"lineBytes": arena.MaxLineBytes,
		"weapons":   []arena.Spec{{}, arena.Rifle.Spec(), arena.Railgun.Spec(), arena.Launcher.Spec(), arena.Cannon.Spec()},
	}
}

// confirmed returns where the server last said that each fighter is.
func confirmed(stage *sessioncore.Stage) any {
	positions := []geom.Vec2{}
	for id := range arena.Fighters.All(stage) {
		if body, _, ok := arena.Fighters.Confirmed(stage, id); ok && !body.Status.Dead {
			positions = append(positions, body.Position)
		}
	}
	return positions
}
