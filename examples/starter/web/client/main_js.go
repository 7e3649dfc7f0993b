// Command client is the rules and the client SDK, for a browser.
package main

import (
	"github.com/tickhall/tickhall/clientsdk/web"
	"github.com/tickhall/tickhall/examples/starter/game"
)

func main() { web.Run(game.Game, nil) }
