// Command tickhall runs Tickhall with the sample game. A studio's own binary is these same lines.
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/examples/arena/web"
)

func main() {
	cli.App{Game: arena.Game, Queues: arena.Queues, Bot: bot.New, Page: web.Page, Client: web.Client}.Main()
}
