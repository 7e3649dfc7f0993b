// Command client is the rules and the client SDK, for a browser.
package main

import (
	"github.com/tickhall/tickhall/clientsdk/web"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/sessioncore"
)

func main() { web.Run(game.Game, web.Queries{"rules": rules}) }

// rules returns the level's file and the figures that the page draws with, so that it repeats none.
func rules(stage *sessioncore.Stage) any {
	return map[string]any{
		"level": game.LevelFile(stage.World), "isCamp": game.IsCamp(stage.World), "squadSize": game.SquadSize,
		"cores": len(game.Level.Of(stage).MarkersOf("core")), "timeLimit": game.TimeLimit,
		"height": game.Height, "eyeHeight": game.EyeHeight, "headRadius": game.HeadRadius, "fullHealth": game.FullHealth,
		"crateSize": game.CrateSize, "liftWidth": game.LiftWidth, "liftHeight": game.LiftHeight, "exitWidth": game.ExitWidth,
		"weapons": game.Weapons, "guards": game.GuardKinds,
	}
}
