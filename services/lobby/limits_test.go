package lobby_test

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func text(n int) string { return strings.Repeat("x", n) }

// named returns n entries under the longest names.
func named[V any](n int, value V) map[string]V {
	entries := map[string]V{}
	for i := range n {
		entries[fmt.Sprintf("%032d", i)] = value
	}
	return entries
}

func TestLimitsOnWhatACallSays(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) {
		c.Queues = []byte("queues: {default: {teams: 2, team_size: 50, attributes: mode}}")
	})
	backend, operator := f.bearing(backendKey), f.bearing(operatorKey)
	queue := func(edit func(*pb.QueuePlayersRequest, int)) func(int) error {
		return func(n int) error {
			request := &pb.QueuePlayersRequest{Spec: spec(""), Players: []*pb.Player{{Account: registry.NewID()}}}
			request.Spec.Attributes = map[string]string{"mode": ""}
			edit(request, n)
			_, err := r.QueuePlayers(backend, request)
			return err
		}
	}
	type request = *pb.QueuePlayersRequest
	for _, c := range []struct {
		limit int
		call  func(n int) error
		words string
	}{
		{260, queue(func(q request, n int) { q.Players[0].Account = text(n) }), "account has 261 bytes"},
		{8, queue(func(q request, n int) { q.Spec.Roles = slices.Repeat([]string{"tank"}, n) }), "offers 9 roles"},
		{32, queue(func(q request, n int) {
			q.Offers = map[string]*pb.RoleOffer{q.Players[0].Account: {Roles: []string{text(n)}}}
		}), "role name"},
		{64, queue(func(q request, n int) { q.Players[0].DisplayName = text(n) }), "display_name has 65 bytes"},
		{1e9, queue(func(q request, n int) { q.Players[0].Skill = new(-float64(n)) }), "out of range"},
		{32, queue(func(q request, n int) { q.Players[0].QueueSkills = named(n, 1.0) }), "skills for 33 queues"},
		{128, queue(func(q request, n int) { q.Spec.Game = text(n) }), "game has 129 bytes"},
		{128, queue(func(q request, n int) { q.Spec.Version = text(n) }), "version has 129 bytes"},
		{128, queue(func(q request, n int) { q.RequestId = text(n) }), "request_id has 129 bytes"},
		{64, queue(func(q request, n int) { q.Spec.PingsMs = named(n, uint32(1)) }), "65 regions"},
		{64, queue(func(q request, n int) { q.Spec.Attributes["mode"] = text(n) }), "65 bytes long"},
		{2 << 10, queue(func(q request, n int) { q.SeatData = map[string][]byte{q.Players[0].Account: make([]byte, n)} }), "2049 bytes"},
		{50, queue(func(q request, n int) {
			for len(q.Players) < n {
				q.Players = append(q.Players, &pb.Player{Account: registry.NewID()})
			}
		}), "51 players"},
		{256, func(n int) error {
			_, err := r.SignIn(f.ctx, &pb.SignInRequest{Proof: &pb.SignInRequest_GuestSecret{GuestSecret: text(n)}})
			return err
		}, "16 to 256"},
		{200, func(n int) error {
			_, err := r.BanPlayer(operator, &pb.BanPlayerRequest{Ban: &pb.Ban{Account: "ann", Reason: text(n)}})
			return err
		}, "reason has 201 bytes"},
	} {
		f.ok(c.call(c.limit))
		stored := f.count("live/tickets/")
		f.refused(c.call(c.limit+1), codes.InvalidArgument, c.words)
		if f.count("live/tickets/") != stored {
			t.Errorf("%s: a refused ticket was stored", c.words)
		}
	}

	largest := &pb.Player{Account: text(260), DisplayName: text(64), QueueSkills: named(32, -1e9/3)}
	must(r.ListRegions(f.bearing(r.mint(largest).Token), &pb.ListRegionsRequest{}))
	largest.Account = strings.Repeat("<", 256) // which JSON writes as six bytes
	_, err := r.MintToken(backend, &pb.MintTokenRequest{Player: largest})
	f.refused(err, codes.InvalidArgument, "keep it to 4096")

	call := func(n int) error {
		_, err := r.CallMatch(backend, &pb.CallMatchRequest{MatchId: "none", Method: "/a.B/C", Body: make([]byte, n)})
		return err
	}
	f.refused(call(16<<10), codes.NotFound, "never was")
	f.refused(call(16<<10+1), codes.InvalidArgument, "keep it to 16384")
}

func TestLimitOnTheSizeOfARequest(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	padded := func(json string, n int) string { return json + strings.Repeat(" ", n-len(json)) }
	for _, c := range []struct {
		limit              int
		path, body, header string
	}{
		{32 << 10, lobbyPath + "SignIn", "{}", "Accept: */*"},
		{32 << 10, lobbyPath + "ListRegions", "{}", "Authorization: Bearer " + r.mint(&pb.Player{Account: "ann"}).Token},
		{512 << 10, "/tickhall.v1.BackendService/MintToken", `{"player": {"account": "ann"}}`, "Authorization: Bearer " + backendKey},
	} {
		if code, _, body := r.post(c.path, padded(c.body, c.limit), c.header); code != http.StatusOK {
			t.Errorf("%s at its limit: %s", c.path, body)
		}
		if _, _, body := r.post(c.path, padded(c.body, c.limit+1), c.header); !strings.Contains(body, fmt.Sprintf("keep it to %d KiB", c.limit>>10)) {
			t.Errorf("%s past its limit: %s", c.path, body)
		}
	}
	// net/http allows 4 KiB beyond what it is told.
	for size, want := range map[int]int{32 << 10: http.StatusOK, 37 << 10: http.StatusRequestHeaderFieldsTooLarge} {
		if code, _, _ := r.post(lobbyPath+"SignIn", "", "Cookie: "+text(size)); code != want {
			t.Errorf("%d bytes of headers gave %d", size, code)
		}
	}
}

// Every limit at once must still fit in one request to the lobby, and in one transaction of etcd.
func TestLimitOnTheSizeOfAMatchAndItsResult(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	attributes := named(16, text(64))
	r := f.lobby(func(c *lobby.Config) {
		c.Queues = fmt.Appendf(nil, "queues: {default: {teams: 2, team_size: 50, settings: {s: %s}, attributes: [", text(16<<10-1))
		for name := range attributes {
			c.Queues = fmt.Appendf(c.Queues, "%q,", name)
		}
		c.Queues = append(c.Queues, "]}}"...)
	})
	host := f.host(process("s1", 200), 0)
	queue := func(first, players int) {
		request := &pb.QueuePlayersRequest{Spec: spec(""), SeatData: map[string][]byte{}}
		request.Spec.Attributes, request.Spec.PingsMs = attributes, named(64, uint32(1<<31))
		for i := range players {
			p := &pb.Player{Account: fmt.Sprintf("%0256d", first+i), DisplayName: text(64), QueueSkills: named(32, -1e9/3)}
			request.Players, request.SeatData[p.Account] = append(request.Players, p), make([]byte, 2<<10)
		}
		if code, _, body := r.post("/tickhall.v1.BackendService/QueuePlayers", protojson.Format(request), "Authorization: Bearer "+backendKey); code != http.StatusOK {
			t.Error(body)
		}
	}
	together(100, func(i int) { queue(i, 1) })
	solos := host.Match(r.seat(fmt.Sprintf("%0256d", 0)).MatchId)
	together(2, func(i int) { queue(100+50*i, 50) })
	parties := host.Match(r.seat(fmt.Sprintf("%0256d", 100)).MatchId)

	const room = record.MaxResultBytes - 48<<10 // beside a hundred accounts and the settings
	f.ok(host.Finish(f.ctx, solos, &pb.Result{Payload: make([]byte, room)}))
	f.ok(host.Finish(f.ctx, parties, &pb.Result{Payload: make([]byte, record.MaxResultBytes)}))
	read := r.results(0, 2)
	if kept, dropped := read[0].Result, read[1].Result; len(kept.Payload) != room || len(dropped.Players) != 100 || !strings.Contains(dropped.Reason, "payloads dropped") {
		t.Errorf("the results have %d and %d bytes, and the reason %q", proto.Size(kept), proto.Size(dropped), dropped.Reason)
	}
}

func TestLimitOnAParty(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) {
		c.Queues = []byte("queues: {default: {teams: 2, team_size: 50, private: true}}")
	})
	code := must(r.CreateParty(f.as("p0"), &pb.CreatePartyRequest{})).Party.Code
	for i := 1; i < 50; i++ {
		must(r.JoinParty(f.as(fmt.Sprint("p", i)), &pb.JoinPartyRequest{Code: code}))
	}
	_, err := r.JoinParty(f.as("p50"), &pb.JoinPartyRequest{Code: code})
	f.refused(err, codes.FailedPrecondition, "full at 50")
	private := spec("")
	private.Private = &pb.TicketSpec_PrivateMatch{PrivateMatch: &pb.PrivateMatch{}}
	if ticket := must(r.try("p0", private)); len(ticket.Accounts) != 50 {
		t.Errorf("the ticket is %v", ticket)
	}
}

func TestLimitOnWhatAPlayerAndAnAddressHaveOpen(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(behindProxy, func(c *lobby.Config) { c.SignInRate = 0.2 })
	r.queue("royale", "ann")
	ann := r.mint(&pb.Player{Account: "ann"}).Token
	for _, c := range []struct {
		limit int
		open  func(context.Context) error
		code  codes.Code
		words string
	}{
		{16, func(ctx context.Context) error {
			_, err := must(r.WatchTicket(metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+ann), &pb.WatchTicketRequest{})).Recv()
			return err
		}, codes.ResourceExhausted, "16 calls open"},
		{20, func(ctx context.Context) error {
			_, err := must(grpc_health_v1.NewHealthClient(r.conn).Watch(fromRogue(ctx), &grpc_health_v1.HealthCheckRequest{})).Recv()
			return err
		}, codes.Unavailable, "429"},
	} {
		ctx, closeAll := context.WithCancel(f.ctx)
		for range c.limit {
			f.ok(c.open(ctx))
		}
		f.refused(c.open(ctx), c.code, c.words)
		must(r.SignIn(f.ctx, &pb.SignInRequest{})) // from another address
		closeAll()
		f.until("there is room again", func() bool { return c.open(f.ctx) == nil })
	}
}

func TestLimitOnAPageOfBansOrMatches(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	const n = 1001
	var puts []clientv3.Op
	var want []string
	for i := range n {
		id := fmt.Sprintf("%04d", i)
		m := &record.Match{Id: fmt.Sprint(n - i), Owner: "p1", Phase: record.Phase_PHASE_RUNNING, CreatedMs: int64(i), Queue: id}
		puts = append(puts, clientv3.OpPut("/tickhall/v1/live/bans/"+id, ""), clientv3.OpPut("/tickhall/v1/live/matches/p1/"+m.Id, string(must(proto.Marshal(m)))))
		want = append(want, id)
	}
	for batch := range slices.Chunk(puts, 128) {
		must(f.raw.Txn(f.ctx).Then(batch...).Commit())
	}
	r, operator := f.lobby(), f.bearing(operatorKey)
	var bans, matches []string
	var afterBans, afterMatches string
	for _, size := range []int{1000, n} {
		banned := must(r.ListBans(operator, &pb.ListBansRequest{PageToken: afterBans}))
		status := must(r.GetStatus(operator, &pb.GetStatusRequest{PageToken: afterMatches}))
		for i, ban := range banned.Bans {
			bans, matches = append(bans, ban.Account), append(matches, status.Matches[i].Queue)
		}
		afterBans, afterMatches = banned.NextPageToken, status.NextPageToken
		if !slices.Equal(bans, want[:size]) || !slices.Equal(matches, bans) || (cmp.Or(afterBans, afterMatches) == "") != (size == n) {
			t.Fatalf("got %d bans and %d matches, then %q and %q", len(bans), len(matches), afterBans, afterMatches)
		}
	}
	_, err := r.ListBans(operator, &pb.ListBansRequest{PageToken: "?"})
	f.refused(err, codes.InvalidArgument, "next_page_token")
}

func TestLimitOnTicketsBeingCreated(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	link := f.relayTo(f.etcd.Addr())
	r := f.lobby(func(c *lobby.Config) { c.Etcd.Endpoints = []string{link.addr} })
	stuck, unstick := context.WithCancel(f.ctx)
	defer unstick()
	link.set(func(m message) error {
		if m.writes("live/tickets/") {
			<-stuck.Done()
		}
		return nil
	})
	together(200, func(i int) {
		if _, err := r.try(fmt.Sprint("p", i), spec("royale")); strings.Contains(status.Convert(err).Message(), "overloaded") {
			f.refused(err, codes.Unavailable, "add replicas")
			unstick()
		}
	})
	if stuck.Err() == nil {
		t.Error("no call was refused")
	}
	r.queue("royale", "ann")
}

func TestLimitOnTheRateOfCallsAndSignIns(t *testing.T) {
	f := newFleet(t)
	slow := func(c *lobby.Config) { c.CallRate, c.SignInRate = 0.001, 0.001 } // a burst of one
	direct := f.lobby(slow)
	proxied := f.lobby(slow, behindProxy)
	signIn := func(r *replica, forwardedFor string) error {
		_, err := r.SignIn(metadata.AppendToOutgoingContext(f.ctx, "x-forwarded-for", forwardedFor), &pb.SignInRequest{})
		return err
	}
	f.ok(signIn(direct, "192.0.2.1"))
	f.refused(signIn(direct, "192.0.2.2"), codes.ResourceExhausted, "too many sign-ins")
	f.ok(signIn(proxied, "192.0.2.1"))
	f.ok(signIn(proxied, "2001:db8::1"))
	f.refused(signIn(proxied, "192.0.2.9, 192.0.2.1"), codes.ResourceExhausted, "too many sign-ins")
	f.refused(signIn(proxied, "192.0.2.1:4711"), codes.ResourceExhausted, "too many sign-ins")
	f.refused(signIn(proxied, "2001:db8::2"), codes.ResourceExhausted, "too many sign-ins")

	call := func(account string) error {
		_, err := direct.ListRegions(f.bearing(direct.mint(&pb.Player{Account: account}).Token), &pb.ListRegionsRequest{})
		return err
	}
	f.ok(call("ann"))
	f.refused(call("ann"), codes.ResourceExhausted, "too many calls")
	f.ok(call("bob"))
}
