// Command client is the rules and the client SDK, for a browser.
package main

import (
	"github.com/tickhall/tickhall/clientsdk/web"
	"github.com/tickhall/tickhall/examples/starter/game"
	"github.com/tickhall/tickhall/sessioncore"
)

func main() { web.Run(game.Game, web.Queries{"rules": rules}) }

// rules returns the figures that the page draws with, so that it repeats none.
func rules(*sessioncore.Stage) any {
	return map[string]any{"hillRadius": game.HillRadius, "fieldWidth": game.FieldWidth}
}
