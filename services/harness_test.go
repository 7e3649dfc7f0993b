// These tests are of what needs a lobby, session processes and a store together.
package services_test

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/lootgame"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	backendKey  = "the-backend's-key-in-tests"
	operatorKey = "the-operators'-key-in-tests"
	queues      = "queues: {solo: {teams: 1, team_size: 1}, duel: {teams: 2, team_size: 1, rating: true}}"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// setup is a game, its queues, and the method that takes its orders.
type setup struct {
	game   *sessioncore.Game
	queues string
	do     *sessioncore.Method[*wrapperspb.StringValue, *wrapperspb.StringValue]
	// adjust, if set, changes each session process.
	adjust func(*fleet, *session.Config)
}

// fleet is an etcd, a lobby and a session process, which is the last that was started.
type fleet struct {
	*testing.T
	setup
	ctx     context.Context
	config  lobby.Config
	lobby   *lobby.Server
	process *session.Server
	conn    *grpc.ClientConn
	saved   tickhallv1grpc.SavedDataServiceClient
	privacy tickhallv1grpc.PrivacyServiceClient
}

// onEachStore runs a test on a fleet with each kind of store.
func onEachStore(t *testing.T, test func(*fleet)) {
	t.Parallel()
	teststore.Each(t, func(t *testing.T, address string) {
		teststore.Open(t, address) // so that the lobby need not wait for the schema
		test(newFleet(t, address))
	})
}

func newFleet(t *testing.T, store string) *fleet {
	return setup{game: lootgame.Game, queues: queues, do: lootgame.Do}.start(t, store)
}

func (s setup) start(t *testing.T, store string) *fleet {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	etcd := must(embeddedetcd.Start(embeddedetcd.Config{Listen: testport.Reserve(t)}))
	t.Cleanup(etcd.Close)
	f := &fleet{T: t, setup: s, ctx: ctx, config: lobby.Config{
		Listen: testport.Reserve(t), Etcd: services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, Store: store, Queues: []byte(s.queues),
		Guests: true, BackendKeys: []string{backendKey}, OperatorKeys: []string{operatorKey}, CallRate: 1000, SignInRate: 1000,
		Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}}
	f.startLobby()
	t.Cleanup(func() { f.lobby.Close() })
	f.startProcess(s.game)
	f.conn = must(grpc.NewClient(f.config.Listen, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithDefaultCallOptions(grpc.WaitForReady(true))))
	t.Cleanup(func() { f.conn.Close() })
	f.saved, f.privacy = tickhallv1grpc.NewSavedDataServiceClient(f.conn), tickhallv1grpc.NewPrivacyServiceClient(f.conn)
	return f
}

func (f *fleet) startLobby() { f.lobby = must(lobby.Start(f.ctx, f.config)) }

func (f *fleet) startProcess(game *sessioncore.Game) {
	config := session.Config{Game: game, Etcd: f.config.Etcd, Listen: testport.Reserve(f), TickRate: 20, Logger: f.config.Logger}
	if f.adjust != nil {
		f.adjust(f, &config)
	}
	f.process = must(session.Start(f.ctx, config))
	f.Cleanup(f.process.Kill)
}

// awaitStandby returns once another process could recover each of this one's matches.
func (f *fleet) awaitStandby(owner *session.Server) {
	testgame.Eventually(f, "every match has a standby", func() bool {
		return testmetric.Sum(owner.Metrics(), "session_unprotected_matches") == 0
	})
}

func (f *fleet) bearing(key string) context.Context {
	return metadata.AppendToOutgoingContext(f.ctx, "authorization", "Bearer "+key)
}

func (f *fleet) ok(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// refused checks an error's code, and that its message has some words.
func (f *fleet) refused(err error, code codes.Code, words string) {
	f.Helper()
	got := status.Code(err)
	if own := sessioncore.CodeOf(err); own != 0 {
		got = codes.Code(own)
	}
	if got != code || !strings.Contains(err.Error(), words) {
		f.Errorf("got %v (%v), want %v with %q", got, err, code, words)
	}
}

func (f *fleet) client(cfg clientsdk.LobbyConfig) *clientsdk.Lobby {
	cfg.Game, cfg.Version = f.game.Name(), f.game.Version()
	if cfg.Addresses == nil {
		cfg.Addresses = []string{f.config.Listen}
	}
	client := must(clientsdk.NewLobby(cfg))
	f.Cleanup(client.Close)
	return client
}

func (f *fleet) guest(secret string) *clientsdk.Lobby {
	return f.client(clientsdk.LobbyConfig{GuestSecret: secret})
}

// member is a player whom the backend has signed in.
func (f *fleet) member(account string) *clientsdk.Lobby {
	return f.client(clientsdk.LobbyConfig{AccessToken: func(context.Context) (*pb.AccessToken, error) {
		request := &pb.MintTokenRequest{Player: &pb.Player{Account: account, DisplayName: "Sir " + account}}
		minted, err := tickhallv1grpc.NewBackendServiceClient(f.conn).MintToken(f.bearing(backendKey), request)
		return minted.GetAccess(), err
	}})
}

func (f *fleet) write(requestID string, writes ...*pb.DocumentWrite) (*pb.WriteDocumentsResponse, error) {
	return f.saved.WriteDocuments(f.bearing(backendKey), &pb.WriteDocumentsRequest{Game: "loot", RequestId: requestID, Writes: writes})
}

func (f *fleet) expectBag(client *clientsdk.Lobby, coins int, items ...string) {
	f.Helper()
	bag := must(clientsdk.GetDocument(f.ctx, client, lootgame.Bag, ""))
	if bag.Coins != coins || !slices.Equal(bag.Items, items) {
		f.Errorf("the bag is %+v, want %d coins and %q", bag, coins, items)
	}
}

// player is in a match. Its frames run only while the test waits for it.
type player struct {
	*clientsdk.Match
	f     *fleet
	stage *sessioncore.Stage
	news  []string
	last  time.Time
	err   error
}

func (f *fleet) newPlayer() *player {
	p := &player{f: f, stage: sessioncore.NewStage(f.game), last: time.Now()}
	if f.do == lootgame.Do {
		lootgame.Told.On(p.stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, news lootgame.News) {
			p.news = append(p.news, news.Text)
		})
	} else {
		towngame.Told.On(p.stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, news towngame.News) {
			p.news = append(p.news, news.Text)
		})
	}
	return p
}

// play queues all the clients, and returns once each has joined.
func (f *fleet) play(queue string, clients ...*clientsdk.Lobby) (players []*player) {
	joined := make(chan error, len(clients))
	for _, client := range clients {
		p := f.newPlayer()
		players = append(players, p)
		go func() {
			var err error
			p.Match, err = client.Play(f.ctx, p.stage, clientsdk.QueueOptions{Queue: queue}, clientsdk.JoinOptions{})
			joined <- err
		}()
	}
	for range clients {
		f.ok(<-joined)
	}
	for _, p := range players {
		f.Cleanup(p.Close)
	}
	return players
}

func (p *player) until(what string, done func() bool) {
	p.f.Helper()
	testgame.Eventually(p.f, what, func() bool {
		now := time.Now()
		if p.err == nil {
			p.err = p.Update(now.Sub(p.last))
		}
		p.last = now
		return done()
	})
}

// hears waits for the next news, and compares its start.
func (p *player) hears(want ...string) {
	p.f.Helper()
	p.until("the player hears "+strings.Join(want, ", "), func() bool { return len(p.news) >= len(want) })
	if !slices.EqualFunc(p.news[:len(want)], want, strings.HasPrefix) {
		p.f.Fatalf("the player heard %q, want %q", p.news, want)
	}
	p.news = p.news[len(want):]
}

func (p *player) orders(orders ...string) {
	p.f.Helper()
	for _, order := range orders {
		answered := false
		p.f.ok(clientsdk.Request(p.Match, p.f.do, wrapperspb.String(order), func(_ *wrapperspb.StringValue, err error) {
			p.f.ok(err)
			answered = true
		}))
		p.until("the order is answered", func() bool { return answered })
	}
}

func (p *player) finishes() {
	p.f.Helper()
	p.orders("end")
	p.until("the match is over", func() bool { return p.err != nil })
}
