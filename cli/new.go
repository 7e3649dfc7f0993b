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
	From     string `env:"TICKHALL_FROM" enum:"starter,raid" default:"starter" placeholder:"EXAMPLE" help:"The game to start from: starter, a small 2D one, or raid, a 3D co-op game with physics (default ${default})."`
	Module   string `env:"TICKHALL_MODULE" placeholder:"PATH" help:"The Go module's path (default example.com/NAME)."`
	Tickhall string `env:"TICKHALL_TICKHALL" placeholder:"DIR|VERSION" help:"A checkout of Tickhall, or a version or commit for Go to fetch (default the one that this program was built from)."`
}

func (c *newCommand) Run(ctx context.Context, k *kong.Context) error {
	source, err := scaffold.Find(ctx, c.Tickhall)
	if err != nil {
		return err
	}
	if err := source.Write(c.Dir, c.Module, c.From); err != nil {
		return err
	}
	_, err = fmt.Fprintf(k.Stdout, "The game is in %s, and builds on %s. From there:\n\n  go test ./...\n  go run . dev --watch\n\nThen read %s.\n",
		c.Dir, source, source.Manual(c.From))
	return err
}
