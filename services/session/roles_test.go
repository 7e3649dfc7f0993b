package session_test

import (
	"testing"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/services/session"
)

// roleOnServer asks the game's rules for the player's role.
func roleOnServer(f *fleet, p *testgame.Player) string {
	var answer *wrapperspb.StringValue
	if err := clientsdk.Request(p.Match, testgame.Do, wrapperspb.String("role"), func(role *wrapperspb.StringValue, _ error) { answer = role }); err != nil {
		f.Fatal(err)
	}
	p.Until("the game answers", func() bool { return answer != nil })
	return answer.Value
}

func TestTheClientAndTheRulesKnowEachRoleAlsoAfterAHandOff(t *testing.T) {
	f := parallelFleet(t)
	owner := f.process(session.Config{})
	play := func(lobby *clientsdk.Lobby, queue clientsdk.QueueOptions) *testgame.Player {
		p := testgame.NewPlayer(t, testgame.Game)
		return p.Play(lobby.Play(f.ctx, p.Stage, queue, clientsdk.JoinOptions{}))
	}
	leader, member := f.client(), f.client()
	must(member.JoinParty(f.ctx, must(leader.CreateParty(f.ctx)).Code))
	must(member.OfferRoles(f.ctx, []string{"healer"}))
	tank := play(leader, clientsdk.QueueOptions{Queue: "dungeon", Roles: []string{"tank"}, StartNow: true})
	// A member who has not followed the party's ticket, as after a restart.
	healer := play(member, clientsdk.QueueOptions{})

	f.standBy(session.Config{}, tank, healer)
	tank.Order("backfill")
	late := play(f.client(), clientsdk.QueueOptions{Queue: "dungeon", Roles: []string{"tank", "damage"}})
	owner.Drain(f.ctx)
	for role, p := range map[string]*testgame.Player{"tank": tank, "healer": healer, "damage": late} {
		p.Until("the match has moved", func() bool { return p.Stats().Epoch > 1 })
		if onServer := roleOnServer(f, p); p.Role() != role || onServer != role {
			t.Errorf("the %s is %q to the client and %q to the rules", role, p.Role(), onServer)
		}
	}
}
