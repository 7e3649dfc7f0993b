package lobby_test

import (
	"slices"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func withRoles(c *lobby.Config) {
	c.Queues = []byte(`
queues:
  solo: {teams: 1, team_size: 1}
  dungeon: {teams: 1, team_size: 4, roles: {tank: 1, healer: 1, damage: 2}, smaller: {after: 1h, team_size: 1}, private: true}
  ready: {teams: 2, team_size: 2, roles: {tank: 1, healer: 1}, accept: 1h}
`)
}

func offering(queue string, roles ...string) *pb.TicketSpec {
	s := spec(queue)
	s.Roles = roles
	return s
}

func (r *replica) awaitWait(account string, reason pb.WaitReason, short ...string) (wait *pb.Wait) {
	r.f.Helper()
	r.f.until(account+" waits for "+reason.String(), func() bool {
		wait = r.ticket(account).Wait
		return wait.GetReason() == reason && slices.Equal(wait.ShortRoles, short)
	})
	return wait
}

func (r *replica) haveRoles(want map[string]string) {
	r.f.Helper()
	for account, role := range want {
		if got := r.seat(account).Role; got != role {
			r.f.Errorf("%s has the role %q, want %q", account, got, role)
		}
	}
}

func TestAMatchWaitsForTheRoleThatIsShortAndItsSeatsSayWhoGotWhich(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(withRoles), f.host(process("s1", 8), 0)
	must(r.try("ann", offering("dungeon", "damage", "tank")))
	must(r.try("bob", offering("dungeon", "damage")))
	must(r.try("cy", offering("dungeon", "damage")))
	r.awaitWait("ann", pb.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS, "healer")
	must(r.try("dee", offering("dungeon", "damage")))
	if wait := r.awaitWait("ann", pb.WaitReason_WAIT_REASON_ROLE, "healer"); wait.Message != "waiting for players to fill a role: healer" {
		t.Errorf("the message is %q", wait.Message)
	}

	r.queue("dungeon", "old") // as a client that knows nothing of roles does
	r.haveRoles(map[string]string{"ann": "tank", "bob": "damage", "cy": "damage", "old": "healer"})
	f.ok(host.Finish(f.ctx, host.Match(r.seat("ann").MatchId), &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}))
	if first := r.results(0, 1)[0].Result.Players[0]; first.Account != "ann" || first.Role != "tank" {
		t.Errorf("the result has %v", first)
	}
}

func TestEachMemberOfAPartyOffersTheirOwnRoles(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(withRoles)
	f.host(process("s1", 8), 0)
	_, err := f.client(r.Addr()).OfferRoles(f.ctx, []string{"tank"})
	f.refused(err, codes.NotFound, "no party")
	leader, member := f.party(r)
	asTank := clientsdk.QueueOptions{Queue: "dungeon", StartNow: true, Roles: []string{"tank"}}

	must(member.OfferRoles(f.ctx, []string{"heeler"}))
	_, err = leader.Queue(f.ctx, asTank)
	f.refused(err, codes.InvalidArgument, `"Bob" cannot queue: the queue has no role "heeler"; did you mean "healer"?`)
	must(member.OfferRoles(f.ctx, []string{"tank"}))
	_, err = leader.Queue(f.ctx, asTank)
	f.refused(err, codes.FailedPrecondition, "do not fit a team of 1 tank, 1 healer, 2 damage")

	must(leader.OfferRoles(f.ctx, []string{"damage"}))
	party := must(member.OfferRoles(f.ctx, []string{"damage", "healer"}))
	if again := must(member.JoinParty(f.ctx, party.Code)); !slices.Equal(again.Members[1].Roles, []string{"damage", "healer"}) {
		t.Errorf("after joining again, the member is %v", again.Members[1])
	}
	must(member.OfferRoles(f.ctx, []string{"healer"}))
	own := must(leader.Queue(f.ctx, clientsdk.QueueOptions{Queue: "dungeon", StartNow: true}))
	if members := must(member.FindMatch(f.ctx)); own.Role != "damage" || members.Role != "healer" {
		t.Errorf("the leader is %s and the member %s", own.Role, members.Role)
	}
}

func TestAnOfferCannotChangeUnderAWaitingTicket(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(withRoles)
	join := &pb.JoinPartyRequest{Code: must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code, Offer: &pb.RoleOffer{Roles: []string{"tank"}}}
	must(r.JoinParty(f.as("bob"), join))
	r.queue("dungeon", "ann")
	must(r.JoinParty(f.as("bob"), join))
	join.Offer.Roles = []string{"healer"}
	_, err := r.JoinParty(f.as("bob"), join)
	f.refused(err, codes.FailedPrecondition, "cancel its ticket first")
}

func TestAProposalShowsTheRoleAndADeclineLeavesThatRoleShort(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(withRoles)
	f.host(process("s1", 8), 0)
	must(r.QueuePlayers(f.bearing(backendKey), &pb.QueuePlayersRequest{
		Spec: offering("ready", "healer"), Players: []*pb.Player{{Account: "ann"}, {Account: "bob"}},
		Offers: map[string]*pb.RoleOffer{"bob": {Roles: []string{"healer", "tank"}}},
	}))
	must(r.try("cy", offering("ready", "tank")))
	must(r.try("dee", offering("ready", "healer")))
	proposed := r.await("bob", accepting)
	if proposed.Proposal.Role != "tank" {
		t.Errorf("the proposal is %v", proposed.Proposal)
	}
	must(r.AnswerMatch(f.as("cy"), &pb.AnswerMatchRequest{MatchId: proposed.MatchId}))
	r.awaitWait("dee", pb.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS, "tank")

	r.queue("ready", "eve")
	for _, account := range []string{"ann", "bob", "dee", "eve"} {
		must(r.AnswerMatch(f.as(account), &pb.AnswerMatchRequest{MatchId: r.await(account, accepting).MatchId, Accept: true}))
	}
	r.haveRoles(map[string]string{"ann": "healer", "bob": "tank", "dee": "healer", "eve": "tank"})
}

func TestBackfillFillsEmptyRolesAndPassesOverWhomAnOperatorKicked(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(withRoles), f.host(process("s1", 4), 0)
	first := offering("dungeon", "tank")
	first.StartNow = true
	must(r.try("ann", first))
	match := r.seat("ann").MatchId
	f.ok(host.SetBackfill(f.ctx, host.Match(match), true))
	must(r.try("bob", offering("dungeon", "tank")))
	must(r.try("cy", offering("dungeon", "tank", "healer")))
	r.haveRoles(map[string]string{"cy": "healer"})

	must(r.KickPlayer(f.bearing(operatorKey), &pb.KickPlayerRequest{Account: "cy"}))
	must(r.try("cy", offering("dungeon", "healer")))
	must(r.try("dee", offering("dungeon", "healer")))
	f.until("the seat is filled", func() bool { return r.ticket("cy").State != searching || r.ticket("dee").State != searching })
	if r.ticket("dee").MatchId != match || r.ticket("bob").State != searching || r.ticket("cy").State != searching {
		t.Errorf("the tickets are %v, %v and %v", r.ticket("bob"), r.ticket("cy"), r.ticket("dee"))
	}
}

func TestAPrivateMatchHasTheRolesOfItsQueue(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(withRoles)
	f.host(process("s1", 8), 0)
	own := must(f.client(r.Addr()).CreatePrivateMatch(f.ctx, nil, clientsdk.QueueOptions{Queue: "dungeon", Roles: []string{"healer"}}))
	guest := f.client(r.Addr())
	byCode := clientsdk.RoomChoice{Code: own.MatchCode}
	_, err := guest.Queue(f.ctx, clientsdk.QueueOptions{Room: byCode, Roles: []string{"healer"}})
	f.refused(err, codes.FailedPrecondition, "those that are open: tank, damage")
	joined := must(guest.Queue(f.ctx, clientsdk.QueueOptions{Room: byCode, Roles: []string{"healer", "damage"}}))
	if own.Role != "healer" || joined.Role != "damage" {
		t.Errorf("the creator is %s and the guest %s", own.Role, joined.Role)
	}
}

func TestAQueueWithoutRolesIgnoresAnOffer(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(withRoles)
	f.host(process("s1", 8), 0)
	must(r.try("ann", offering("solo", "tank")))
	r.haveRoles(map[string]string{"ann": ""})
}
