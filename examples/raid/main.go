// Command raid is the game's backend, with every subcommand. Start with: go run . dev
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/examples/raid/bot"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/examples/raid/web"
)

func main() {
	cli.App{Game: game.Game, Queues: game.Queues, Bot: bot.New, Page: web.Page, Client: web.Client}.Main()
}
