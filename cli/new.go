package cli

import (
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
)

// newCommand starts a studio's own game.
type newCommand struct {
	Dir      string `arg:"" help:"A new or empty directory. The game is named after it."`
	Module   string `env:"TICKHALL_MODULE" placeholder:"PATH" help:"The Go module's path (default example.com/NAME)."`
	Tickhall string `env:"TICKHALL_TICKHALL" placeholder:"DIR|VERSION" help:"A checkout of Tickhall, or a version or commit for Go to fetch (default the one that this program was built from)."`
}

func (c *newCommand) Run(ctx context.Context, k *kong.Context) error {
	source, err := scaffold.Find(ctx, c.Tickhall)
	if err != nil {
		return err
	}
	if err := source.Write(c.Dir, c.Module); err != nil {
		return err
	}
	_, err = fmt.Fprintf(k.Stdout, "The game is in %s, and builds on %s. From there:\n\n  go test ./...\n  go run . dev\n\nThe tutorial is %s.\n",
		c.Dir, source, source.Tutorial())
	return err
}
