package cli

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/clientsdk/hosting"
)

// hostCommand is plain server mode.
type hostCommand struct {
	Listen     string            `env:"TICKHALL_LISTEN" default:":7710" placeholder:"ADDR" help:"The UDP address (default ${default})."`
	Advertise  []string          `env:"TICKHALL_ADVERTISE" placeholder:"HOST:PORT" help:"What the invite says in place of this machine's addresses, such as a forwarded port."`
	Players    int               `env:"TICKHALL_PLAYERS" default:"8" help:"How many can play at once."`
	Teams      int               `env:"TICKHALL_TEAMS" default:"2" help:"How many teams they are dealt into."`
	Spectators int               `env:"TICKHALL_SPECTATORS" default:"0" help:"How many can watch."`
	Setting    map[string]string `env:"TICKHALL_SETTING" placeholder:"KEY=VALUE" help:"A setting of the match."`

	Match matchFlags `embed:""`
}

func (c *hostCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	server, err := hosting.Serve(app.Game, hosting.Config{
		Listen: c.Listen, Advertise: c.Advertise, Settings: c.Setting, Players: c.Players, Teams: c.Teams, Spectators: c.Spectators,
		TickRate: c.Match.TickRate, SendRate: c.Match.SendRate, Grace: c.Match.Grace, KeepEmpty: true,
	})
	if err != nil {
		return err
	}
	fmt.Fprintln(k.Stdout, server.Invite())
	select {
	case <-server.Done():
	case <-ctx.Done():
		server.Close()
	}
	slog.Info("match ended", "outcome", server.Result().GetOutcome(), "reason", server.Result().GetReason())
	return nil
}
