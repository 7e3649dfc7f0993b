package helper

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/sessioncore"
)

// served returns an engine that serves a match, and one that plays in it.
func served(t *testing.T) (server, player *testEngine) {
	server, player = newEngine(t), newEngine(t)
	invite := server.do("serve", `{"listen": "127.0.0.1:0", "keepEmpty": true, "settings": {"map": "pit"}}`)["text"]
	player.do("joinInvite", `{"invite": %q, "displayName": "Zoë"}`, invite)
	player.until("the player has a pawn", func() bool { return player.own() != nil })
	return server, player
}

func (e *testEngine) x() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(e.own("global", "Position", "X")))
}

func TestAnEnginePlaysAMatchToItsEnd(t *testing.T) {
	t.Parallel()
	server, e := served(t)
	e.moveX = 1
	e.until("the pawn has walked, and events have come", func() bool { return e.x() > 0.5 && e.events > 2 })
	if total, setting := e.add(7), e.do("setting", `{"name": "map"}`)["value"]; total != 7 || setting != "pit" {
		t.Errorf("the total is %d, and the map %q", total, setting)
	}
	refusal := e.answer(e.begin("request", `{"method": "/test.Game/Add", "message": -1}`)).Error
	if *refusal != (bridge.Failure{Kind: bridge.Refused, Code: 3, Message: "add nothing negative"}) {
		t.Errorf("the refusal is %+v", refusal)
	}
	if stats, usages := e.do("stats", "{}"), e.do("bandwidth", "{}")["usages"]; stats["snapshots"] == 0.0 || stats["answered"] != 2.0 || usages == nil {
		t.Errorf("the figures are %v and %v", stats, usages)
	}
	ended := server.begin("awaitServer", "{}")
	e.begin("request", `{"method": "Do", "message": "end"}`)
	if result := e.notice("over", nil); result["outcome"] != "OUTCOME_FINISHED" || e.state() != bridge.Over || e.own() == nil {
		t.Errorf("in the state %d, the result is %v", e.state(), result)
	}
	if result := server.await(ended); result["reason"] != "the game ended it" {
		t.Errorf("the server's result is %v", result)
	}
}

func TestAKickedPlayerHearsWhy(t *testing.T) {
	t.Parallel()
	server, e := served(t)
	server.do("kickFromServer", `{"player": %d, "reason": "too good"}`, e.headField("Self"))
	if failure := e.notice("lost", nil); !strings.Contains(failure["message"].(string), "too good") || e.state() != bridge.Lost {
		t.Errorf("in the state %d, the failure is %v", e.state(), failure)
	}
	if result := server.do("stopServer", "{}"); result["outcome"] != "OUTCOME_ENDED" {
		t.Errorf("the result is %v", result)
	}
}

func TestAnInvitedPlayerGetsTheirSeatBackAfterACrash(t *testing.T) {
	t.Parallel()
	_, e := served(t)
	e.add(7)
	self, serial := e.headField("Self"), binary.LittleEndian.Uint64(e.own())
	for range 2 {
		e.crashAndRestart()
		e.do("stats", "{}")
		e.until("the player is back", func() bool { return e.state() == bridge.Playing && e.own() != nil })
	}
	if total := e.add(1); e.headField("Self") != self || total != 8 || len(e.pawns) != 1 {
		t.Errorf("player %d came back as %d, with the total %d, among %d pawns", self, e.headField("Self"), total, len(e.pawns))
	}
	if binary.LittleEndian.Uint64(e.own()) == serial {
		t.Error("a serial was given out twice")
	}
}

func TestAnHeirTakesOverFromAHostWhoLeaves(t *testing.T) {
	t.Parallel()
	host, heir := newEngine(t), newEngine(t)
	host.do("host", `{"displayName": "Ann", "listen": "127.0.0.1:0"}`)
	heir.begin("joinAsHeir", `{"invite": %q, "listen": "127.0.0.1:0"}`, host.do("invite", "{}")["text"])
	heir.until("the heir sees both pawns", func() bool {
		host.update()
		return len(heir.pawns) == 2
	})
	host.do("leave", "{}")
	heir.until("the heir hosts alone", func() bool { return heir.do("invite", "{}")["text"] != "" && len(heir.pawns) == 1 })
	if len(heir.despawns) == 0 || sessioncore.DespawnReason(heir.despawns[0][8]) != sessioncore.Destroyed {
		t.Errorf("the despawns are %v", heir.despawns)
	}

	heir.crashAndRestart()
	if failure := heir.notice("lost", nil); !strings.Contains(failure["message"].(string), "helper process that has crashed") {
		t.Errorf("the failure is %v", failure)
	}
}

func TestAMistakenCallIsRefusedAndHarmsNothing(t *testing.T) {
	t.Parallel()
	_, e := served(t)
	for _, c := range [][3]string{
		{"fly", "{}", "no call"},
		{"play", `{"queu": "duel"}`, `unknown field "queu"`},
		{"play", "{}", "configure it"},
		{"host", "{}", "already"},
		{"joinInvite", `{"invite": "hello"}`, "invite"},
		{"joinAssignment", `{"assignment": 3}`, "not a tickhall.v1.Assignment"},
		{"joinAssignment", `{"assignment": {}}`, "has no address"},
		{"joinPrivateMatch", "{}", "the code is empty"},
		{"createPrivateMatch", `{"room": {}}`, `unknown field "room"`},
		{"request", `{"method": "Fly"}`, "/test.Game/Add"},
		{"request", `{"method": "Add", "message": "x"}`, "not a google.protobuf.Int32Value"},
		{"configure", `{"addresses": ["127.0.0.1:1"], "idToken": "a", "guestSecret": "b"}`, "give one"},
		{"setToken", `{"token": "a"}`, "began with"},
		{"kickFromServer", `{"player": 1}`, "call serve first"},
	} {
		if failure := e.answer(e.begin(c[0], "%s", c[1])).Error; failure == nil || !strings.Contains(failure.Message, c[2]) || failure.Kind == bridge.Unavailable {
			t.Errorf("%s %s gave %v; want %q", c[0], c[1], failure, c[2])
		}
	}
	e.add(1)
}
