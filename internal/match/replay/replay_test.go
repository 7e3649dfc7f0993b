package replay

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// filming is a match on virtual time that is being recorded, as a session process would.
type filming struct {
	*simtest.Match
	t         testing.TB
	recorder  *Recorder
	recording *Recording
	epoch     uint64
	diskHangs bool
	hashes    map[uint32]uint64
}

func newFilming(t *testing.T, game *sessioncore.Game, limit int64) *filming {
	return newFilmingWith(t, game, limit, sessioncore.ServerConfig{})
}

func newFilmingWith(t testing.TB, game *sessioncore.Game, limit int64, server sessioncore.ServerConfig) *filming {
	recorder, err := NewRecorder(game, t.TempDir(), limit, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	f := &filming{Match: simtest.New(t, game, simtest.Config{Seed: 1, Server: server}), t: t, recorder: recorder, hashes: map[uint32]uint64{}}
	f.AfterTick = func() {
		f.hashes[f.Server.Tick()] = f.Server.Hash()
		f.recording.AfterTick()
		for !f.diskHangs && len(f.recording.batches) > maxWaiting/2 { // virtual time outruns any disk
			runtime.Gosched()
		}
	}
	return f
}

// film starts a recording of two players who press random keys.
func film(t *testing.T, game *sessioncore.Game) *filming {
	f := newFilming(t, game, 1e9)
	f.begin()
	f.seat()
	return f
}

func (f *filming) seat() {
	for i := range uint64(2) {
		simtest.RandomInput(f.Join(sessioncore.Seat{}, simtest.Link{RTT: 50 * time.Millisecond, Loss: 0.05}), rand.New(rand.NewPCG(1, i)))
	}
}

func (f *filming) begin() {
	f.epoch++
	f.recording = f.recorder.Begin("a/match", f.epoch, f.Server)
	f.Server.SetJournal(f.recording.Write)
}

// end returns the part's path, once it is on disk.
func (f *filming) end() string {
	f.recording.End()
	f.recorder.writers.Wait()
	return filepath.Join(f.recorder.dir.path, Header{Match: "a/match", Epoch: f.epoch}.fileName())
}

// play checks each state that is played against the one that the match last had at that tick.
func (f *filming) play(paths ...string) (Report, error) {
	var last uint32
	return Play(f.t.Context(), f.recorder.game, paths, func(s *sessioncore.Server) {
		if s.Tick() > 0 && (s.Tick() <= last || s.Hash() != f.hashes[s.Tick()]) {
			f.t.Fatalf("tick %d, played after %d, differs from the match's", s.Tick(), last)
		}
		last = s.Tick()
	})
}

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func write(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got %v; want an error with %q", err, word)
		}
	}
}

func TestTheArenaTakesUnderAMegabyteInThreeMinutes(t *testing.T) {
	const length = 20 * time.Second // a ninth of that
	f := newFilming(t, arena.Game, 1e9)
	f.begin()
	for i := range 8 {
		p := f.Join(sessioncore.Seat{Team: i % 2}, simtest.Link{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05})
		bot.Steer(p.Stage, rand.New(rand.NewPCG(1, uint64(i))))
	}
	f.Run(length)
	path := f.end()
	report, err := f.play(path)
	size := len(read(t, path))
	t.Logf("%v in %d bytes", length, size)
	if err != nil || report.Hashes < int(length.Seconds()) || float64(size) > 1e6/9 {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestOnePartLeadsToTheRestAcrossAHandOffAndARecovery(t *testing.T) {
	f := film(t, testgame.Game)
	f.Run(2500 * time.Millisecond)
	first := f.end()
	f.HandOff()
	f.begin()
	f.Run(1300 * time.Millisecond)
	checkpoint := f.Checkpoint()
	f.Run(time.Second) // never happened
	second := f.end()
	f.Recover(checkpoint)
	f.begin()
	f.Run(2 * time.Second)
	last := f.end()

	if report, err := f.play(second); err != nil || len(report.Parts) != 3 || report.FirstTick != 0 || report.LastTick != f.Server.Tick() {
		t.Errorf("got %+v and %v", report, err)
	}
	elsewhere := filepath.Join(t.TempDir(), "renamed")
	if err := errors.Join(os.Rename(first, elsewhere), os.Remove(second)); err != nil {
		t.Fatal(err)
	}
	for note, paths := range map[string][]string{"came from another process": {last}, "in no part": {last, elsewhere}} {
		if report, err := f.play(paths...); err != nil || !strings.Contains(report.Notes[0], note) || report.LastTick != f.Server.Tick() {
			t.Errorf("got %+v and %v; want a note with %q", report, err, note)
		}
	}
}

func TestAFileThatIsCutAnywherePlaysUpToTheCut(t *testing.T) {
	f := film(t, testgame.Game)
	f.Run(4 * time.Second)
	path := f.end()
	whole, reached := read(t, path), []uint32{}
	const endMark = 4 // of the LZ4 frame, which holds nothing
	for size := 0; size < len(whole)-endMark; size += 7 {
		write(t, path, whole[:size])
		report, err := f.play(path)
		if len(reached) == 0 && err != nil {
			continue // the checkpoint is cut
		}
		if err != nil || !report.Truncated || !strings.Contains(report.Notes[0], fmt.Sprint("cut short after tick ", report.LastTick)) {
			t.Fatalf("at %d of %d bytes, got %+v and %v", size, len(whole), report, err)
		}
		reached = append(reached, report.LastTick)
	}
	reached = slices.Compact(reached)
	if !slices.Equal(reached[:4], []uint32{0, 60, 120, 180}) {
		t.Errorf("the cuts reached ticks %v", reached)
	}
}

func TestAFileThatIsNotRightIsRefusedWithTheCause(t *testing.T) {
	f := film(t, testgame.Game)
	f.Run(3 * time.Second)
	path := f.end()
	whole := read(t, path)
	playWith := func(hooks testgame.Hooks) error {
		_, err := Play(t.Context(), testgame.New(hooks), []string{path}, func(*sessioncore.Server) {})
		return err
	}
	wantError(t, playWith(testgame.Hooks{Version: "2"}), `"1+`, `"2+`)
	wantError(t, playWith(testgame.Hooks{Tick: func(server *sessioncore.Authority) {
		if server.Number == 70 {
			server.Rand.Uint64()
		}
	}}), "between ticks 60 and 120")

	for at, words := range map[int]string{0: "not a Tickhall replay", len(magic): "reads format 1", len(whole) - 40: "damaged"} {
		changed := slices.Clone(whole)
		changed[at]++
		write(t, path, changed)
		wantError(t, playWith(testgame.Hooks{}), words)
	}
}

func TestAPanicHappensAgainInTheReplay(t *testing.T) {
	game := testgame.New(testgame.Hooks{Tick: func(server *sessioncore.Authority) {
		if server.Number == 90 {
			panic("planted")
		}
	}})
	f := newFilming(t, game, 1e9)
	f.begin()
	for f.Server.Step() == nil {
		f.AfterTick()
	}
	_, err := f.play(f.end())
	wantError(t, err, "tick 90", "planted")
}
