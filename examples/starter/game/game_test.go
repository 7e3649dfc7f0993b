package game

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// Check presses random keys over bad networks. It fails if a client ends up with another world than the server's,
// or if the match does not replay exactly.
func TestTheRulesSuitTheNetcode(t *testing.T) {
	if err := simtest.Check(Game, simtest.CheckConfig{}); err != nil {
		t.Fatal(err)
	}
}

// newMatch starts a match in memory and on virtual time, with two players who are 100 ms from the server.
func newMatch(t *testing.T) (m *simtest.Match, ann, bob *simtest.Player) {
	m, link := simtest.New(t, Game, simtest.Config{Seed: 1}), simtest.Link{RTT: 100 * time.Millisecond}
	ann, bob = m.Join(sessioncore.Seat{Team: 0}, link), m.Join(sessioncore.Seat{Team: 1}, link)
	m.Run(time.Second)
	return m, ann, bob
}

// bodyOf returns a player's runner, as a stage shows it or as the server has it.
func bodyOf(world sessioncore.Reader, p *simtest.Player) Body {
	_, body, _ := Runners.OwnedBy(world, p.ID)
	return body
}

func climb(p *simtest.Player) {
	Controls.Collect(p.Stage, func() Input { return Input{Move: bodyOf(p.Stage, p).Position.Scale(-1)} })
}

func TestWhoeverStandsOnTheHillWins(t *testing.T) {
	m, ann, _ := newMatch(t)
	climb(ann)
	m.RunUntil(2*time.Minute, func() bool { return m.Server.Result() != nil })
	if lines := m.Server.Result().Players; lines[0].Rank != 1 || lines[0].Score < 50 || lines[1].Rank != 2 {
		t.Errorf("the result is %+v", lines)
	}
}

func TestPaintChangesTheHueOrIsRefused(t *testing.T) {
	m, ann, _ := newMatch(t)
	if _, err := simtest.Call(ann, Paint, &PaintRequest{Hue: 200}); err != nil {
		t.Fatal(err)
	}
	if _, err := simtest.Call(ann, Paint, &PaintRequest{Hue: 999}); err == nil {
		t.Error("a hue of 999 was accepted")
	}
	m.Run(time.Second)
	if hue := bodyOf(ann.Stage, ann).Hue; hue != 200 {
		t.Errorf("the hue is %d", hue)
	}
}
