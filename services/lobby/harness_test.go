package lobby_test

import (
	"cmp"
	"context"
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
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/testrace"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	backendKey  = "the-backend-key-of-the-tests"
	operatorKey = "the-operator-key-of-the-tests"
	// patience bounds every wait. It is reached only when a test fails.
	patience = 3 * time.Minute

	searching = pb.TicketState_TICKET_STATE_SEARCHING
	accepting = pb.TicketState_TICKET_STATE_ACCEPTING
	placing   = pb.TicketState_TICKET_STATE_PLACING
	assigned  = pb.TicketState_TICKET_STATE_ASSIGNED
	finished  = pb.TicketState_TICKET_STATE_FINISHED
	cancelled = pb.TicketState_TICKET_STATE_CANCELLED
	expired   = pb.TicketState_TICKET_STATE_EXPIRED
	declined  = pb.TicketState_TICKET_STATE_DECLINED

	queues = `
queues:
  default: {teams: 2, team_size: 1, settings: {map: yard, turrets: on}}
  solo: {teams: 1, team_size: 1}
  pairs: {teams: 2, team_size: 2, private: true, private_settings: {map: [yard, dock]}, settings: {map: yard}, recovery: false}
  ranked: {teams: 2, team_size: 1, skill: {window: 100, widen_per_second: 1, max_window: 400}}
  near: {teams: 2, team_size: 1, ping: {limit: 50, widen_per_second: 1, max_limit: 200}}
  modes: {teams: 2, team_size: 1, attributes: {mode: [flag, hill]}}
  ready: {teams: 2, team_size: 1, accept: 1h}
  hasty: {teams: 2, team_size: 1, accept: 3s}
  brief: {teams: 2, team_size: 1, timeout: 200ms}
  coop: {teams: 1, team_size: 4, smaller: {after: 1h, team_size: 1}}
  royale: {teams: 100, team_size: 1}
`
)

var quiet = slog.New(slog.DiscardHandler)

func TestMain(m *testing.M) {
	testrace.Parallel(8)
	goleak.VerifyTestMain(m)
}

// fleet is a real etcd with whatever a test starts on it.
type fleet struct {
	*testing.T
	ctx      context.Context
	etcd     *embeddedetcd.Server
	raw      *clientv3.Client
	registry *registry.Registry
}

func newFleet(t *testing.T) *fleet { return newFleetOn(t, embeddedetcd.Config{}) }

func newFleetOn(t *testing.T, cfg embeddedetcd.Config) *fleet {
	t.Parallel()
	return newFleetAlone(t, cfg)
}

// newFleetAlone is for a test that runs beside no other: one that measures the process, or one with so many goroutines
// at work that on a busy machine the others' calls to etcd would time out.
func newFleetAlone(t *testing.T, cfg embeddedetcd.Config) *fleet {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	cfg.Listen = testport.Reserve(t)
	f := &fleet{T: t, ctx: ctx, etcd: must(embeddedetcd.Start(cfg))}
	t.Cleanup(func() { f.etcd.Close() })
	f.raw = must(clientv3.New(clientv3.Config{Endpoints: []string{f.etcd.Addr()}, Logger: zap.NewNop()}))
	t.Cleanup(func() { f.raw.Close() })
	f.registry = f.open(f.etcd.Addr())
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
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
	got := cmp.Or(codes.Code(sessioncore.CodeOf(err)), status.Code(err))
	if got != code || !strings.Contains(err.Error(), words) {
		f.Errorf("got %v (%v), want %v with %q", got, err, code, words)
	}
}

func (f *fleet) until(what string, holds func() bool) {
	f.Helper()
	for !holds() {
		select {
		case <-f.ctx.Done():
			f.Fatalf("gave up waiting until %s", what)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

func (f *fleet) open(address string) *registry.Registry {
	r := must(registry.Open(f.ctx, services.EtcdConfig{Endpoints: []string{address}}, quiet))
	f.Cleanup(r.Close)
	return r
}

// count counts the keys in a table.
func (f *fleet) count(table string) int {
	return int(must(f.raw.Get(f.ctx, "/tickhall/v1/"+table, clientv3.WithPrefix(), clientv3.WithCountOnly())).Count)
}

// process describes a session process. Nothing listens at its address.
func process(name string, capacity uint32) *record.Process {
	return &record.Process{Name: name, Address: name + ".invalid:7777", Game: "arena", Version: "1", Capacity: capacity, Pins: [][]byte{{1}}}
}

func (f *fleet) host(self *record.Process, lasts time.Duration) *standin.Process {
	p := must(standin.Start(f.ctx, f.registry, self, lasts))
	f.Cleanup(p.Close)
	return p
}

// pingable returns an address that answers the SDK's pings.
func (f *fleet) pingable() string {
	l := must(net.Listen("tcp", "127.0.0.1:0"))
	f.Cleanup(func() { l.Close() })
	return l.Addr().String()
}

// replica is a lobby with clients of its services.
type replica struct {
	*lobby.Server
	tickhallv1grpc.LobbyServiceClient
	tickhallv1grpc.BackendServiceClient
	tickhallv1grpc.OperatorServiceClient
	f    *fleet
	conn *grpc.ClientConn
}

func (f *fleet) config() lobby.Config {
	return lobby.Config{
		Listen: testport.Reserve(f), Etcd: services.EtcdConfig{Endpoints: []string{f.etcd.Addr()}}, Queues: []byte(queues),
		Guests: true, BackendKeys: []string{backendKey}, OperatorKeys: []string{operatorKey}, Logger: quiet,
	}
}

func (f *fleet) lobby(edits ...func(*lobby.Config)) *replica {
	cfg := f.config()
	for _, edit := range edits {
		edit(&cfg)
	}
	s := must(lobby.Start(f.ctx, cfg))
	f.Cleanup(s.Close)
	conn := must(grpc.NewClient(s.Addr(), grpc.WithTransportCredentials(insecure.NewCredentials())))
	f.Cleanup(func() { conn.Close() })
	return &replica{
		s, tickhallv1grpc.NewLobbyServiceClient(conn), tickhallv1grpc.NewBackendServiceClient(conn),
		tickhallv1grpc.NewOperatorServiceClient(conn), f, conn,
	}
}

func (f *fleet) bearing(credential string) context.Context {
	return metadata.AppendToOutgoingContext(f.ctx, "authorization", "Bearer "+credential)
}

// as is the backend acting for a player.
func (f *fleet) as(account string) context.Context {
	return metadata.AppendToOutgoingContext(f.bearing(backendKey), "tickhall-account", account)
}

// client returns the SDK's client for a new guest.
func (f *fleet) client(addresses ...string) *clientsdk.Lobby {
	return f.clientWith(clientsdk.LobbyConfig{Addresses: addresses})
}

func (f *fleet) clientWith(cfg clientsdk.LobbyConfig) *clientsdk.Lobby {
	cfg.Game, cfg.Version = "arena", cmp.Or(cfg.Version, "1")
	if cfg.Ping == nil {
		cfg.Ping = unpinged
	}
	l := must(clientsdk.NewLobby(cfg))
	f.Cleanup(l.Close)
	return l
}

// unpinged leaves the made-up addresses of stand-ins alone.
func unpinged(context.Context, string) (time.Duration, error) { return 0, nil }

// later runs work in the background, and returns the function that waits for it.
func later[T any](work func() (T, error)) func() (T, error) {
	wait := sync.OnceValues(work)
	go wait() //nolint:errcheck // the caller gets the same error
	return wait
}

func spec(queue string) *pb.TicketSpec {
	return &pb.TicketSpec{Queue: queue, Game: "arena", Version: "1"}
}

func (r *replica) try(account string, spec *pb.TicketSpec) (*pb.Ticket, error) {
	response, err := r.CreateTicket(r.f.as(account), &pb.CreateTicketRequest{Spec: spec})
	return response.GetTicket(), err
}

func (r *replica) queue(queue string, accounts ...string) {
	for _, account := range accounts {
		must(r.try(account, spec(queue)))
	}
}

func (r *replica) ticket(account string) *pb.Ticket {
	return must(r.GetTicket(r.f.as(account), &pb.GetTicketRequest{})).Ticket
}

func (r *replica) await(account string, state pb.TicketState) (ticket *pb.Ticket) {
	r.f.Helper()
	r.f.until(account+" is "+state.String(), func() bool {
		response, _ := r.GetTicket(r.f.as(account), &pb.GetTicketRequest{}) // it fails during an outage
		ticket = response.GetTicket()
		return ticket.GetState() == state
	})
	return ticket
}

func (r *replica) seat(account string) *pb.Assignment {
	r.f.Helper()
	return r.await(account, assigned).Assignment
}

func (r *replica) status() *pb.GetStatusResponse {
	return must(r.GetStatus(r.f.bearing(operatorKey), &pb.GetStatusRequest{}))
}

// results reads the next n results after a cursor.
func (r *replica) results(cursor int64, n int) (read []*pb.WatchResultsResponse) {
	ctx, cancel := context.WithCancel(r.f.bearing(backendKey))
	defer cancel()
	stream := must(r.WatchResults(ctx, &pb.WatchResultsRequest{Cursor: cursor}))
	for range n {
		read = append(read, must(stream.Recv()))
	}
	return read
}

func (r *replica) mint(player *pb.Player) *pb.AccessToken {
	return must(r.MintToken(r.f.bearing(backendKey), &pb.MintTokenRequest{Player: player})).Access
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }

func (b *logBuffer) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
