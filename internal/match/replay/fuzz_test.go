package replay

import (
	"bytes"
	"io"
	"math"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

const fileHeader = magic + "\x01"

// fileOf packs records as a recorder would.
func fileOf(t testing.TB, records []byte) []byte {
	file := bytes.NewBufferString(fileHeader)
	packer, err := newPacker(file)
	if err == nil {
		_, err = packer.Write(records)
	}
	if err != nil || packer.Close() != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// playBytes plays a file that is in memory, and returns how many states it went through.
func playBytes(t *testing.T, file []byte) (report Report, states int, err error) {
	r, err := newReader(bytes.NewReader(file))
	if err != nil {
		return report, 0, err
	}
	p := &player{game: testgame.Game, visit: func(*sessioncore.Server) { states++ }}
	err = p.play(t.Context(), r, "file", keyframe{}, math.MaxUint32)
	return p.Report, states, err
}

// opening returns the header and the checkpoint of a match with two seats, and the records of its next few ticks.
func opening(t testing.TB) (start, ticks []byte) {
	match := simtest.New(t, testgame.Game, simtest.Config{Seed: 1})
	match.Join(sessioncore.Seat{}, simtest.Link{})
	match.Run(100 * time.Millisecond)
	start = appendRecord(appendRecord(nil, kindHeader, []byte(`{"epoch":1}`)), kindCheckpoint, match.Checkpoint())
	g := &Recording{server: match.Server}
	match.Server.SetJournal(func(entry []byte) { g.add(kindTurn, entry) })
	match.Join(sessioncore.Seat{Name: "late"}, simtest.Link{})
	match.Server.Request(sessioncore.Request{Player: 1, ID: 1, Method: testgame.Add.Name(), Body: []byte{8, 1}}, func([]byte, error) {})
	match.Run(100 * time.Millisecond)
	g.addHash()
	g.add(kindEnd, nil)
	return start, g.records
}

// FuzzReplay tries its input as a whole file, as the records inside a sound frame, or as those after a sound
// checkpoint.
func FuzzReplay(f *testing.F) {
	start, ticks := opening(f)
	whole := append(bytes.Clone(start), ticks...)
	f.Add(uint8(0), fileOf(f, whole))
	f.Add(uint8(1), whole)
	f.Add(uint8(2), ticks)
	f.Fuzz(func(t *testing.T, depth uint8, input []byte) {
		file, unpacked := input, len(input)
		switch depth % 3 {
		case 0:
			n, _ := io.Copy(io.Discard, io.LimitReader(newUnpacker(bytes.NewReader(input[min(len(input), len(fileHeader)):])), 1<<30))
			unpacked = max(unpacked, int(n))
		case 1:
			file = fileOf(t, input)
		case 2:
			file = fileOf(t, append(bytes.Clone(start), input...))
		}
		testmem.Within(t, 2<<20+1000*unpacked, func() {
			report, states, err := playBytes(t, file)
			if states > 0 && uint32(states-1) != report.LastTick-report.FirstTick || err == nil && (states == 0 || report.TickRate == 0) {
				t.Errorf("after %d states, got %+v and %v", states, report, err)
			}
		})
	})
}
