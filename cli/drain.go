package cli

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

// drainCommand does to a session process what SIGTERM does.
type drainCommand struct {
	Name string `arg:"" help:"The session process, as \"status\" names it."`

	Lobby       []string     `env:"TICKHALL_LOBBY" placeholder:"ADDR" help:"Send the order through a lobby, in place of writing it to etcd."`
	LobbyCA     string       `env:"TICKHALL_LOBBY_CA" name:"lobby-ca" placeholder:"FILE" help:"The CA that signed the lobby's certificate, if the system does not know it."`
	OperatorKey string       `env:"TICKHALL_OPERATOR_KEY" placeholder:"SECRET" help:"The lobby's operator key."`
	Etcd        etcdFlags    `embed:""`
	By          operatorName `embed:""`
}

func (c *drainCommand) Run(ctx context.Context, k *kong.Context) error {
	order := c.throughEtcd
	if len(c.Lobby) > 0 {
		order = c.throughLobby
	}
	if err := order(ctx); err != nil {
		return err
	}
	_, err := fmt.Fprintf(k.Stdout, "%s is draining, and exits when its matches have moved or ended\n", c.Name)
	return err
}

func (c *drainCommand) throughEtcd(ctx context.Context) error {
	r, err := registry.Open(ctx, c.Etcd.config(), slog.Default())
	if err != nil {
		return err
	}
	defer r.Close()
	return r.OrderDrain(ctx, c.Name)
}

func (c *drainCommand) throughLobby(ctx context.Context) error {
	lobby, err := newLobbyClient(c.Lobby, c.LobbyCA)
	if err != nil {
		return err
	}
	defer lobby.close()
	return lobby.call(ctx, tickhallv1grpc.OperatorService_DrainProcess_FullMethodName, c.OperatorKey,
		&tickhallv1.DrainProcessRequest{Name: c.Name, Operator: c.By.name()}, &tickhallv1.DrainProcessResponse{})
}
