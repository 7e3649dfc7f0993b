// Package helper makes a game's client into the process that an engine runs beside itself. This is the whole program:
//
//	func main() { helper.Main(mygame.Game) }
//
// A game's "sdk" command writes and builds it. docs/contributors/bridge.md has what it speaks.
package helper

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
)

// Main serves the engine that started this process, and returns when that has gone. It exits on a failure.
//
// It takes the arguments of the game's own "helper" command, so that an engine can start either program.
func Main(game *sessioncore.Game) {
	if len(os.Args) < 2 || os.Args[1] != "helper" {
		fmt.Fprintf(os.Stderr, "This is the network client of %s, which the game starts by itself.\n", game.Name())
		os.Exit(2)
	}
	flags := flag.NewFlagSet("helper", flag.ExitOnError)
	addressFile := flags.String("address-file", "", "write the address to this `file`, and not to standard output")
	schema := flags.Bool("schema", false, "print the schema, and exit")
	_ = flags.Parse(os.Args[2:]) // it exits on an error
	if *schema {
		fmt.Println(model.Of(game).Schema)
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := helper.Run(ctx, game, *addressFile, os.Stdout)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
