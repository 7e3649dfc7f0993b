package services_test

import (
	"errors"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/sessioncore"
)

const townQueues = `queues:
  inn: {teams: 1, team_size: 4, room: {linger: 0s}, private: true, private_settings: {town: ["yes"]}}
  hall: {teams: 1, team_size: 4, room: true, private: true, attributes: [mode]}
  booth: {teams: 1, team_size: 1, room: {copies: 1}}
  town: {teams: 1, team_size: 8, room: {persistent: true, linger: 0s, copies: 1}, private: true, settings: {town: "yes"}}
  mission: {teams: 1, team_size: 4}
  drop-in: {teams: 1, team_size: 2, smaller: {after: 0s, team_size: 1}}
  zone: {teams: 1, team_size: 2, room: true, attributes: {name: [a, b, c, d, e, f]}}
  pair: {teams: 1, team_size: 2, accept: 10s}
  show: {teams: 1, team_size: 2, room: true, spectators: {limit: 2}, settings: {town: "yes"}}
  club: {teams: 1, team_size: 2, room: true, private: true, spectators: true}
  rerun: {teams: 1, team_size: 2, room: true, spectators: {delay: 2s}, settings: {town: "yes"}}
`

var town = setup{game: towngame.Game, queues: townQueues, do: towngame.Do}

// newTown starts a fleet of the town game, with a store of the usual kind.
func newTown(t *testing.T) *fleet {
	t.Parallel()
	return town.start(t, t.TempDir()+"/store.db")
}

func inTownOnEachStore(t *testing.T, test func(*fleet)) {
	t.Parallel()
	teststore.Each(t, func(t *testing.T, address string) {
		teststore.Open(t, address)
		test(town.start(t, address))
	})
}

func (f *fleet) enter(client *clientsdk.Lobby, options clientsdk.QueueOptions) (*player, error) {
	p := f.newPlayer()
	var err error
	p.Match, err = client.Play(f.ctx, p.stage, options, clientsdk.JoinOptions{})
	if err == nil {
		f.Cleanup(p.Close)
		p.until("the player has a pocket", p.hasPocket)
	}
	return p, err
}

func (f *fleet) enters(client *clientsdk.Lobby, options clientsdk.QueueOptions) *player {
	f.Helper()
	p, err := f.enter(client, options)
	f.ok(err)
	return p
}

// allEnter has the clients ask at the same moment.
func (f *fleet) allEnter(queue string, clients ...*clientsdk.Lobby) []*player {
	players, failures := make([]*player, len(clients)), make([]error, len(clients))
	var joining sync.WaitGroup
	for i, client := range clients {
		players[i] = f.newPlayer()
		joining.Go(func() {
			players[i].Match, failures[i] = client.Play(f.ctx, players[i].stage, in(queue), clientsdk.JoinOptions{})
		})
	}
	joining.Wait()
	f.ok(errors.Join(failures...))
	for _, p := range players {
		f.Cleanup(p.Close)
		p.until("the player has a pocket", p.hasPocket)
	}
	return players
}

func in(queue string) clientsdk.QueueOptions { return clientsdk.QueueOptions{Queue: queue} }

func zone(name string) clientsdk.QueueOptions {
	return clientsdk.QueueOptions{Queue: "zone", Attributes: map[string]string{"name": name}}
}

func (f *fleet) spectate(client *clientsdk.Lobby, watch clientsdk.SpectateOptions) (*player, error) {
	p := f.newPlayer()
	var err error
	p.Match, err = client.Spectate(f.ctx, p.stage, watch, clientsdk.JoinOptions{Patience: time.Second * 20})
	if err == nil {
		f.Cleanup(p.Close)
	}
	return p, err
}

func (p *player) hasPocket() bool {
	_, _, has := towngame.Pockets.OwnedBy(p.stage, p.stage.Self())
	return has
}

func (p *player) pocket() int {
	_, pocket, _ := towngame.Pockets.OwnedBy(p.stage, p.stage.Self())
	return pocket.Coins
}

func (p *player) chest() towngame.Chest {
	_, chest, _ := towngame.Chests.OwnedBy(p.stage, 0)
	return chest
}

func (p *player) pocketsShown() (count int) {
	for range towngame.Pockets.All(p.stage) {
		count++
	}
	return count
}

// sends gives an order whose answer a move may overtake.
func (p *player) sends(order string) {
	p.f.ok(clientsdk.Request(p.Match, towngame.Do, wrapperspb.String(order), func(_ *wrapperspb.StringValue, err error) {
		if sessioncore.CodeOf(err) != 0 {
			p.f.Errorf("%s: %v", order, err)
		}
	}))
}

// arrives waits for the player's nth move, and checks what they have brought.
func (p *player) arrives(nth, coins int) {
	p.f.Helper()
	p.until("the player has moved", func() bool { return p.err != nil || p.Stats().Moves == nth && p.hasPocket() })
	if p.err != nil || p.pocket() != coins {
		p.f.Fatalf("the player has %d coins, want %d: %v", p.pocket(), coins, p.err)
	}
}

func (f *fleet) status() *pb.GetStatusResponse {
	return must(tickhallv1grpc.NewOperatorServiceClient(f.conn).GetStatus(f.bearing(operatorKey), &pb.GetStatusRequest{}))
}

func (f *fleet) purse(client *clientsdk.Lobby) int {
	return must(clientsdk.GetDocument(f.ctx, client, towngame.Purse, ""))
}
