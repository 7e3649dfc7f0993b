//go:build cpus

package arena_test

import (
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var replayPath = flag.String("replay", "", "a recording to replay, in place of making one")

type recording struct {
	Checkpoint []byte
	Journal    [][]byte
	Hashes     []uint64
}

// This test needs Node.js and qemu-aarch64. It records a match of bots, and runs itself on each CPU to replay that.
func TestEveryCPUHasTheSameHashes(t *testing.T) {
	if *replayPath != "" {
		replay(t, *replayPath)
		return
	}
	path := filepath.Join(t.TempDir(), "match.json")
	record(t, path)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(t, err)
	// A build for another CPU has the flags of a release, so that the two share their compiled packages.
	const cross = " CGO_ENABLED=0 GOFLAGS=-trimpath"
	for _, cpu := range []struct{ env, runner string }{
		{"GOARCH=amd64 GOAMD64=v1", ""},
		{"GOARCH=amd64 GOAMD64=v3", ""},
		{"GOARCH=arm64" + cross, "qemu-aarch64"},
		{"GOARCH=wasm GOOS=js" + cross, filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/go_js_wasm_exec")},
	} {
		test := exec.Command("go", "test", "-tags=cpus", "-exec="+cpu.runner, "-run=SameHashes|GoldenHash", ".", "-replay="+path)
		test.Env = append(os.Environ(), strings.Fields(cpu.env)...)
		if output, err := test.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", cpu.env, err, output)
		}
	}
}

func record(t *testing.T, path string) {
	m := simtest.New(t, arena.Game, simtest.Config{Seed: 7})
	match := recording{Checkpoint: m.Checkpoint()}
	m.Server.SetJournal(func(entry []byte) { match.Journal = append(match.Journal, slices.Clone(entry)) })
	m.AfterTick = func() { match.Hashes = append(match.Hashes, m.Server.Hash()) }
	for i := range 8 {
		steer(m.Join(sessioncore.Seat{Account: strings.Repeat("a", i), Team: i % 2}, distant), rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.Run(time.Minute)
	encoded, err := json.Marshal(match)
	must(t, err)
	must(t, os.WriteFile(path, encoded, 0o600))
}

func replay(t *testing.T, path string) {
	encoded, err := os.ReadFile(path)
	must(t, err)
	var match recording
	must(t, json.Unmarshal(encoded, &match))
	server, err := sessioncore.Restore(arena.Game, match.Checkpoint, sessioncore.RestoreConfig{})
	must(t, err)
	for i, entry := range match.Journal {
		must(t, server.Replay(entry))
		if server.Hash() != match.Hashes[i] {
			t.Fatalf("the state differs on tick %d", server.Tick())
		}
	}
}
