package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
)

type state struct {
	Tick   uint32
	ID     sessioncore.EntityID
	Class  string
	Fields map[string]any
}

func decode[T any](c *command) (value T) {
	c.t.Helper()
	c.succeeds()
	if err := json.Unmarshal([]byte(c.stdout.String()), &value); err != nil {
		c.t.Fatal(err)
	}
	return value
}

func TestAPlantedMispredictionIsTracedByTheReportAndFoundInTheReplay(t *testing.T) {
	t.Parallel()
	type gun struct{ Ammo, Heat uint16 }
	guns := sessioncore.NewClass[struct{ Angle uint16 }, gun]("gun")
	app := App{Game: sessioncore.MustGame(sessioncore.Rules{
		Name: "planted", Version: "1",
		Join: func(server *sessioncore.Authority, id sessioncore.PlayerID) {
			guns.Spawn(server, id, struct{ Angle uint16 }{}, gun{})
		},
		Parts: []sessioncore.Part{testgame.Controls, guns.With(sessioncore.Behavior[struct{ Angle uint16 }, gun]{
			Tick: func(t *sessioncore.Tick, e sessioncore.Entity[struct{ Angle uint16 }, gun]) {
				e.Global.Angle++
				e.Internal.Ammo++
				if _, onServer := t.Authority(); onServer && t.Number%10 == 0 {
					e.Internal.Heat++ // the fault
				}
			},
		})},
	})}
	dir := t.TempDir()
	c := startApp(t, app, "dev --listen 127.0.0.1:0 --etcd-listen 127.0.0.1:0 --bots 0 --replays "+dir)
	r := longEnough(t, app, "--count 2 --json --lobby "+c.shows(`lobby +(\S+)`), func(c *command) bool {
		return c.wait() == 0 && c.report().Corrections > 0
	}).report()
	c.interrupt()
	if len(r.Mispredictions) != 1 || r.Mispredictions[0].Count != int(r.Corrections) || !strings.Contains(r.String(), "gun internal.Heat") {
		t.Fatalf("the report is %+v", r)
	}

	e := r.Mispredictions[0].Example
	line := fmt.Sprintf("replay %s --tick %d", filepath.Join(dir, e.Match+".1.replay"), e.Tick)
	for _, s := range decode[[]state](startApp(t, app, line)) {
		if s.ID == e.Entity && s.Class == "gun" && fmt.Sprint(s.Fields["internal.Heat"]) == e.Confirmed && e.Predicted != e.Confirmed {
			return
		}
	}
	t.Errorf("the replay does not show %+v", e)
}

func TestARecordingGoesOnAcrossAHandOff(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	c, lobby, _ := dev(t, "--bots 2 --replays "+dir)
	c.shows(`2 of 2 joined(?s:.*)requests +[1-9]`)
	start(t, "drain "+c.shows(`(session-\d) +\S+ +1 `)+" --lobby "+lobby).succeeds()
	c.shows(`hand-offs 1`)
	c.interrupt()
	files, _ := filepath.Glob(filepath.Join(dir, "*.1.replay"))
	if len(files) != 1 {
		t.Fatalf("the first parts are %v", files)
	}
	line := "replay " + files[0]

	r := decode[replay.Report](start(t, line+" --json"))
	if len(r.Parts) != 2 || r.FirstTick != 0 || r.LastTick <= r.Parts[1].FirstTick || r.Hashes < 3 || r.Truncated {
		t.Errorf("the report is %+v", r)
	}
	start(t, line).shows(`parts +2\n.*\nhashes +\d+, all equal`)
	history := decode[[]state](start(t, line+" --entity 1"))
	if first, last := history[0], history[len(history)-1]; last.Tick <= first.Tick || first.Fields["Position.X"] != 0.0 {
		t.Errorf("the pawn went from %+v to %+v", first, last)
	}
	start(t, line+" --entity 99").fails(1, "no entity 99")
	start(t, line+" --tick 99999").fails(1, "from tick 0 to")
	start(t, "replay debugging_test.go").fails(1, "not a Tickhall replay")
	start(t, "session --listen 127.0.0.1:0 --replays debugging_test.go").fails(1, "cannot record replays")
	start(t, "session --replay-limit-mb 0").fails(2, "at least 1")
}
