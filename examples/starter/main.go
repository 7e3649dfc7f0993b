// Command starter is the game's backend, with every subcommand. Start with: go run . dev --watch
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/examples/starter/bot"
	"github.com/tickhall/tickhall/examples/starter/game"
	"github.com/tickhall/tickhall/examples/starter/web"
)

func main() {
	cli.App{Game: game.Game, Queues: game.Queues, Bot: bot.New, Page: web.Page, Client: web.Client}.Main()
}
