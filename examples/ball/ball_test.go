package ball_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/ball"
	"github.com/tickhall/tickhall/examples/ball/bot"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var farAway = simtest.Link{RTT: 100 * time.Millisecond}

// lineUp seats players in alternate teams, and waits until their clocks have settled.
func lineUp(t *testing.T, players int, link simtest.Link) *simtest.Match {
	m := simtest.New(t, ball.Game, simtest.Config{Seed: 1})
	for i := range players {
		m.Join(sessioncore.Seat{Team: i % 2}, link)
	}
	m.Run(2 * time.Second)
	return m
}

func hold(p *simtest.Player, in ball.Input) {
	ball.Controls.Collect(p.Stage, func() ball.Input { return in })
}

func ballOn(r sessioncore.Reader) ball.Ball {
	_, b, _ := ball.Balls.OwnedBy(r, 0)
	return b
}

func TestSurvivesBadNetworksAndReplays(t *testing.T) {
	for players, play := range map[int]func(*simtest.Player, *rand.Rand){
		3: simtest.RandomInput,
		4: func(p *simtest.Player, random *rand.Rand) { bot.New(p.Stage, random) },
	} {
		if err := simtest.Check(ball.Game, simtest.CheckConfig{Players: players, Play: play}); err != nil {
			t.Error(err)
		}
	}
}

func TestBothClientsSeeATouchBeforeTheServerAndOnce(t *testing.T) {
	m := lineUp(t, 2, farAway)
	touches := map[sessioncore.PlayerID]int{}
	for _, p := range m.Players {
		ball.Touched.On(p.Stage, func(*sessioncore.Tick, sessioncore.EntityID, ball.Touch) { touches[p.ID]++ })
	}
	hold(m.Players[0], ball.Input{Throttle: 1})
	m.Run(500 * time.Millisecond)
	corrections := func() uint64 { return m.Players[0].Stage.Stats().Corrections + m.Players[1].Stage.Stats().Corrections }
	before := corrections()

	m.RunUntil(5*time.Second, func() bool { return len(touches) == 2 })
	if b := ballOn(m.Server); b.Velocity != (geom.Vec2{}) {
		t.Errorf("the server's ball moves already: %+v", b)
	}
	m.Run(400 * time.Millisecond)
	for _, p := range m.Players {
		if touches[p.ID] != 1 || ballOn(p.Stage).LastTouch != m.Players[0].ID {
			t.Errorf("player %d heard %d touches, and sees %+v", p.ID, touches[p.ID], ballOn(p.Stage))
		}
	}
	if n := corrections() - before; n > 0 {
		t.Errorf("a held input and a touch caused %d corrections: %+v", n, m.Players[1].Stage.Mispredictions())
	}
}

func TestAnotherPlayersTurnIsBlamedOnTheirInput(t *testing.T) {
	m := lineUp(t, 2, farAway)
	driver, watcher := m.Players[0], m.Players[1]
	before := len(watcher.Stage.Mispredictions())
	hold(driver, ball.Input{Steer: 1})
	m.Run(time.Second)
	misses := watcher.Stage.Mispredictions()[before:]
	if len(misses) != 1 || misses[0].Field != "input.Steer" || !misses[0].OthersInput || misses[0].Confirmed != 1.0 {
		t.Errorf("got %+v; want one, of input.Steer", misses)
	}
}

func TestOpponentsLearnOnlyThatATankIsDry(t *testing.T) {
	m := lineUp(t, 2, farAway)
	driver, watcher := m.Players[0], m.Players[1]
	id, _, _ := ball.Cars.OwnedBy(m.Server, driver.ID)
	before := len(watcher.Stage.Mispredictions())
	hold(driver, ball.Input{Steer: 1, Boost: true})
	m.Run(3 * time.Second)

	if car, _ := ball.Cars.Get(watcher.Stage, id); !car.Dry {
		t.Error("the opponent does not see that the tank is dry")
	}
	if misses := watcher.Stage.Mispredictions()[before:]; len(misses) != 2 {
		t.Errorf("got %+v; want one correction for the input, and one for the dry tank", misses)
	}
	for _, record := range watcher.Stage.Records() {
		for field := range record.Fields() {
			if record.ID == id && strings.HasPrefix(field, "internal.") {
				t.Errorf("the opponent was sent %s", field)
			}
		}
	}
}

func TestBotsScoreAndTheResultRanksTheTeams(t *testing.T) {
	m := lineUp(t, 4, simtest.Link{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05})
	var cheered [2]uint8
	ball.Scored.On(m.Players[0].Stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, goal ball.Goal) { cheered[goal.Team]++ })
	for i, p := range m.Players {
		bot.New(p.Stage, rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.RunUntil(3*time.Minute, func() bool { return m.Server.Result() != nil })
	m.Converge()

	_, board, _ := ball.Boards.OwnedBy(m.Server, 0)
	if board.Goals[0]+board.Goals[1] < 3 || cheered != board.Goals {
		t.Errorf("the score is %v, and a player cheered %v", board.Goals, cheered)
	}
	for i, line := range m.Server.Result().Players {
		own, other := board.Goals[i%2], board.Goals[1-i%2]
		if line.Score != int64(own) || (line.Rank == 1) != (own >= other) {
			t.Errorf("at %v, the result has %+v", board.Goals, line)
		}
	}
	t.Log(m.Server.Result().Reason)
}
