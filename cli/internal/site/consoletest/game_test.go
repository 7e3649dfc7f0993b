//go:build browser

// Package consoletest uses the console as an operator does: in Chromium, on a game that "tickhall new" has just made.
package consoletest

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/internal/testkit/testshell"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	patience = time.Minute

	queues = `
queues:
  default: {teams: 2, team_size: 1}
  ranked: {teams: 2, team_size: 1, rating: true, settings: {brief: "yes"}}
  crowd: {teams: 8, team_size: 1}
  tables: {teams: 1, team_size: 6, room: true}
`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// game is the starter's binary.
type game struct{ dir, binary string }

// scaffold changes only the length of a match, so that one outlasts any test, and a brief one gives a result at once.
func scaffold(t *testing.T) game {
	dir := t.TempDir()
	command := filepath.Join(dir, "tickhall")
	testshell.Shell{T: t}.Run("go", "build", "-ldflags=-s", "-o", command, "github.com/tickhall/tickhall/cmd/tickhall")
	testshell.Shell{T: t, Dir: dir}.Run(command, "new", "hill")
	sh := testshell.Shell{T: t, Dir: filepath.Join(dir, "hill")}
	rules := sh.Run("cat", "game/game.go")
	const timeLeft = "int(server.Number) < matchSeconds*server.TickRate()"
	if !strings.Contains(rules, timeLeft) {
		t.Fatal("the starter no longer has", timeLeft)
	}
	rules = strings.Replace(rules, timeLeft, `server.Setting("brief") == "" || nobodyCame(server)`, 1) + `
func nobodyCame(server *sessioncore.Authority) bool {
	for range Runners.All(server) {
		return false
	}
	return true
}`
	for name, content := range map[string]string{"game/game.go": rules, "game/queues.yaml": queues} {
		if err := os.WriteFile(filepath.Join(sh.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	sh.Run("go", "build", "-ldflags=-s", "-o", "hill.bin", ".")
	return game{sh.Dir, filepath.Join(sh.Dir, "hill.bin")}
}

// process is one of the game's commands, with all that it has printed and logged.
type process struct {
	t    *testing.T
	mu   sync.Mutex
	text bytes.Buffer
}

func (g game) start(t *testing.T, args ...string) *process {
	p := &process{t: t}
	cmd := exec.Command(g.binary, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = g.dir, p, p
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = cmd.Wait()
	})
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.Write(text)
}

func (p *process) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

// says waits for a pattern, and returns its last group.
func (p *process) says(pattern string) string {
	p.t.Helper()
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(25 * time.Millisecond) {
		if groups := regexp.MustCompile(pattern).FindStringSubmatch(p.String()); groups != nil {
			return groups[len(groups)-1]
		}
	}
	p.t.Fatalf("never said %s:\n%s", pattern, p)
	return ""
}

// dev is the game's whole fleet.
type dev struct {
	*process
	game               game
	lobby, etcd, store string
}

func (g game) dev(t *testing.T, flags ...string) dev {
	store := filepath.Join(t.TempDir(), "store.db")
	line := []string{"dev", "--listen=127.0.0.1:0", "--etcd-listen=127.0.0.1:0", "--bots=0", "--log-level=info", "--store=" + store}
	p := g.start(t, append(line, flags...)...)
	return dev{p, g, p.says(`(?m)^lobby +(\S+)\n`), p.says(`(?m)^etcd +(\S+)\n`), store}
}

func (d dev) bots(count int, queue string, flags ...string) {
	d.game.start(d.t, append([]string{"bots", "--duration=0", "--lobby=" + d.lobby, "--queue=" + queue, fmt.Sprint("--count=", count)}, flags...)...)
}

// guest signs a player in who can queue, and never connects to a match.
func (d dev) guest(name string) (account string, queue func(name string) error) {
	conn := must(grpc.NewClient(d.lobby, grpc.WithTransportCredentials(insecure.NewCredentials())))
	d.t.Cleanup(func() { conn.Close() })
	lobby, ctx := tickhallv1grpc.NewLobbyServiceClient(conn), d.t.Context()
	served := must(tickhallv1grpc.NewOperatorServiceClient(conn).GetStatus(ctx, &pb.GetStatusRequest{})).Processes[0]
	access := must(lobby.SignIn(ctx, &pb.SignInRequest{DisplayName: name})).Access
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+access.Token)
	return access.Account, func(name string) error {
		_, err := lobby.CreateTicket(ctx, &pb.CreateTicketRequest{Spec: &pb.TicketSpec{Queue: name, Game: served.Game, Version: served.Version}})
		return err
	}
}
