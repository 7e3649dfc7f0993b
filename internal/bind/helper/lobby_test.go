package helper

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

const queues = `queues:
  default: {teams: 1, team_size: 1}
  duel: {teams: 2, team_size: 1, private: true, private_settings: {map: [pit, park]}}
  careful: {teams: 2, team_size: 1, accept: 60s}
  pair: {teams: 1, team_size: 2}
  dungeon: {teams: 1, team_size: 2, roles: {tank: 1, healer: 1}, private: true}
`

// startFleet returns the lobby's address.
func startFleet(t *testing.T) string { return startFleetOf(t, testgame.Game, "") }

func startFleetOf(t *testing.T, game *sessioncore.Game, store string) string {
	t.Parallel()
	etcd := must(embeddedetcd.Start(embeddedetcd.Config{}))
	t.Cleanup(etcd.Close)
	registry, log := services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, slog.New(slog.DiscardHandler)
	replica := must(lobby.Start(t.Context(), lobby.Config{
		Listen: "127.0.0.1:0", Etcd: registry, Queues: []byte(queues), Guests: true, CallRate: 1000, SignInRate: 1000, Logger: log,
		Store: store,
	}))
	t.Cleanup(replica.Close)
	owner := must(session.Start(t.Context(), session.Config{Game: game, Etcd: registry, Listen: "127.0.0.1:0", Logger: log}))
	t.Cleanup(owner.Close)
	return replica.Addr()
}

func guest(t *testing.T, lobby string) *testEngine {
	e := newEngine(t)
	e.do("configure", `{"addresses": [%q]}`, lobby)
	return e
}

func (e *testEngine) crashAndRestart() {
	e.helper.crash()
	e.start()
}

func TestAPartyLivesThroughCrashesAndPlaysTogether(t *testing.T) {
	address := startFleet(t)
	ann, bob := guest(t, address), guest(t, address)
	bob.do("joinParty", `{"code": %q}`, ann.do("createParty", "{}")["code"])
	watch := bob.begin("watchParty", "{}")
	bob.notice("party", nil)
	bob.crashAndRestart()

	seat := ann.begin("play", `{"queue": "pair"}`)
	party := bob.notice("party", func(party map[string]any) bool { return party["ticketId"] != "" })
	match := bob.do("followTicket", `{"ticketId": %q}`, party["ticketId"])["matchId"]
	if anns := ann.await(seat)["matchId"]; anns != match {
		t.Fatalf("the matches are %v and %v", anns, match)
	}
	bob.until("the member has a pawn", func() bool { return bob.own() != nil })
	bob.add(5)
	request := bob.begin("request", `{"method": "Add", "message": 0}`)
	bob.crashAndRestart()
	if failure := bob.answer(request).Error; failure == nil || !strings.Contains(failure.Message, "may or may not") {
		t.Errorf("a request from before the crash gave %v", failure)
	}
	bob.until("the member is back", func() bool { return bob.state() == bridge.Playing })
	if total := bob.add(1); total != 6 {
		t.Errorf("the total is %d", total)
	}
	bob.do("leaveParty", "{}")
	bob.await(watch)
}

func TestEachWayToJoinOffersRolesAndLearnsWhichItGot(t *testing.T) {
	address := startFleet(t)
	ann, bob, cy, dee := guest(t, address), guest(t, address), guest(t, address), guest(t, address)
	bob.do("joinParty", `{"code": %q}`, ann.do("createParty", "{}")["code"])
	bob.do("offerRoles", `{"roles": ["tank"]}`)
	leader, member := ann.do("play", `{"queue": "dungeon"}`), bob.do("followTicket", "{}")
	creator := cy.do("createPrivateMatch", `{"queue": "dungeon", "roles": ["healer"]}`)
	if failure := dee.answer(dee.begin("joinPrivateMatch", `{"code": %q, "roles": ["healer"]}`, creator["code"])).Error; failure == nil {
		t.Error("a second healer got a seat")
	}
	if leader["role"] != "healer" || member["role"] != "tank" || creator["role"] != "healer" {
		t.Errorf("the seats are %v, %v and %v", leader, member, creator)
	}
}

func TestAQueuedPlayerKeepsTheirTicketThroughACrash(t *testing.T) {
	address := startFleet(t)
	ann, bob := guest(t, address), guest(t, address)
	seat := ann.begin("play", `{"queue": "duel"}`)
	ticket := ann.notice("ticket", nil)["id"]
	ann.crashAndRestart()
	ann.heard = nil
	if again := ann.notice("ticket", nil)["id"]; again != ticket || ann.state() != bridge.Waiting {
		t.Errorf("the ticket was %v, and is %v in the state %d", ticket, again, ann.state())
	}
	if bob.do("play", `{"queue": "duel"}`)["matchId"] != ann.await(seat)["matchId"] {
		t.Error("the two are in different matches")
	}
}

func TestAProposalIsDeclinedOrAccepted(t *testing.T) {
	address := startFleet(t)
	ann, bob := guest(t, address), guest(t, address)
	bobs := bob.begin("play", `{"queue": "careful"}`)
	answer := func(accept bool) message {
		seat := ann.begin("play", `{"queue": "careful", "askToAccept": true}`)
		match := ann.notice("proposal", nil)["matchId"]
		ann.do("accept", `{"matchId": "an earlier one", "accept": %t}`, !accept)
		ann.do("accept", `{"matchId": %q, "accept": %t}`, match, accept)
		return ann.answer(seat)
	}
	if failure := answer(false).Error; failure == nil || !strings.Contains(failure.Message, "did not accept") || ann.state() != bridge.Idle {
		t.Errorf("declining gave %v, and the state %d", failure, ann.state())
	}
	if failure := answer(true).Error; failure != nil {
		t.Error(failure)
	}
	bob.await(bobs)
}

func TestAPrivateMatchIsJoinedByCodeAndASeatIsKeptOrGivenUp(t *testing.T) {
	address := startFleet(t)
	ann, bob := guest(t, address), guest(t, address)
	created := ann.do("createPrivateMatch", `{"queue": "duel", "settings": {"map": "park"}}`)
	joining := bob.begin("joinPrivateMatch", `{"code": %q}`, created["code"])
	if queue := bob.notice("ticket", nil)["queue"]; queue != "duel" {
		t.Errorf("the ticket of a join by code is in the queue %v", queue)
	}
	joined := bob.await(joining)
	if setting := bob.do("setting", `{"name": "map"}`)["value"]; setting != "park" || joined["matchId"] != created["matchId"] {
		t.Errorf("the map is %v, in %v and %v", setting, created, joined)
	}
	bob.do("disconnect", "{}")
	if again := bob.do("rejoin", "{}"); again["player"] != joined["player"] {
		t.Errorf("the seat was %v, and is %v", joined, again)
	}
	bob.do("leave", "{}")
	if next := bob.do("play", "{}"); next["matchId"] == joined["matchId"] {
		t.Error("a seat that was given up came back")
	}
}

func TestCancellingLeavesTheQueue(t *testing.T) {
	e := guest(t, startFleet(t))
	seat := e.begin("play", `{"queue": "duel"}`)
	e.notice("ticket", nil)
	e.do("cancel", `{"id": %d}`, seat)
	if failure := e.answer(seat).Error; failure == nil || failure.Kind != bridge.Canceled {
		t.Errorf("got %v", failure)
	}
	if failure := e.answer(e.begin("followTicket", "{}")).Error; failure == nil || !strings.Contains(failure.Message, "was cancelled") {
		t.Errorf("the ticket gives %v", failure)
	}
}

func TestASeatFromABackendIsTakenWithNoLobbyAndKeptThroughACrash(t *testing.T) {
	backend := must(clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{startFleet(t)}, Game: "test", Version: testgame.Game.Version()}))
	defer backend.Close()
	e := newEngine(t)
	e.do("joinAssignment", `{"assignment": %s}`, must(bridge.Encode(must(backend.Queue(t.Context(), clientsdk.QueueOptions{})))))
	e.until("the player has a pawn", func() bool { return e.own() != nil })
	e.add(2)
	e.crashAndRestart()
	e.until("the player is back", func() bool { return e.state() == bridge.Playing })
	if total := e.add(1); total != 3 {
		t.Errorf("the total is %d", total)
	}
}

func TestATokenIsAskedFor(t *testing.T) {
	e := newEngine(t)
	e.do("configure", `{"addresses": ["127.0.0.1:1"], "askFor": "accessToken"}`)
	signIn := func(token string) message {
		call := e.begin("signIn", "{}")
		e.notice("tokenNeeded", nil)
		e.do("setToken", "%s", token)
		return e.answer(call)
	}
	if failure := signIn(`{"error": "the backend is down"}`).Error; failure == nil || failure.Message != "the backend is down" {
		t.Errorf("without a token, got %v", failure)
	}
	if answer := signIn(`{"token": "t", "account": "ann"}`); string(answer.Value) != `{"account":"ann"}` {
		t.Errorf("with one, got %s and %v", answer.Value, answer.Error)
	}
}

// Each sign-in waits for a token that never comes.
func TestLimitOfCallsThatAwaitAnswers(t *testing.T) {
	e := newEngine(t)
	e.do("configure", `{"addresses": ["127.0.0.1:1"], "askFor": "idToken"}`)
	for range 256 {
		e.begin("signIn", "{}")
	}
	if failure := e.answer(e.begin("signIn", "{}")).Error; len(e.pending) != 256 || !strings.Contains(failure.Message, "make fewer") {
		t.Errorf("with %d pending, got %v", len(e.pending), failure)
	}
}
