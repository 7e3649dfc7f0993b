// Command ball is the ball game's binary, with every subcommand.
package main

import (
	"github.com/tickhall/tickhall/cli"
	"github.com/tickhall/tickhall/examples/ball"
	"github.com/tickhall/tickhall/examples/ball/bot"
)

func main() {
	cli.App{Game: ball.Game, Queues: ball.Queues, Bot: bot.New}.Main()
}
