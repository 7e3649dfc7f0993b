package arena_test

import (
	"compress/gzip"
	"encoding/gob"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var update = flag.Bool("update", false, "record the match in testdata anew")

const recordingPath = "testdata/match.gob.gz"

var recordedMatch = sessioncore.ServerConfig{Seed: 7, Settings: map[string]string{"map": "pit"}}

// recording is a journal, so it depends neither on the bots' arithmetic nor on how datagrams are coded.
type recording struct {
	Journal [][]byte
	// Hashes has the state after each second.
	Hashes []uint64
}

// CI runs this test on amd64 v1, amd64 v3, arm64 and wasm.
func TestARecordedMatchHasTheSameHashOnEveryCPU(t *testing.T) {
	if *update {
		record(t)
	}
	file, err := os.Open(recordingPath)
	must(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	must(t, err)
	var match recording
	must(t, gob.NewDecoder(unpacked).Decode(&match))

	server, err := sessioncore.NewServer(arena.Game, recordedMatch)
	must(t, err)
	for i, entry := range match.Journal {
		must(t, server.Replay(entry))
		if second := i / 60; i%60 == 59 && server.Hash() != match.Hashes[second] {
			t.Fatalf("the state differs in second %d; if the rules have changed, raise the game's version and run this test with -update", second)
		}
	}
	_, board, _ := arena.Boards.OwnedBy(server, 0)
	if board.Kills[0]+board.Kills[1] < 5 {
		t.Errorf("a score of %v is too quiet a match to prove much", board.Kills)
	}
	t.Logf("hash %016x after %d ticks", server.Hash(), server.Tick())
}

func record(t *testing.T) {
	var match recording
	m := simtest.New(t, arena.Game, simtest.Config{Server: recordedMatch})
	m.Server.Record(func(entry []byte) { match.Journal = append(match.Journal, slices.Clone(entry)) })
	m.AfterTick = func() {
		if m.Server.Tick()%60 == 0 {
			match.Hashes = append(match.Hashes, m.Server.Hash())
		}
	}
	for i := range 6 {
		steer(m.Join(sessioncore.Seat{Account: strings.Repeat("a", i), Team: i % 2}, distant), rand.New(rand.NewPCG(1, uint64(i))))
	}
	m.Run(30 * time.Second)

	file, err := os.Create(recordingPath)
	must(t, err)
	packed := gzip.NewWriter(file)
	must(t, gob.NewEncoder(packed).Encode(match))
	must(t, packed.Close())
	must(t, file.Close())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
