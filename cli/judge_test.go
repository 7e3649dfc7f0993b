package cli

import (
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// recordMatch writes a match of two players on virtual time. It must be short, as that outruns the disk.
func recordMatch(t *testing.T, game *sessioncore.Game, dir, match string, length time.Duration) {
	recorder, err := replay.NewRecorder(game, dir, 1e9, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	m := simtest.New(t, game, simtest.Config{Seed: 1})
	recording := recorder.Begin(match, 1, m.Server)
	m.Server.SetJournal(recording.Write)
	m.AfterTick = recording.AfterTick
	for i, name := range []string{"Ann", "Bob"} {
		simtest.RandomInput(m.Join(sessioncore.Seat{Name: name, Team: i}, simtest.Link{}), rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.Run(length)
	recording.End()
	recorder.Close()
}

// changedAt returns the test game with another rule for the second pawn from a tick on.
func changedAt(tick uint32, change func(sessioncore.Entity[testgame.Body, struct{}])) App {
	return App{Game: testgame.New(testgame.Hooks{Version: "2", Tick: func(server *sessioncore.Authority) {
		id, _, _ := testgame.Pawns.OwnedBy(server, 2)
		if pawn, ok := testgame.Pawns.Edit(server, id); ok && server.Number >= tick {
			change(pawn)
		}
	}})}
}

func TestJudgeNamesTheFirstTickEntityAndFieldThatDiffer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	recordMatch(t, testApp.Game, dir, "long", 4*time.Second)
	recordMatch(t, testApp.Game, dir, "short", time.Second)
	against := "judge " + dir + " --against " + os.Args[0]
	richer := changedAt(133, func(pawn sessioncore.Entity[testgame.Body, struct{}]) { pawn.Global.Loot++ })
	for _, c := range []struct {
		app        App
		line, want string
	}{
		{richer, against, `differs at tick 133: pawn 2 has Loot 1, and had 0\nshort.1.replay  same`},
		{richer, against + " --json", `"difference":{"after":132,"tick":133,"entity":2,"class":"pawn","field":"Loot","recorded":0,"now":1}`},
		{richer, "judge " + dir, `differs between ticks 12\d and 18\d; --against names the field`},
		{richer, "judge " + dir + " --against nowhere", `--against must be the build that recorded it`},
		{changedAt(180, sessioncore.Entity[testgame.Body, struct{}].Destroy), against, `tick 180: pawn 2 has entity.Exists false, and had true`},
		{changedAt(100, func(sessioncore.Entity[testgame.Body, struct{}]) { panic("a new fault") }), against, `long.1.replay  fails: .*a new fault`},
	} {
		judged := startApp(t, c.app, c.line)
		judged.fails(1, "1 of 2 matches")
		judged.shows(c.want)
	}
	startApp(t, changedAt(1000, nil), against).succeeds()
}

func TestJudgeSaysWhatItCannotJudge(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	start(t, "judge "+dir).fails(1, "has no *.replay")
	start(t, "judge "+filepath.Join(dir, "missing")).fails(1, "give a folder of replays")
	recordMatch(t, testApp.Game, dir, "m", time.Second)
	other := App{Game: sessioncore.MustGame(sessioncore.Rules{Name: "test", Version: "1", Parts: []sessioncore.Part{testgame.Controls}})}
	judged := startApp(t, other, "judge "+dir)
	judged.fails(1, "1 of 1 matches")
	judged.shows("has other fields than this build's")
}
