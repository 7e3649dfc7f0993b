package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/watch"
)

// supervise is dev --watch. The session processes and the bots are in a worker, which each build replaces.
func (c *devCommand) supervise(ctx context.Context, k *kong.Context, app App) error {
	watcher, err := watch.New(ctx, watch.Config{
		Args: k.Args, Page: app.Page, Client: app.Client, Helper: c.Helper,
		Stdout: k.Stdout, Stderr: k.Stderr, Say: func(message string) { say(k.Stdout, message) },
	})
	if err != nil {
		return err
	}
	defer watcher.Close()
	queuesFile := c.Queues
	if queuesFile == "" {
		if queuesFile, err = watcher.QueuesFile(app.Queues); err != nil {
			return err
		}
	}
	backend, err := c.startBackend(ctx, app, queuesFile, watcher.Pages(), watcher.Controls())
	if err != nil {
		return err
	}
	defer backend.close()
	backend.announce(k.Stdout, app)
	watcher.Run(ctx, backend.fleet())
	return nil
}

// say prints a message in the place of the summary, which then appears below it.
func say(out io.Writer, message string) {
	var text strings.Builder
	if isTerminal(out) {
		text.WriteString("\r\x1b[J")
	}
	for line := range strings.SplitSeq(message, "\n") {
		text.WriteString(printable(line) + "\n")
	}
	fmt.Fprintln(out, text.String())
}
