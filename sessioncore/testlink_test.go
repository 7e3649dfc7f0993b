package sessioncore_test

import (
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
)

// testLink is a server's link to one client, in lockstep and without allocations, for tests that need the bytes
// themselves. Without a client, it acknowledges each datagram as a client would, at next to no cost.
type testLink struct {
	t      testing.TB
	server *sc.Server
	stage  *sc.Stage
	client *sc.Client

	delay    uint32     // of an upload, in ticks
	uploads  [64][]byte // by the tick on which the server reads them
	tamper   func([]byte) []byte
	lose     func([]byte) bool // is asked about each datagram that the server sends
	protocol uint32
	baseline []byte
	out      bitio.Writer
	reader   codec1.SnapshotReader
}

func connect(t testing.TB, server *sc.Server, player sc.PlayerID, delay uint32) *testLink {
	w := &testLink{t: t, server: server, delay: delay, protocol: engine.Protocol}
	if server.Admit(sc.Seat{Player: player}) != nil || server.Connect(player, w) != nil {
		t.Fatal("the player was refused")
	}
	return w
}

// play returns a new match's first player, with a real client.
func play(t testing.TB, game *sc.Game, delay uint32) *testLink {
	server, err := sc.NewServer(game, sc.ServerConfig{})
	if err != nil {
		t.Fatal(err)
	}
	w := connect(t, server, 1, delay)
	w.stage = sc.NewStage(game)
	w.client = sc.NewClient(w.stage, w.upload)
	return w
}

func (w *testLink) run(ticks int) {
	for range ticks {
		if err := w.server.Step(); err != nil {
			w.t.Fatal(err)
		}
		w.client.Update(time.Second/60 + 1)
	}
}

func (w *testLink) upload(p []byte) {
	if w.tamper != nil {
		p = w.tamper(p)
	}
	slot := &w.uploads[(w.server.Tick()+w.delay)%uint32(len(w.uploads))]
	*slot = append((*slot)[:0], p...)
}

func (w *testLink) PollDatagram() ([]byte, bool) {
	slot := &w.uploads[w.server.Tick()%uint32(len(w.uploads))]
	p := *slot
	*slot = p[:0]
	return p, len(p) > 0
}

func (w *testLink) SendDatagram(p []byte) error {
	if w.lose != nil && w.lose(p) {
		return nil
	}
	if w.client != nil {
		if err := w.client.Receive(p); err != nil {
			w.t.Fatal(err)
		}
		return nil
	}
	h := w.reader.Begin(p)
	w.out.Reset()
	codec2.UploadFormat(w.protocol).Write(&w.out, codec1.Upload{Generation: h.Generation, Ack: h.Sequence, AckMask: math.MaxUint32})
	var buffer [32]byte
	slot := &w.uploads[(w.server.Tick()+w.delay)%uint32(len(w.uploads))]
	*slot = append((*slot)[:0], w.out.AppendTo(buffer[:0])...)
	return nil
}

func (w *testLink) SendBaseline(p []byte) {
	w.baseline = p
	if w.client != nil {
		baseline, err := w.stage.Game().OpenBaseline(p)
		if err != nil {
			w.t.Fatal(err)
		}
		w.client.Apply(baseline)
	}
}

func (w *testLink) Protocol() uint32         { return w.protocol }
func (w *testLink) Budget(time.Duration) int { return math.MaxInt }
func (w *testLink) Close(why *sc.Refusal)    { w.t.Fatal(why) }
