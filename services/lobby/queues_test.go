package lobby_test

import (
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func (r *replica) awaitReason(account string, reason pb.WaitReason) (wait *pb.Wait) {
	r.f.Helper()
	r.f.until(account+" has "+reason.String(), func() bool {
		wait = r.ticket(account).Wait
		return wait.GetReason() == reason
	})
	return wait
}

func (r *replica) queueAs(player *pb.Player, queue string) {
	must(r.CreateTicket(r.f.bearing(r.mint(player).Token), &pb.CreateTicketRequest{Spec: spec(queue)}))
}

func TestATicketSaysWhyItWaits(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	r.queueAs(&pb.Player{Account: "ann", Skill: new(1000.0)}, "ranked")
	r.awaitReason("ann", pb.WaitReason_WAIT_REASON_NO_CAPACITY)
	for _, region := range []string{"eu", "us"} {
		self := process(region, 8)
		self.Region = region
		f.host(self, 0)
	}
	r.awaitReason("ann", pb.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS)

	r.queueAs(&pb.Player{Account: "bob", Skill: new(1000.0), QueueSkills: map[string]float64{"ranked": 1400}}, "ranked")
	wait := r.awaitReason("ann", pb.WaitReason_WAIT_REASON_SKILL)
	// The window grows by one a second, to 400.
	if sum := wait.GetSkillWindow() + wait.Estimate.AsDuration().Seconds(); sum < 399 || sum > 430 {
		t.Errorf("the wait is %v", wait)
	}

	for account, pings := range map[string]map[string]uint32{"cy": {"eu": 10, "us": 190}, "dee": {"eu": 300, "us": 10}} {
		near := spec("near")
		near.PingsMs = pings
		must(r.try(account, near))
	}
	if wait := r.awaitReason("cy", pb.WaitReason_WAIT_REASON_PING); wait.GetPingLimitMs() < 50 || wait.Estimate == nil {
		t.Errorf("the wait is %v", wait)
	}
}

func TestOnlyEqualAttributesMeetAndTheyBecomeSettings(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 8), 0)
	for _, player := range [][2]string{{"ann", "flag"}, {"bob", "hill"}, {"cy", "flag"}} {
		mode := spec("modes")
		mode.Attributes = map[string]string{"mode": player[1]}
		must(r.try(player[0], mode))
	}
	m := host.Match(r.seat("cy").MatchId)
	if m.SeatOf("ann") == nil || !maps.Equal(m.Settings, map[string]string{"mode": "flag"}) || !m.Recovery {
		t.Errorf("the match is %v", m)
	}
}

func TestWhoeverDeclinesOrIsSilentLeavesAndTheOthersKeepTheirAge(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	answer := func(account string, accept bool) {
		must(r.AnswerMatch(f.as(account), &pb.AnswerMatchRequest{MatchId: r.await(account, accepting).MatchId, Accept: accept}))
	}
	before := must(r.try("ann", spec("ready")))
	r.queue("ready", "bob")
	answer("ann", true)
	if p := r.ticket("bob").Proposal; p.Accepted != 1 || p.Players != 2 || p.CallerAccepted {
		t.Errorf("bob sees %v", p)
	}
	answer("bob", false)
	if ann := r.ticket("ann"); ann.State != searching || !proto.Equal(ann.CreateTime, before.CreateTime) || r.ticket("bob").State != declined {
		t.Errorf("ann has %v", ann)
	}
	_, err := f.client(r.Addr()).Queue(f.ctx, clientsdk.QueueOptions{
		Queue: "ready", Accept: func(context.Context, *pb.Proposal) bool { return false },
	})
	f.refused(err, codes.Aborted, "did not accept")
	r.queue("ready", "cy")
	answer("ann", true)
	answer("cy", true)
	r.seat("ann")

	r.queue("hasty", "dee", "silent")
	answer("dee", true)
	r.await("silent", declined)
	r.await("dee", searching)
}

func TestAPartyQueuesAsOneAndPlaysOnOneTeam(t *testing.T) {
	f := newFleet(t)
	a, b := f.lobby(), f.lobby()
	host := f.host(process("s1", 8), 0)
	leader, friend := f.client(a.Addr()), f.client(b.Addr())
	code := must(leader.CreateParty(f.ctx)).Code
	must(friend.JoinParty(f.ctx, strings.ToLower(code[:4]+"-"+code[4:])))
	_, err := friend.Queue(f.ctx, clientsdk.QueueOptions{Queue: "pairs"})
	f.refused(err, codes.FailedPrecondition, "only the party's leader")
	_, err = leader.Queue(f.ctx, clientsdk.QueueOptions{})
	f.refused(err, codes.FailedPrecondition, "a party of 2 does not fit")

	tickets := make(chan string, 8)
	watched := later(func() (any, error) {
		return nil, friend.WatchParty(f.ctx, func(p *pb.Party) {
			if p.TicketId != "" {
				tickets <- p.TicketId
			}
		})
	})
	a.queue("pairs", "ann", "bob")
	led := must(leader.Queue(f.ctx, clientsdk.QueueOptions{Queue: "pairs"}))
	followed := must(friend.FollowTicket(f.ctx, <-tickets, clientsdk.QueueOptions{}))
	if led.MatchId != followed.MatchId || led.Team != followed.Team || led.Player == followed.Player || host.Match(led.MatchId).Recovery {
		t.Errorf("the seats are %v and %v", led, followed)
	}
	f.ok(friend.LeaveParty(f.ctx))
	must(watched())
	f.ok(leader.LeaveParty(f.ctx))
	if f.count("live/part") != 0 {
		t.Error("the empty party is still stored")
	}
}

func TestLeavingAPartyCancelsItsTicketAndTheNextMemberLeads(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	code := must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code
	for _, account := range []string{"bob", "cy"} {
		must(r.JoinParty(f.as(account), &pb.JoinPartyRequest{Code: code}))
	}
	r.queue("coop", "ann")
	_, err := r.JoinParty(f.as("dee"), &pb.JoinPartyRequest{Code: code})
	f.refused(err, codes.FailedPrecondition, "in a queue")
	must(r.LeaveParty(f.as("ann"), &pb.LeavePartyRequest{}))
	r.await("cy", cancelled)

	now := spec("coop")
	now.StartNow = true
	if ticket := must(r.try("bob", now)); !slices.Equal(ticket.Accounts, []string{"bob", "cy"}) {
		t.Errorf("the ticket is %v", ticket)
	}
	r.seat("cy")
}

func TestBackfillFillsEmptySeatsOnlyWhileItIsOpen(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 2), 0)
	r.queue("default", "ann", "bob")
	left := r.seat("bob")
	m := host.Match(left.MatchId)
	f.ok(host.Release(f.ctx, m, left.Player))
	r.await("bob", finished)
	r.queue("default", "cy")
	r.awaitReason("cy", pb.WaitReason_WAIT_REASON_NO_CAPACITY)
	f.ok(host.SetBackfill(f.ctx, m, true))
	if seat := r.seat("cy"); seat.MatchId != left.MatchId || seat.Team != left.Team || seat.Player != 3 {
		t.Errorf("cy has %v in place of %v", seat, left)
	}
}

func TestAPrivateMatchTakesItsCreatorsSettingsAndThoseWithItsCode(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 8), 0)
	creator, pairs := f.client(r.Addr()), clientsdk.QueueOptions{Queue: "pairs"}
	_, err := creator.CreatePrivateMatch(f.ctx, map[string]string{"map": "duck"}, pairs)
	f.refused(err, codes.InvalidArgument, `did you mean "dock"?`)
	_, err = creator.CreatePrivateMatch(f.ctx, nil, clientsdk.QueueOptions{})
	f.refused(err, codes.FailedPrecondition, "allows no private matches")

	own := must(creator.CreatePrivateMatch(f.ctx, map[string]string{"map": "dock"}, pairs))
	_, err = f.client(r.Addr()).JoinPrivateMatch(f.ctx, "22222222")
	f.refused(err, codes.NotFound, "no running match")
	_, err = f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, Version: "0"}).JoinPrivateMatch(f.ctx, own.MatchCode)
	f.refused(err, codes.FailedPrecondition, "update the game")
	guest := must(f.client(r.Addr()).JoinPrivateMatch(f.ctx, strings.ToLower(own.MatchCode)))
	if guest.MatchId != own.MatchId || guest.Team == own.Team || host.Match(own.MatchId).Settings["map"] != "dock" {
		t.Errorf("the seats are %v and %v", own, guest)
	}
}

func TestTheSDKSaysWhatATicketWasWaitingFor(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	player := f.client(r.Addr())
	_, err := player.Queue(f.ctx, clientsdk.QueueOptions{Queue: "brief"})
	f.refused(err, codes.DeadlineExceeded, "no match was found in time")

	ctx, giveUp := context.WithCancel(f.ctx)
	defer giveUp()
	_, err = player.Queue(ctx, clientsdk.QueueOptions{OnStatus: func(ticket *pb.Ticket) {
		if ticket.Wait.GetReason() == pb.WaitReason_WAIT_REASON_NO_CAPACITY {
			giveUp()
		}
	}})
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "no session process has room") {
		t.Errorf("got %v", err)
	}
	r.await(must(player.SignIn(f.ctx)), cancelled)
}

func TestQueuesReloadAndAWrongFileChangesNothing(t *testing.T) {
	f := newFleet(t)
	path := filepath.Join(t.TempDir(), "queues.yaml")
	write := func(yaml string) { f.ok(os.WriteFile(path, []byte(yaml), 0o600)) }
	write("queues: {first: {teams: 1, team_size: 1}, pair: {teams: 2, team_size: 1}}")
	log := &logBuffer{}
	r := f.lobby(func(c *lobby.Config) { c.QueuesFile, c.Logger = path, log.logger() })
	f.host(process("s1", 8), 0)

	write("queues:\n  second: {teams: 1, teamsize: 1}")
	f.until("the mistake is logged", func() bool { return strings.Contains(log.String(), "line 2: unknown key") })
	r.queue("first", "ann")
	r.queue("pair", "cy")
	r.seat("ann")

	write("queues: {second: {teams: 1, te") // as a slow writer leaves it
	f.until("the half is refused", func() bool { return strings.Count(log.String(), "former contents stay") == 2 })
	write("queues: {second: {teams: 1, team_size: 1}}")
	f.until("the new queue exists", func() bool { return r.status().Queues[0].Name == "second" })
	r.queue("second", "bob")
	r.seat("bob")
	if wait := r.ticket("cy").Wait; wait.GetReason() != pb.WaitReason_WAIT_REASON_QUEUE_REMOVED {
		t.Errorf("a ticket of a queue that is gone says %v", wait)
	}
}

func TestResultsCarryPayloadsAndResumeFromACursorWithinTheirRetention(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 8), 0)
	accounts := []string{"ann", "bob", "cy"}
	for _, account := range accounts {
		must(r.QueuePlayers(f.bearing(backendKey), &pb.QueuePlayersRequest{
			Spec: spec("solo"), Players: []*pb.Player{{Account: account}}, SeatData: map[string][]byte{account: []byte("sword of " + account)},
		}))
		m := host.Match(r.seat(account).MatchId)
		f.ok(host.Finish(f.ctx, m, &pb.Result{Players: []*pb.PlayerResult{{Player: 1, Rank: 1, Payload: m.Seats[0].Data}}}))
	}
	first := r.results(0, 1)
	other := f.lobby()
	for i, read := range append(first, other.results(first[0].Cursor, 2)...) {
		if p := read.Result.Players[0]; p.Account != accounts[i] || string(p.Payload) != "sword of "+accounts[i] {
			t.Errorf("result %d is %v", i, read)
		}
	}

	r.Close()
	other.Close()
	r = f.lobby(func(c *lobby.Config) {
		c.KeepResults = 50 * time.Millisecond
		c.SetKeepTickets(50 * time.Millisecond)
	})
	f.until("all that is over is collected, but for the last result", func() bool { return f.count("results/") == 1 && f.count("live/ticket")+f.count("live/matches/") == 0 })
	_, err := must(r.WatchResults(f.bearing(backendKey), &pb.WatchResultsRequest{Cursor: first[0].Cursor})).Recv()
	f.refused(err, codes.OutOfRange, "no longer kept")
}

func TestABadTicketIsRefusedWithItsCause(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	for words, edit := range map[string]func(*pb.TicketSpec){
		"no game":                func(s *pb.TicketSpec) { s.Game = "" },
		"control character":      func(s *pb.TicketSpec) { s.Game = "a\nb" },
		"region name":            func(s *pb.TicketSpec) { s.PingsMs = map[string]uint32{"../eu": 1} },
		"has no attribute":       func(s *pb.TicketSpec) { s.Attributes = map[string]string{"skill": "9000"} },
		"give it a value":        func(s *pb.TicketSpec) { s.Queue = "modes" },
		"for queues of one team": func(s *pb.TicketSpec) { s.StartNow = true },
	} {
		bad := spec("")
		edit(bad)
		_, err := r.try("ann", bad)
		f.refused(err, codes.InvalidArgument, words)
	}
	_, err := r.try("ann", nil)
	f.refused(err, codes.InvalidArgument, "no game")
	_, err = r.try("ann", spec("rankd"))
	f.refused(err, codes.NotFound, `did you mean "ranked"?`)
	_, err = r.try("ann", spec(strings.Repeat("q", 1<<20)))
	f.refused(err, codes.ResourceExhausted, "too large")
	for words, request := range map[string]*pb.QueuePlayersRequest{
		"0 players":    {},
		"listed twice": {Players: []*pb.Player{{Account: "a"}, {Account: "a"}}},
		"out of range": {Players: []*pb.Player{{Account: "a", Skill: new(math.NaN())}}},
		"not among":    {Players: []*pb.Player{{Account: "a"}}, SeatData: map[string][]byte{"b": nil}},
	} {
		_, err := r.QueuePlayers(f.bearing(backendKey), request)
		f.refused(err, codes.InvalidArgument, words)
	}
	if f.count("live/ticket") != 0 {
		t.Error("a refused ticket was stored")
	}
}
