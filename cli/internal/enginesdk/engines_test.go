//go:build engines

// These tests need the .NET SDK, Mono, Python, gcc and mingw-w64.

package enginesdk

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// studio is a freshly scaffolded game, its SDK and its dev, which every host shares.
type studio struct {
	// game is the module's directory, and binary is built from it. The game's name is hill.
	game, binary string
	// sdk is what the command wrote, with the library. Its path has a space and another alphabet.
	sdk   string
	lobby string
}

// extraQueues come after the scaffold's own default, in which seven bots wait for an eighth player.
const extraQueues = `  solo: {teams: 1, team_size: 1}
  pair: {teams: 1, team_size: 2}
`

// hosts run side by side, so each must put up with a hand-off that another causes.
var hosts = map[string]func(*testing.T, studio){}

func TestEnginesPlayAScaffoldedGame(t *testing.T) {
	root := t.TempDir()
	s := studio{game: filepath.Join(root, "hill"), binary: filepath.Join(root, "hill-backend"), sdk: filepath.Join(root, "Мой sdk 真")}
	testshell.Shell{T: t, Dir: "../../.."}.Run("go", "run", "./cmd/tickhall", "new", s.game)
	sh := testshell.Shell{T: t, Dir: s.game}
	sh.Run("go", "build", "-o", s.binary, ".")
	sh.Run(s.binary, "sdk", s.sdk, "--library")
	queues := filepath.Join(root, "queues.yaml")
	write(t, queues, sh.Run("cat", "game/queues.yaml")+extraQueues)
	s.lobby, _ = sh.Dev(s.binary, "--bots", "7", "--queues", queues)
	for name, test := range hosts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
