package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const maxBots = 10_000

// botsCommand is the load and soak tool.
type botsCommand struct {
	Lobby      []string          `env:"TICKHALL_LOBBY" default:"127.0.0.1:7700" placeholder:"ADDR" help:"The lobby's replicas (default ${default})."`
	LobbyCA    string            `env:"TICKHALL_LOBBY_CA" name:"lobby-ca" placeholder:"FILE" help:"The CA that signed the lobby's certificate, if the system does not know it."`
	BackendKey string            `env:"TICKHALL_BACKEND_KEY" placeholder:"SECRET" help:"Mint the bots' tokens with the lobby's backend key, for a lobby that takes no guests."`
	Invite     string            `env:"TICKHALL_INVITE" placeholder:"TEXT" help:"Join the host that gave this invite, in place of queueing."`
	Count      int               `env:"TICKHALL_COUNT" default:"8" help:"How many bots."`
	Duration   time.Duration     `env:"TICKHALL_DURATION" default:"20s" help:"How long they play, queueing included. 0 is until Ctrl-C."`
	Queue      string            `env:"TICKHALL_QUEUE" default:"default" help:"The queue that they enter, again after each match."`
	Attribute  map[string]string `env:"TICKHALL_ATTRIBUTE" placeholder:"KEY=VALUE" help:"An attribute of their tickets."`
	Role       []string          `env:"TICKHALL_ROLE" placeholder:"NAME" help:"A role that each of them offers, in a queue with roles (default any)."`
	Transport  string            `env:"TICKHALL_TRANSPORT" enum:"quic,websocket," default:"" placeholder:"NAME" help:"Either quic or websocket, to use that alone (default QUIC where it works)."`
	JSON       bool              `env:"TICKHALL_JSON" name:"json" help:"Print the report as one JSON object."`

	RTT    time.Duration `group:"A bad network" env:"TICKHALL_RTT" name:"rtt" placeholder:"TIME" help:"Added to the round trip, such as 100ms."`
	Jitter time.Duration `group:"A bad network" env:"TICKHALL_JITTER" placeholder:"TIME" help:"The most by which a packet is early or late, such as 10ms."`
	Loss   float64       `group:"A bad network" env:"TICKHALL_LOSS" placeholder:"SHARE" help:"The share of packets that is lost in each direction, such as 0.05."`
}

func (c *botsCommand) Validate() error {
	if c.Count < 1 || c.Count > maxBots {
		return fmt.Errorf("--count must be from 1 to %d", maxBots)
	}
	if c.Duration < 0 {
		return errors.New("--duration must not be negative")
	}
	return impair.Link{RTT: c.RTT, Jitter: c.Jitter, Loss: c.Loss}.Validate()
}

func (c *botsCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	lobby, err := newLobbyClient(c.Lobby, c.LobbyCA)
	if err != nil {
		return err
	}
	defer lobby.close()
	if c.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.Duration)
		defer cancel()
	}
	swarm := bots.Start(ctx, bots.Config{
		Game: app.Game, Bot: app.Bot, Count: c.Count, Invite: c.Invite,
		Lobby:   func(name string) clientsdk.LobbyConfig { return c.lobbyConfig(lobby, name) },
		Queue:   clientsdk.QueueOptions{Queue: c.Queue, Attributes: c.Attribute, Roles: c.Role},
		Options: clientsdk.JoinOptions{Transport: clientsdk.Transport(c.Transport), Network: clientsdk.Network{RTT: c.RTT, Jitter: c.Jitter, Loss: c.Loss}},
	})
	failure := swarm.Wait()
	if report := swarm.Report(); c.JSON {
		err = json.NewEncoder(k.Stdout).Encode(report)
	} else if report.Joined > 0 {
		_, err = fmt.Fprint(k.Stdout, report)
	}
	return errors.Join(failure, err)
}

func (c *botsCommand) lobbyConfig(lobby *lobbyClient, name string) clientsdk.LobbyConfig {
	config := clientsdk.LobbyConfig{Addresses: c.Lobby, CA: lobby.ca}
	if c.BackendKey == "" {
		return config
	}
	player := &tickhallv1.Player{Account: fmt.Sprintf("%s-%x", name, time.Now().UnixNano()), DisplayName: name}
	config.AccessToken = func(ctx context.Context) (*tickhallv1.AccessToken, error) {
		var response tickhallv1.MintTokenResponse
		err := lobby.call(ctx, tickhallv1grpc.BackendService_MintToken_FullMethodName, c.BackendKey,
			&tickhallv1.MintTokenRequest{Player: player}, &response)
		return response.Access, err
	}
	return config
}
