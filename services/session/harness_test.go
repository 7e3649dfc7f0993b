package session_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/goleak"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/testrace"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestMain(m *testing.M) {
	testrace.Parallel(12)
	goleak.VerifyTestMain(m)
}

const (
	backendKey  = "the-backend's-key-in-tests"
	operatorKey = "the-operators'-key-in-tests"
	queues      = `
queues:
  solo:    {teams: 1, team_size: 1}
  duel:    {teams: 2, team_size: 1}
  fragile: {teams: 1, team_size: 1, recovery: false}
  dungeon: {teams: 1, team_size: 3, roles: {tank: 1, healer: 1, damage: 1}, smaller: {after: 1h, team_size: 1}}
  hundred: {teams: 2, team_size: 50}
`
)

var eventually = testgame.Eventually

// fleet is a real etcd and a real lobby, to which a test adds session processes and players.
type fleet struct {
	*testing.T
	ctx   context.Context
	log   *slog.Logger
	etcd  *embeddedetcd.Server
	gate  *gate // in front of etcd
	lobby *lobby.Server
	named int
	// patience is that of each client of the lobby. Zero is the SDK's default.
	patience time.Duration
}

func newFleet(t *testing.T) *fleet {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	f := &fleet{T: t, ctx: ctx, log: slog.New(slog.NewTextHandler(t.Output(), nil)), etcd: must(embeddedetcd.Start(embeddedetcd.Config{Listen: testport.Reserve(t)}))}
	t.Cleanup(func() { f.etcd.Close() })
	f.gate = f.newGate(f.etcd.Addr())
	f.lobby = must(lobby.Start(ctx, lobby.Config{
		Listen: testport.Reserve(t), Etcd: f.through(f.gate), Queues: []byte(queues), Logger: f.log,
		Guests: true, BackendKeys: []string{backendKey}, OperatorKeys: []string{operatorKey}, CallRate: 1000, SignInRate: 1000, LostAfter: 8 * time.Second,
	}))
	t.Cleanup(f.lobby.Close)
	return f
}

func parallelFleet(t *testing.T) *fleet {
	t.Parallel()
	return newFleet(t)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f *fleet) through(g *gate) services.EtcdConfig {
	return services.EtcdConfig{Endpoints: []string{g.Addr().String()}}
}

func (f *fleet) process(cfg session.Config) *session.Server {
	f.named++
	cfg.Game, cfg.Name = cmp.Or(cfg.Game, testgame.Game), cmp.Or(cfg.Name, fmt.Sprint("s", f.named))
	cfg.Listen, cfg.Logger = cmp.Or(cfg.Listen, testport.Reserve(f)), cmp.Or(cfg.Logger, f.log)
	if cfg.Etcd.Endpoints == nil {
		cfg.Etcd = f.through(f.gate)
	}
	p := must(session.Start(f.ctx, cfg))
	f.Cleanup(p.Close)
	return p
}

// standBy starts a process, and returns once it holds a checkpoint and the players know of it.
func (f *fleet) standBy(cfg session.Config, players ...*testgame.Player) *session.Server {
	f.Helper()
	p := f.process(cfg)
	etcd := f.etcdClient()
	eventually(f, "etcd names the standby", func() bool { return p.Stats().Standbys > 0 && allGuarded(f.ctx, etcd) })
	for _, player := range players {
		player.PlaysOn()
	}
	return p
}

// allGuarded reports whether every match that should have a standby has one.
func allGuarded(ctx context.Context, etcd *clientv3.Client) bool {
	for _, kv := range must(etcd.Get(ctx, "/tickhall/v1/live/matches/", clientv3.WithPrefix())).Kvs {
		var match record.Match
		if proto.Unmarshal(kv.Value, &match) != nil || match.Recovery && match.Standby == "" {
			return false
		}
	}
	return true
}

func (f *fleet) etcdClient() *clientv3.Client {
	client := must(clientv3.New(clientv3.Config{Endpoints: []string{f.etcd.Addr()}, Logger: zap.NewNop()}))
	f.Cleanup(func() { client.Close() })
	return client
}

func (f *fleet) client() *clientsdk.Lobby {
	l := must(clientsdk.NewLobby(clientsdk.LobbyConfig{
		Addresses: []string{f.lobby.Addr()}, Game: testgame.Game.Name(), Version: testgame.Game.Version(), Patience: f.patience,
	}))
	f.Cleanup(l.Close)
	return l
}

// seat is an assignment, with the lobby client that got it.
type seat struct {
	*pb.Assignment
	lobby *clientsdk.Lobby
}

// seats queues so many players at once.
func (f *fleet) seats(queue string, count int) []seat {
	f.Helper()
	seats, failures := make([]seat, count), make([]error, count)
	var queueing sync.WaitGroup
	for i := range seats {
		seats[i].lobby = f.client()
		queueing.Go(func() {
			seats[i].Assignment, failures[i] = seats[i].lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: queue})
		})
	}
	queueing.Wait()
	if errors.Join(failures...) != nil {
		f.Fatal(errors.Join(failures...))
	}
	return seats
}

// join takes a seat, with the lobby to fall back on.
func (f *fleet) join(s seat, options clientsdk.JoinOptions) *testgame.Player {
	f.Helper()
	p := testgame.NewPlayer(f, testgame.Game)
	return p.Play(s.lobby.Join(f.ctx, p.Stage, s.Assignment, options))
}

func (f *fleet) solo() *testgame.Player {
	f.Helper()
	return f.join(f.seats("solo", 1)[0], clientsdk.JoinOptions{})
}

// results waits for so many results, and returns them in the order in which they were recorded.
func (f *fleet) results(count int) (results []*pb.Result) {
	f.Helper()
	conn := must(grpc.NewClient(f.lobby.Addr(), grpc.WithTransportCredentials(insecure.NewCredentials())))
	defer conn.Close()
	ctx := metadata.AppendToOutgoingContext(f.ctx, "authorization", "Bearer "+backendKey)
	for cursor := int64(0); len(results) < count && f.ctx.Err() == nil; time.Sleep(50 * time.Millisecond) {
		stream := must(tickhallv1grpc.NewBackendServiceClient(conn).WatchResults(ctx, &pb.WatchResultsRequest{Cursor: cursor}))
		for len(results) < count {
			next, err := stream.Recv()
			if err != nil {
				break
			}
			results, cursor = append(results, next.Result), next.Cursor
		}
	}
	if len(results) < count {
		f.Fatalf("%d of %d results came", len(results), count)
	}
	return results
}

// ends checks that a player is told how the match ended.
func (f *fleet) ends(p *testgame.Player, outcome pb.Outcome, reason string) {
	f.Helper()
	if err := p.Ended(); !errors.Is(err, clientsdk.ErrOver) || p.Result().Outcome != outcome || !strings.Contains(p.Result().Reason, reason) {
		f.Fatalf("the seat ended with %v and the result %v; want %v and %q", err, p.Result(), outcome, reason)
	}
}

func (f *fleet) refused(err error, code sessioncore.Code, words ...string) {
	f.Helper()
	refusal, ok := errors.AsType[*sessioncore.Refusal](err)
	if !ok || refusal.Code != code {
		f.Fatalf("got %#v; want a refusal with code %d", err, code)
	}
	for _, word := range words {
		if !strings.Contains(refusal.Reason, word) {
			f.Errorf("the refusal %q does not say %q", refusal.Reason, word)
		}
	}
}

// gate relays TCP. While it is shut, it holds every byte back.
type gate struct {
	net.Listener
	shut sync.RWMutex
}

func (f *fleet) newGate(target string) *gate {
	g := &gate{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	f.Cleanup(func() { g.Close() })
	pass := func(to, from net.Conn) {
		defer to.Close()
		_, _ = io.Copy(gated{to, g}, from)
	}
	go func() {
		for in, err := g.Accept(); err == nil; in, err = g.Accept() {
			out, err := net.Dial("tcp", target)
			if err != nil {
				in.Close()
				continue
			}
			go pass(in, out)
			go pass(out, in)
		}
	}()
	return g
}

type gated struct {
	io.Writer
	*gate
}

func (g gated) Write(p []byte) (int, error) {
	g.shut.RLock()
	g.shut.RUnlock() //nolint:staticcheck // the wait is the point
	return g.Writer.Write(p)
}

// cut shuts gates until the function that it returns is called, or the test ends.
func (f *fleet) cut(gates ...*gate) (mend func()) {
	for _, g := range gates {
		g.shut.Lock()
	}
	mend = sync.OnceFunc(func() {
		for _, g := range gates {
			g.shut.Unlock()
		}
	})
	f.Cleanup(mend)
	return mend
}
