package sessioncore_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/testkit/testmem"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// busy returns a player in a match in which much is going on.
func busy(t testing.TB, game *sc.Game) *testLink { return busyOn(t, game, 1) }

func busyOn(t testing.TB, game *sc.Game, protocol uint32) *testLink {
	w := play(t, game, 3)
	w.protocol = protocol
	controls.Collect(w.stage, func() input { return input{Move: geom.Vec2{X: 1}, Fire: true, Life: 15} })
	if protocol >= 2 {
		w.run(ticksToChain)
	}
	w.run(24)
	return w
}

// lean fails the test unless f, which reads input, allocates in proportion to it.
func lean(t *testing.T, input []byte, f func()) {
	t.Helper()
	testmem.Within(t, 8<<20+1024*len(input), f)
}

func FuzzSnapshot(f *testing.F)        { fuzzSnapshot(f, 1) }
func FuzzChainedSnapshot(f *testing.F) { fuzzSnapshot(f, 2) }
func FuzzUpload(f *testing.F)          { fuzzUpload(f, 1) }
func FuzzChainedUpload(f *testing.F)   { fuzzUpload(f, 2) }

func fuzzSnapshot(f *testing.F, protocol uint32) {
	game := busyGame(6)
	w := busyOn(f, game, protocol)
	w.lose = func(p []byte) bool { f.Add(slices.Clone(p)); return false }
	w.run(8)
	w = nil
	f.Fuzz(func(t *testing.T, p []byte) {
		if w == nil {
			w = busyOn(t, game, protocol)
		}
		lean(t, p, func() {
			if w.client.Receive(p) != nil {
				return // what is refused changes nothing, so the same client serves the next input
			}
			for range 6 {
				w.client.Update(time.Second / 10)
			}
			if s := w.stage.Stats(); s.PredictedTick > s.ConfirmedTick+121 {
				t.Errorf("prediction ran away: %+v", s)
			}
			w = nil
		})
	})
}

func fuzzUpload(f *testing.F, protocol uint32) {
	game := busyGame(6)
	var uploads [][]byte
	w := busyOn(f, game, protocol)
	w.tamper = func(p []byte) []byte { uploads = append(uploads, slices.Clone(p)); return p }
	w.run(12)
	f.Add(uploads[0], uploads[1], uploads[2])
	f.Add(uploads[4], uploads[0], uploads[0])
	f.Fuzz(func(t *testing.T, first, second, third []byte) {
		w := busyOn(t, game, protocol)
		w.client = nil // whatever it is taken to have acknowledged, the server must go on
		lean(t, nil, func() {
			for _, p := range [][]byte{first, second, third, nil, nil} {
				w.upload(p)
				if err := errors.Join(w.server.Step(), w.server.Step()); err != nil {
					t.Fatal(err)
				}
			}
		})
	})
}

// fuzzPacked fuzzes a packed format both as it is and from inside its wrapper, which chance would never get past.
func fuzzPacked(f *testing.F, magic string, message proto.Message, good []byte, open func(t *testing.T, packed []byte)) {
	format := pack.Format{Magic: magic, Version: 1, MaxBytes: 1 << 20}
	if err := format.Unpack(good, message); err != nil {
		f.Fatal(err)
	}
	plain, _ := proto.Marshal(message)
	f.Add(good)
	f.Add(plain)
	f.Fuzz(func(t *testing.T, p []byte) {
		packed := p
		if inner := message.ProtoReflect().New().Interface(); proto.Unmarshal(p, inner) == nil {
			packed, _ = format.Pack(inner) // one that is too large leaves nothing to open
		}
		lean(t, p, func() { open(t, packed) })
	})
}

func FuzzBaseline(f *testing.F) {
	game := busyGame(6)
	w := busy(f, game)
	again := &testLink{t: f, server: w.server}
	_ = w.server.Connect(1, again)
	w.server.Disconnect(w)
	_ = w.server.Step()
	fuzzPacked(f, "THBL", &corev1.Baseline{}, again.baseline, func(t *testing.T, p []byte) {
		baseline, err := game.OpenBaseline(p)
		if err != nil {
			return
		}
		w := busyOn(t, game, 2)
		w.client.Apply(baseline)
		for range 5 {
			w.client.Update(time.Second / 20)
		}
		if w.stage.Self() == 0 {
			t.Error("the stage has no player")
		}
	})
}

func FuzzCheckpoint(f *testing.F) {
	game := busyGame(6)
	fuzzPacked(f, "THCP", &corev1.Checkpoint{}, must(busy(f, game).server.Checkpoint()), func(t *testing.T, p []byte) {
		server, err := sc.Restore(game, p, sc.RestoreConfig{})
		if err != nil {
			return
		}
		again, err := sc.Restore(game, must(server.Checkpoint()), sc.RestoreConfig{})
		if err != nil || again.Hash() != server.Hash() {
			t.Fatalf("what was restored does not save and restore: %v", err)
		}
		for range 5 {
			_ = server.Step() // odd state may well make the game panic, and that is contained
		}
	})
}

func FuzzJournal(f *testing.F) {
	game := busyGame(6)
	m := simtest.New(f, game, simtest.Config{})
	simtest.RandomInput(m.Join(sc.Seat{}, perfect), rand.New(rand.NewPCG(1, 1)))
	m.Run(time.Second)
	checkpoint := m.Checkpoint()
	m.Server.SetJournal(func(entry []byte) { f.Add(slices.Clone(entry)) })
	m.Join(sc.Seat{}, perfect)
	m.Run(50 * time.Millisecond)
	f.Fuzz(func(t *testing.T, entry []byte) {
		server, _ := sc.Restore(game, checkpoint, sc.RestoreConfig{})
		lean(t, entry, func() { _ = server.Replay(entry) })
		if server.Err() != nil {
			t.Fatal(server.Err())
		}
	})
}
