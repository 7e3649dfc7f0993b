package v1test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
)

// scene is the server's side of the recorded exchange, and its link to the one player.
type scene struct {
	t      *testing.T
	server *sc.Server
	// Once the recording has begun, these stand for the client.
	upload func(tick uint32) []byte
	sent   func(vector)

	recording            bool
	stalled              bool // nothing passes in either direction
	generation, sequence uint32
	polled               uint32 // the tick of the last acknowledgement of its own
}

// play runs the scene, and returns the state's hash before the recovery and at the end.
func (s *scene) play() [2]string {
	s.begin()
	s.run(28)
	posters, _ := proto.Marshal(wrapperspb.String("posters"))
	s.server.Request(sc.Request{Method: say.Name(), Body: posters}, func(_ []byte, err error) { must(s.t, err) })
	s.run(25)
	checkpoint := save(s.t, s.server)
	s.resync()
	s.run(16)
	before := hashOf(s.server)

	recovered, err := sc.Restore(game, checkpoint, sc.RestoreConfig{Rewound: true})
	must(s.t, err)
	s.server = recovered
	must(s.t, recovered.Connect(1, s))
	s.run(16)
	return [2]string{before, hashOf(s.server)}
}

// begin brings the tick, the events' number, the sequence and the generation to just before they wrap on the wire.
// Until the recording begins, the scene itself acknowledges what the server sends.
func (s *scene) begin() {
	fresh, err := sc.NewServer(game, sc.ServerConfig{MatchID: "m", Seed: 1, Settings: map[string]string{"map": "seventh"}, Roster: []sc.Seat{{Player: 1, Name: "Änn"}}})
	must(s.t, err)
	var c corev1.Checkpoint
	must(s.t, checkpointFormat.Unpack(save(s.t, fresh), &c))
	c.Tick, c.Seats[0].OldestEvent = 56200, 1<<16-4
	packed, err := checkpointFormat.Pack(&c)
	must(s.t, err)
	s.server = restore(s.t, packed)
	must(s.t, s.server.Connect(1, s))
	for s.sequence < 1<<12-20 {
		s.run(2)
		if s.generation < 6 {
			s.resync()
		}
	}
	s.resync()
}

// resync stalls the link until the server has paused it, so that the next upload brings a baseline.
func (s *scene) resync() {
	s.stalled = true
	s.run(190)
	s.stalled = false
	s.run(1)
}

func (s *scene) run(ticks int) {
	for range ticks {
		must(s.t, s.server.Step())
	}
}

func (s *scene) PollDatagram() ([]byte, bool) {
	switch {
	case s.stalled:
		return nil, false
	case s.recording:
		p := s.upload(s.server.Tick())
		return p, p != nil
	case s.polled == s.server.Tick():
		return nil, false
	}
	var w bitio.Writer
	codec1.Upload{Generation: s.generation, Ack: s.sequence, AckMask: math.MaxUint32}.Write(&w)
	s.polled = s.server.Tick()
	return w.AppendTo(nil), true
}

func (s *scene) SendBaseline(p []byte) {
	s.generation, s.sequence = s.generation+1, s.sequence+1
	s.recording = s.generation >= 7
	if s.recording {
		s.sent(vector{Tick: s.server.Tick(), Baseline: p})
	}
}

func (s *scene) SendDatagram(p []byte) error {
	s.sequence++
	if s.recording {
		s.sent(vector{Tick: s.server.Tick(), Datagram: bytes.Clone(p)})
	}
	return nil
}

func (s *scene) Budget(time.Duration) int {
	if s.stalled {
		return 0
	}
	return math.MaxInt
}

func (s *scene) Close(why *sc.Refusal) { s.t.Fatal(why) }

func TestAServerAndAReleasedClientUnderstandEachOther(t *testing.T) {
	tape := loadTape(t, "v1.exchange.jsonl")
	s := &scene{t: t, upload: tape.upload, sent: tape.sent}
	if hashes := s.play(); hashes != [2]string{"503429cbd3241151", "1bba507bd97d60e7"} {
		t.Errorf("the uploads lead to the states %q", hashes)
	}
	tape.check(t)
}

// tape plays a recording's uploads to a server, and holds it to the answers.
type tape struct{ uploads, want, got []vector }

func loadTape(t *testing.T, file string) *tape {
	tape := &tape{}
	for _, v := range readLines[vector](t, file) {
		if v.Upload != nil {
			tape.uploads = append(tape.uploads, v)
		} else {
			tape.want = append(tape.want, v)
		}
	}
	return tape
}

func (tape *tape) sent(v vector) { tape.got = append(tape.got, v) }

func (tape *tape) upload(tick uint32) (p []byte) {
	if len(tape.uploads) > 0 && tape.uploads[0].Tick == tick {
		p, tape.uploads = tape.uploads[0].Upload, tape.uploads[1:]
	}
	return p
}

func (tape *tape) check(t *testing.T) {
	got, want := tape.got, tape.want
	if len(tape.uploads) > 0 {
		t.Errorf("%d uploads were not read", len(tape.uploads))
	}
	// A released client is known to read these very bytes. A server that chooses other bases or another order can be
	// right too, and then needs a recording of its own beside this one.
	if len(got) != len(want) {
		t.Errorf("the server sent %d payloads, want %d", len(got), len(want))
	}
	for i := range min(len(got), len(want)) {
		if !bytes.Equal(got[i].Datagram, want[i].Datagram) || !proto.Equal(unpackBaseline(t, got[i]), unpackBaseline(t, want[i])) {
			t.Fatalf("the server sent\n%s\nwant\n%s", got[i], want[i])
		}
	}
}

// unpackBaseline returns v's baseline, or an empty one. How it was compressed is no part of the format.
func unpackBaseline(t *testing.T, v vector) *corev1.Baseline {
	b := &corev1.Baseline{}
	if v.Baseline != nil {
		must(t, pack.Format{Magic: "THBL", Version: 1, MaxBytes: 1 << 20}.Unpack(v.Baseline, b))
	}
	return b
}
