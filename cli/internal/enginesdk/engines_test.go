//go:build engines

// These tests need the .NET SDK, Mono, Godot 3, Python, gcc and mingw-w64.

package enginesdk

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/cli/internal/scaffold"
	"github.com/tickhall/tickhall/internal/testkit/testshell"
)

// studio is a freshly scaffolded game, its SDK and its dev, which every host shares.
type studio struct {
	// game is the module's directory, and binary is built from it. The game's name is hill.
	game, binary string
	// sdk is what the command wrote. Its path has a space and other alphabets.
	sdk string
	// library writes another with the C library, which takes longer.
	library func() (string, error)
	lobby   string
}

// extraQueues come after the scaffold's own default, in which seven bots wait for an eighth player.
const extraQueues = `  solo: {teams: 1, team_size: 1}
  pair: {teams: 1, team_size: 2}
  trio: {teams: 3, team_size: 1}
  rated: {teams: 2, team_size: 1, rating: {season: spring, placement: 3}}
  tavern: {teams: 1, team_size: 4, room: true, private: true, spectators: {delay: 1s}, attributes: [host]}
  crowd: {teams: 2, team_size: 9}
  asking: {teams: 1, team_size: 2, accept: 60s, private: true, roles: {tank: 1, healer: 1}}
  dungeon: {teams: 1, team_size: 2, roles: {tank: 1, healer: 1}}
`

// hosts run side by side, so each must put up with a hand-off that another causes.
var hosts = map[string]func(*testing.T, studio){
	"Sample":  testSample,
	"DotNET":  playHill("dotnet"),
	"Mono":    playHill("mono"),
	"Unity":   testUnity,
	"Worse":   testWorse,
	"Python":  testPython,
	"Windows": testWindows,
	"Godot":   testGodot,
}

func TestEnginesPlayAScaffoldedGame(t *testing.T) {
	root := t.TempDir()
	s := studio{game: filepath.Join(root, "hill"), binary: filepath.Join(root, "hill-backend"), sdk: filepath.Join(root, "Мой sdk 真")}
	if err := (scaffold.Source{Dir: checkout(t)}).Write(s.game, "", "starter"); err != nil {
		t.Fatal(err)
	}
	sh := testshell.Shell{T: t, Dir: s.game}
	sh.Run("go", "build", "-o", s.binary, ".")
	testshell.Shell{T: t, Dir: s.game, Env: []string{"CC=no-such-compiler"}}.Run(s.binary, "sdk", s.sdk)
	s.library = sync.OnceValues(func() (string, error) {
		dir := filepath.Join(root, "with library")
		build := exec.Command(s.binary, "sdk", dir, "--library")
		build.Dir, build.Stderr = s.game, os.Stderr
		return dir, build.Run()
	})
	queues := filepath.Join(root, "queues.yaml")
	write(t, queues, sh.Run("cat", "game/queues.yaml")+extraQueues)
	s.lobby, _ = sh.Dev(s.binary, "--sessions", "3", "--bots", "7", "--queues", queues)
	for name, test := range hosts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func checkout(t *testing.T) string {
	dir, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func (s studio) sdkWithLibrary(t *testing.T) string {
	dir, err := s.library()
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}
