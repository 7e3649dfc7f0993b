package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/site"
)

// webCommand prepares a game's web client for shipping.
type webCommand struct {
	Build  webBuildCommand  `cmd:"" help:"Build the client into the page's directory, so that the next binary carries it."`
	Export webExportCommand `cmd:"" help:"Write the page and the client to a directory, for a static host."`
	Types  webTypesCommand  `cmd:"" help:"Print the game's TypeScript types."`
}

type webBuildCommand struct {
	Dir string `arg:"" help:"The directory that the game embeds as its page."`
}

func (c *webBuildCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	client, err := site.Build(ctx, app.Client)
	if err != nil {
		return err
	}
	if err := client.Save(c.Dir); err != nil {
		return err
	}
	_, err = fmt.Fprintf(k.Stdout, "The client is in %s, and takes %.2f MB gzipped.\n", c.Dir, float64(client.Size())/1e6)
	return err
}

type webExportCommand struct {
	Dir string `arg:"" help:"The directory to write."`
}

func (c *webExportCommand) Run(ctx context.Context, app App) error {
	if app.Page == nil {
		return errors.New("this game has no page; set App.Page")
	}
	client, err := site.Build(ctx, app.Client)
	if err != nil {
		return err
	}
	return site.Export(c.Dir, app.Page, client)
}

type webTypesCommand struct{}

func (webTypesCommand) Run(k *kong.Context, app App) error {
	_, err := fmt.Fprint(k.Stdout, site.TypeScript(app.Game))
	return err
}
