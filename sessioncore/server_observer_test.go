package sessioncore_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

type scout struct {
	Position geom.Vec2 `net:"min=-512,max=512,step=1/16"`
}

type scoutOrders struct{ Plan uint32 }

var (
	scouts  = sc.NewClass[scout, scoutOrders]("scout")
	banners = sc.NewClass[scout, struct{}]("banner")
	camps   = sc.NewClass[scout, struct{}]("camp")
	shouts  = sc.NewEvent[scoutOrders]("shout")
)

// newBattle has four scouts who are too far apart to see each other, in teams 1, 0, 1 and 0. Each has a camp that their
// team sees. plan is what only a scout's owner knows.
func newBattle(t *testing.T, plan uint32, view *sc.View) *simtest.Match {
	game := sc.MustGame(sc.Rules{
		Name: "battle", Version: "1",
		Parts: []sc.Part{
			banners, shouts, camps.With(sc.Behavior[scout, struct{}]{VisibleTo: sc.OwnerTeam}),
			scouts.With(sc.Behavior[scout, scoutOrders]{Radius: 10, Tick: func(_ *sc.Tick, e sc.Entity[scout, scoutOrders]) { e.Internal.Plan += plan }}),
		},
		Start: func(server *sc.Authority) { banners.Spawn(server, 0, scout{}, struct{}{}) },
		Join: func(server *sc.Authority, player sc.PlayerID) {
			place := scout{geom.Vec2{X: 100 * float64(player)}}
			scouts.Spawn(server, player, place, scoutOrders{})
			camps.Spawn(server, player, place, struct{}{})
		},
		Tick: func(server *sc.Authority) {
			shouts.Send(server, sc.ToTeam(0), scoutOrders{plan})
			shouts.Send(server, sc.ToPlayers(1), scoutOrders{plan})
		},
		Spectate: func(_ *sc.World, s sc.Spectator) (sc.View, error) {
			if s.Account == "spy" {
				return sc.View{}, errors.New("no spies")
			}
			return *view, nil
		},
	})
	m := simtest.New(t, game, simtest.Config{Seed: 1})
	for player := 1; player <= 4; player++ {
		m.Join(sc.Seat{Team: player % 2}, simtest.Link{})
	}
	return m
}

// shownTo lists the classes and owners of what a stage has, apart from the roster.
func shownTo(p *simtest.Player) string {
	var shown []string
	for _, record := range p.Stage.Records() {
		if owner, _ := p.Stage.Owner(record.ID); !strings.HasPrefix(record.Class, "tickhall") {
			shown = append(shown, fmt.Sprint(record.Class, owner))
		}
	}
	slices.Sort(shown)
	return strings.Join(shown, " ")
}

func TestASpectatorSeesTheViewThatTheGameGrantsAndChangesNothing(t *testing.T) {
	var view sc.View
	m, unwatched := newBattle(t, 1, &view), newBattle(t, 1, &view)
	s := m.Spectate(sc.Spectator{Delay: time.Second}, simtest.Link{RTT: 100 * time.Millisecond, Loss: 0.05})
	for _, c := range []struct {
		view sc.View
		want string
	}{
		{sc.ViewOfPlayer(1), "banner0 camp1 camp3 scout1"},
		{sc.ViewOfTeam(0), "banner0 camp2 camp4 scout2 scout4"},
		{sc.ViewOfAll(), "banner0 camp1 camp2 camp3 camp4 scout1 scout2 scout3 scout4"},
		{sc.ViewOfPlayer(9), "banner0"},
		{sc.View{}, "banner0"},
	} {
		view = c.view
		m.Run(time.Second)
		unwatched.Run(time.Second)
		if got := shownTo(s); got != c.want {
			t.Errorf("%+v shows %s, want %s", c.view, got, c.want)
		}
	}
	if m.Server.Hash() != unwatched.Server.Hash() || !slices.Equal(m.Checkpoint(), unwatched.Checkpoint()) {
		t.Error("the spectator has changed the match")
	}
}

func TestNoByteThatASpectatorGetsDependsOnInternalStateOrATeamsEvents(t *testing.T) {
	for _, view := range []sc.View{sc.ViewOfPlayer(1), sc.ViewOfTeam(0), sc.ViewOfAll()} {
		var sent [2][]byte
		for i := range sent {
			m := newBattle(t, uint32(1+i*12345), &view)
			m.Spectate(sc.Spectator{Delay: time.Second}, simtest.Link{}).Tap = func(p []byte) { sent[i] = append(sent[i], p...) }
			m.Run(time.Second)
		}
		if len(sent[0]) == 0 || !slices.Equal(sent[0], sent[1]) {
			t.Errorf("%+v: a secret changes what is sent", view)
		}
	}
}

func TestEverythingIsShownOnlyAfterADelayAndTheGameCanRefuse(t *testing.T) {
	view := sc.View{}
	m := newBattle(t, 1, &view)
	spy, live := m.Spectate(sc.Spectator{Account: "spy"}, simtest.Link{}), m.Spectate(sc.Spectator{}, simtest.Link{})
	m.Run(time.Second)
	view = sc.ViewOfAll()
	m.Run(time.Second)
	if spy.Closed == nil || spy.Closed.Reason != "no spies" || live.Closed == nil || shownTo(live) != "banner0" {
		t.Errorf("the spy was told %v, and the other %v after seeing %s", spy.Closed, live.Closed, shownTo(live))
	}
}
