package cli

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/enginesdk"
	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/model"
)

// sdkCommand writes all that an engine's programmer needs.
type sdkCommand struct {
	Dir     string   `arg:"" help:"The directory to write. Files of the same names are replaced."`
	Target  []string `env:"TICKHALL_TARGET" placeholder:"OS/ARCH" help:"Build the helper for these too, as in windows/amd64,darwin/arm64."`
	Library bool     `env:"TICKHALL_LIBRARY" help:"Build the C library too, for --target or else for this machine. It needs a C compiler, which the variable CC can name."`
	Game    string   `env:"TICKHALL_GAME" placeholder:"PACKAGE.NAME" help:"The variable that holds the game (default the one that main gives to cli.App)."`

	targets []enginesdk.Target
}

func (c *sdkCommand) Validate() error {
	for _, text := range c.Target {
		target, err := enginesdk.ParseTarget(text)
		if err != nil {
			return err
		}
		c.targets = append(c.targets, target)
	}
	return nil
}

func (c *sdkCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	err := enginesdk.Write(ctx, enginesdk.Config{Game: app.Game, Dir: c.Dir, Targets: c.targets, Library: c.Library, Variable: c.Game, Log: k.Stdout})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(k.Stdout, "The SDK of %s %s is in %s. Start with its README.md.\n", app.Game.Name(), app.Game.Version(), c.Dir)
	return err
}

// helperCommand lets the game's own binary stand in for the small helper. Its flags are those of helper.Main.
type helperCommand struct {
	AddressFile string `placeholder:"FILE" help:"Write the address to this file, and not to standard output."`
	Schema      bool   `help:"Print the schema, and exit."`
}

func (c *helperCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	if c.Schema {
		_, err := fmt.Fprintln(k.Stdout, model.Of(app.Game).Schema)
		return err
	}
	return helper.Run(ctx, app.Game, c.AddressFile, k.Stdout)
}
