package arena_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/arenav1"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestALoadoutChangesOrIsRefused(t *testing.T) {
	m := quiet(t, "pit", arena.Rifle)
	p := join(m, 0)
	for _, step := range []struct {
		loadout arenav1.Loadout
		want    sessioncore.Code
	}{
		{arenav1.Loadout_LOADOUT_RAILGUN, 0},
		{arenav1.Loadout_LOADOUT_LAUNCHER, sessioncore.CodeFailedPrecondition},
		{arenav1.Loadout_LOADOUT_UNSPECIFIED, sessioncore.CodeInvalidArgument},
		{arenav1.Loadout(arena.Cannon), sessioncore.CodeInvalidArgument},
		{257, sessioncore.CodeInvalidArgument},
	} {
		if _, err := simtest.Call(p.Player, arena.SetLoadout, &arenav1.SetLoadoutRequest{Loadout: step.loadout}); sessioncore.CodeOf(err) != step.want {
			t.Errorf("%v: got %v, want code %d", step.loadout, err, step.want)
		}
	}
	if _, body, _ := arena.Fighters.OwnedBy(p.Stage, p.ID); body.Weapon != arena.Railgun {
		t.Errorf("the client shows weapon %d", body.Weapon)
	}
}

func TestChatIsLimitedAndStaysInTheTeam(t *testing.T) {
	m := quiet(t, "pit", arena.Rifle)
	talker, friend, enemy := join(m, 0), join(m, 0), join(m, 1)
	lines, overheard := heard(arena.Said, friend.Stage), heard(arena.Said, enemy.Stage)
	say := func(text string, want sessioncore.Code) {
		t.Helper()
		if _, err := simtest.Call(talker.Player, arena.Say, &arenav1.SayRequest{Text: text}); sessioncore.CodeOf(err) != want {
			t.Errorf("%q: got %v, want code %d", text, err, want)
		}
	}
	for _, bad := range []string{" ", "two\nlines", strings.Repeat("é", 61)} {
		say(bad, sessioncore.CodeInvalidArgument)
	}
	say("one", 0)
	say("two", 0)
	say("three", 0)
	say("four", sessioncore.CodeResourceExhausted)
	m.Run(2 * time.Second)
	say("five", 0)
	m.Run(time.Second)
	want := []arena.Line{{talker.ID, "one"}, {talker.ID, "two"}, {talker.ID, "three"}, {talker.ID, "five"}}
	if !slices.Equal(*lines, want) || len(*overheard) > 0 {
		t.Errorf("the team heard %v and the enemy %v", *lines, *overheard)
	}
}

func TestAJoinWaitsForTheProfileAndFailsWithIt(t *testing.T) {
	var outage error
	m := simtest.New(t, arena.Game, simtest.Config{
		JobDelay: 4 * time.Second,
		Jobs:     func(*sessioncore.Work) (any, error) { return arena.Profile{Loadout: arena.Launcher}, outage },
	})
	p := join(m, 0)
	if p.Stage.Self() != 0 {
		t.Error("the player was let in before the profile came")
	}
	m.RunUntil(2*time.Second, func() bool { return shows(p.Stage, arena.Fighters, p.ID) })
	if weapon := p.body().Weapon; weapon != arena.Launcher {
		t.Errorf("the fighter has weapon %d", weapon)
	}
	outage = errors.New("the database is down")
	refused := join(m, 1)
	m.RunUntil(2*time.Second, func() bool { return refused.Closed != nil })
	if !strings.Contains(refused.Closed.Reason, "profile") {
		t.Errorf("the reason is %q", refused.Closed.Reason)
	}
}

func TestASpectatorFollowsTheKiller(t *testing.T) {
	m, first, second := faceOff(t, arena.Railgun)
	spectator := m.Join(sessioncore.Seat{Spectator: true}, distant)
	follows := func(p *player) func() bool {
		return func() bool {
			self, _ := spectator.Stage.Player(spectator.ID)
			return self.Following == p.ID && shows(spectator.Stage, arena.Fighters, p.ID)
		}
	}
	m.RunUntil(time.Second, follows(first))
	second.aimAt(first)
	second.input.Fire = true
	m.RunUntil(3*time.Second, follows(second))
}

func TestBotsPlayAMatchToItsResult(t *testing.T) {
	m := simtest.New(t, arena.Game, simtest.Config{Seed: 1, Server: sessioncore.ServerConfig{Settings: map[string]string{"seconds": "60"}}})
	for i := range 8 {
		steer(m.Join(sessioncore.Seat{Account: strings.Repeat("a", i), Team: i % 2}, distant), rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.Run(30 * time.Second)
	openEarly := m.Server.Backfill()
	m.Run(20 * time.Second)
	if !openEarly || m.Server.Backfill() {
		t.Error("empty seats should be filled, until the match is nearly over")
	}
	m.RunUntil(11*time.Second, func() bool { return m.Server.Result() != nil })
	_, board, _ := arena.Boards.OwnedBy(m.Server, 0)
	var kills [2]uint16
	for i, p := range m.Server.Result().Players {
		kills[i%2] += uint16(p.Score)
		if lost := board.Kills[i%2] < board.Kills[1-i%2]; lost != (p.Rank == 2) {
			t.Errorf("player %d has rank %d at a score of %v", p.Player, p.Rank, board.Kills)
		}
	}
	if kills != board.Kills || min(kills[0], kills[1]) < 3 {
		t.Errorf("the players have %v kills and the board %v", kills, board.Kills)
	}
}

func TestTurretsFireUnlessTheyAreTurnedOff(t *testing.T) {
	for _, turrets := range []string{"on", "off"} {
		m := simtest.New(t, arena.Game, simtest.Config{Server: sessioncore.ServerConfig{Settings: map[string]string{"map": "pit", "turrets": turrets}}})
		p := join(m, 0)
		p.walk(arena.Tile{X: 2, Y: 2}, arena.Tile{X: 7, Y: 2})
		m.Run(3 * time.Second)
		if health := p.body().Health; (health == arena.MaxHealth) != (turrets == "off") {
			t.Errorf("with turrets %s, a fighter beside one has %d health", turrets, health)
		}
	}
}
