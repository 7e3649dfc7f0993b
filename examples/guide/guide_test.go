package guide

import (
	"errors"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/testkit/testdoc"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestTheGameIsSound(t *testing.T) {
	for seed := range uint64(5) {
		if err := simtest.Check(Game, simtest.CheckConfig{Config: simtest.Config{Seed: seed}}); err != nil {
			t.Error(err)
		}
	}
}

func TestAZapHitsWhatIsDrawn(t *testing.T) {
	m := simtest.New(t, Game, simtest.Config{Seed: 1})
	link := simtest.Link{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}
	ann, bob := m.Join(sessioncore.Seat{}, link), m.Join(sessioncore.Seat{Team: 1}, link)
	m.Run(3 * time.Second)
	Controls.Collect(bob.Stage, func() Input { return Input{Move: geom.Vec2{X: 1}} })
	m.Run(time.Second)
	Controls.Collect(ann.Stage, func() Input {
		_, drawn, _ := Runners.OwnedBy(ann.Stage, bob.ID)
		return Input{Aim: drawn.Position, Zap: true}
	})
	m.RunUntil(time.Second, func() bool {
		_, body, _ := Runners.OwnedBy(m.Server, bob.ID)
		return body.Tagged > 0
	})
	m.Converge()
}

func TestACarriedFlagAndChatStayInTheTeam(t *testing.T) {
	m := simtest.New(t, Game, simtest.Config{Seed: 1})
	ann, bob := m.Join(sessioncore.Seat{}, simtest.Link{}), m.Join(sessioncore.Seat{Team: 1}, simtest.Link{})
	heard := map[*simtest.Player]string{}
	for _, p := range m.Players {
		Said.On(p.Stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, line Line) { heard[p] = line.Text })
	}
	Controls.Collect(ann.Stage, func() Input { return Input{Move: geom.Vec2{Y: 1}} })
	m.Run(3 * time.Second)
	if _, err := simtest.Call(ann, Say, wrapperspb.String("got it")); err != nil {
		t.Fatal(err)
	}
	m.Run(time.Second)
	_, _, annSees := Flags.OwnedBy(ann.Stage, ann.ID)
	if _, _, bobSees := Flags.OwnedBy(bob.Stage, ann.ID); !annSees || bobSees || heard[ann] != "got it" || heard[bob] != "" {
		t.Errorf("Ann sees the flag: %v, and heard %q; Bob: %v, and %q", annSees, heard[ann], bobSees, heard[bob])
	}
}

func TestACheckpointAndAJournalGiveTheSameMatch(t *testing.T) {
	m := simtest.New(t, Game, simtest.Config{Seed: 1})
	m.Join(sessioncore.Seat{}, simtest.Link{})
	server := m.Server
	twin, err := sessioncore.Restore(Game, m.Checkpoint(), sessioncore.RestoreConfig{})
	if err != nil {
		t.Fatal(err)
	}
	server.SetJournal(func(entry []byte) { err = errors.Join(err, twin.Replay(entry)) })
	m.Run(time.Second)
	if err != nil || twin.Hash() != server.Hash() {
		t.Errorf("the twin has gone its own way: %v", err)
	}
}

func TestTheGuideShowsThisCode(t *testing.T) {
	testdoc.ShowsCode(t, "../../docs/authors/guide.md", "*.go")
}
