package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/sessioncore"
)

// appWithLevels has the levels "dunes" and "broken", of which only the first loads.
func appWithLevels(queues string) App {
	levels := fstest.MapFS{"dunes": {Data: []byte("sand")}, "broken": {}}
	level := sessioncore.NewAsset[byte]("level").With(sessioncore.AssetRules[byte]{
		Read:  func(settings map[string]string) ([]byte, error) { return levels.ReadFile(settings["level"]) },
		Parse: func(data []byte) (byte, error) { return data[0], nil },
	})
	parts := []sessioncore.Part{sessioncore.NewInput[struct{}](), level}
	return App{Game: sessioncore.MustGame(sessioncore.Rules{Name: "levels", Version: "1", Parts: parts}), Queues: []byte(queues)}
}

const faultyQueues = `
queues:
  default: {teams: 2, team_size: 1, settings: {level: dunes}}
  typo:    {teams: 2, team_size: 1, settings: {level: dnues}, attributes: {mode: [flag, hill]}}
  voted:   {teams: 2, team_size: 1, attributes: {level: [dunes, broken]}}
  custom:  {teams: 2, team_size: 1, settings: {level: dunes}, private: true, private_settings: {level: [dunes, moon]}}
`

func TestCheckNamesEachQueueWhoseAssetDoesNotLoad(t *testing.T) {
	t.Parallel()
	app := appWithLevels(faultyQueues)
	c := startApp(t, app, "check")
	c.fails(1, "some matches could not start", "the game's queue file")
	want := []string{
		`queue custom, with level "moon": asset level: open moon`,
		`queue typo: asset level: open dnues`,
		`queue voted, with level "broken": asset level: it panicked`,
	}
	got := strings.Split(strings.TrimSpace(c.stdout.String()), "\n")
	for i := range want {
		if len(got) != len(want) || !strings.HasPrefix(got[i], want[i]) {
			t.Fatalf("got %q, want lines that start with %q", got, want)
		}
	}

	sound := filepath.Join(t.TempDir(), "queues.yaml")
	if err := os.WriteFile(sound, []byte("queues: {default: {teams: 2, team_size: 1, settings: {level: dunes}}}"), 0o600); err != nil {
		t.Fatal(err)
	}
	startApp(t, app, "check --queues "+sound).succeeds()
	startApp(t, app, "check --queues "+sound+".missing").fails(1, "check --queues")
	startApp(t, appWithLevels("queues: {default: {teams: 0}}"), "check").fails(1, "line 1")
	startApp(t, appWithLevels(""), "check").fails(1, "some matches could not start") // the queue that a game has by default
}

func TestDevReportsAQueueWhoseAssetDoesNotLoadAndGoesOn(t *testing.T) {
	t.Parallel()
	c := startApp(t, appWithLevels(faultyQueues), "dev --listen 127.0.0.1:0 --etcd-listen 127.0.0.1:0 --sessions 0 --bots 0")
	c.shows(`Ctrl-C stops everything.\s+These matches cannot start:\n.*\n  queue typo: asset level: open dnues`)
	c.signal(errInterrupted)
	c.succeeds()
}
