package lobby_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	_ "google.golang.org/grpc/encoding/gzip"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

const (
	lobbyPath = "/tickhall.v1.LobbyService/"
	// rogue is the address that misbehaving callers have forwarded, so that they do not share the honest ones'.
	rogue = "192.0.2.66"
)

func behindProxy(c *lobby.Config) {
	c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
}

func fromRogue(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "x-forwarded-for", rogue)
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc + stats.StackInuse)
}

// It measures the whole process, so it is not parallel.
func TestHonestPlayersAreMatchedBesideMisbehavingCallers(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby(behindProxy, func(c *lobby.Config) { c.SignInRate = 1 }) // so an address may have 100 things open
	f.host(process("s1", 8), 0)
	r.queue("royale", "mallory")
	r.queue("solo", "victim")
	mallory, victim := r.mint(&pb.Player{Account: "mallory"}).Token, r.seat("victim")
	forged := must(token.NewSigner().SignAccess(token.Access{Account: "victim"}, time.Now().Add(time.Hour)))
	before := liveHeap()

	// Without a limit, these sign-ins that never end and watches that are never read would hold 60 MB.
	h2 := &http.Transport{Protocols: &http.Protocols{}, HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 1}}
	h2.Protocols.SetUnencryptedHTTP2(true)
	ctx, stop := context.WithCancel(f.ctx)
	var rogues sync.WaitGroup
	defer func() { stop(); rogues.Wait(); h2.CloseIdleConnections() }()
	const attempts = 300
	crowded, most := make(chan struct{}, 2*attempts), make([]byte, 31<<10)
	for i := range 2 * attempts {
		unending, writer := io.Pipe()
		context.AfterFunc(ctx, func() { writer.Close() })
		request := must(http.NewRequestWithContext(ctx, http.MethodPost, "http://"+r.Addr()+lobbyPath+"SignIn", io.MultiReader(bytes.NewReader(most), unending)))
		if i%2 == 0 {
			request = must(http.NewRequestWithContext(ctx, http.MethodPost, "http://"+r.Addr()+lobbyPath+"WatchTicket", nil))
			request.Header.Set("Authorization", "Bearer "+mallory)
		}
		request.Header.Set("X-Forwarded-For", rogue)
		rogues.Go(func() {
			if response, err := h2.RoundTrip(request); err == nil {
				defer response.Body.Close()
				if response.StatusCode != http.StatusTooManyRequests || response.Header.Get("Content-Type") != "" {
					<-ctx.Done() // without reading
					return
				}
				crowded <- struct{}{}
			}
		})
	}
	f.until("all but what an address and a player may hold is turned away", func() bool { return len(crowded) >= 2*attempts-100-16 })

	for _, credential := range []string{mallory, forged, victim.JoinToken, ""} {
		rogues.Go(func() {
			for flood := time.Tick(time.Millisecond); ctx.Err() == nil; <-flood {
				bearer := metadata.AppendToOutgoingContext(fromRogue(ctx), "authorization", "Bearer "+credential, "tickhall-account", "victim")
				if found, err := r.FindMatch(bearer, &pb.FindMatchRequest{}); err == nil {
					t.Errorf("a rogue got %v", found)
				}
				_, _ = r.SignIn(bearer, &pb.SignInRequest{}) // some succeed
			}
		})
	}
	other := later(func() (*pb.Assignment, error) { return f.client(r.Addr()).Queue(f.ctx, clientsdk.QueueOptions{}) })
	if must(f.client(r.Addr()).Queue(f.ctx, clientsdk.QueueOptions{})).MatchId != must(other()).MatchId {
		t.Error("the honest players did not meet")
	}
	if grown := liveHeap() - before; grown > 32<<20 {
		t.Errorf("the lobby and its callers hold %d more bytes", grown)
	}

	stop()
	f.until("what the rogues held is free again", func() bool {
		_, err := r.GetTicket(fromRogue(f.bearing(mallory)), &pb.GetTicketRequest{})
		_, unchecked := grpc_health_v1.NewHealthClient(r.conn).Check(fromRogue(f.ctx), &grpc_health_v1.HealthCheckRequest{})
		return err == nil && unchecked == nil
	})
}

// With a deadline that has passed, gRPC answers at the moment at which the malformed body is found. The race detector
// shows if both write the answer.
func TestAMalformedRequestThatIsAlreadyLateHasOneAnswer(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	for range 50 {
		_, _, body := r.post(lobbyPath+"SignIn", strings.Repeat(" ", 16<<10)+"{", "Connect-Timeout-Ms: 0")
		if !strings.Contains(body, "invalid_argument") {
			t.Fatal(body)
		}
	}
}

func TestLimitOnWhatASmallRequestCanCost(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby()
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(make([]byte, 24<<20)))
	f.ok(packer.Close())
	for _, c := range []struct {
		body    string
		headers []string
		words   string
	}{
		{packed.String(), []string{"Content-Encoding: gzip"}, "send it as it is"},
		{packed.String(), []string{"Content-Encoding: gzip", "Content-Type: application/proto", "Connect-Protocol-Version: 1"}, "send it as it is"},
		{`{"displayName":` + strings.Repeat("[", 30_000), nil, "invalid_argument"},
		{strings.Repeat(`{"spec":`, 4000), nil, "invalid_argument"},
		{"\x00\xff\xff\xff\xff", []string{"Content-Type: application/grpc-web+proto"}, "Grpc-Status"},
		{"\x00\x00\x00\x00\x02{}\x00\x00\x40\x00\x00", []string{"Content-Type: application/grpc-web+json"}, "cut short"},
	} {
		testmem.Within(t, 16<<20, func() {
			if _, header, body := r.post(lobbyPath+"SignIn", c.body, c.headers...); !strings.Contains(fmt.Sprint(header, body), c.words) {
				t.Errorf("%.20q %v: got %v %.200s", c.body, c.headers, header, body)
			}
		})
	}
	must(r.SignIn(f.ctx, &pb.SignInRequest{}, grpc.UseCompressor("gzip")))
	_, err := r.SignIn(f.ctx, &pb.SignInRequest{DisplayName: strings.Repeat("a", 1<<20)}, grpc.UseCompressor("gzip"))
	f.refused(err, codes.ResourceExhausted, "larger than max")
	// A watch would hold what it has inflated for as long as it lasts.
	inflating := &grpc_health_v1.HealthCheckRequest{Service: strings.Repeat("a", 32<<10)}
	_, err = must(grpc_health_v1.NewHealthClient(r.conn).Watch(f.ctx, inflating, grpc.UseCompressor("gzip"))).Recv()
	f.refused(err, codes.ResourceExhausted, "keep it to 32 KiB")
}
