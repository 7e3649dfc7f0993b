package replay

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
)

func TestLimitClaimsOfSizeInAFile(t *testing.T) {
	start, ticks := opening(t)
	claim := func(before []byte, kind byte, size int) string {
		return string(fileOf(t, binary.AppendUvarint(append(bytes.Clone(before), kind), uint64(size))))
	}
	header := appendRecord(nil, kindHeader, []byte("{}"))
	for _, c := range []struct{ file, want string }{
		{fileHeader + "\x04\x22\x4d\x18\x60\x70\x73\x00\x00\x40\x00", "not of the kind"}, // blocks of 4 MB
		{fileHeader + strings.Repeat("\x02\x21\x4c\x18", 1<<16), "not of the kind"},      // legacy frames
		{fileHeader + frameHeader + "\x01\x00\x01\x00", "block claims 65537 bytes"},
		{fileHeader + frameHeader + "\xff\xff\xff\xff", "block claims 2147483647 bytes"},
		{fileHeader + frameHeader + "\x00\x00\x00\x00\x02\x21\x4c\x18\x01\x00\x00\x00", "cut short"}, // a second frame
		{claim(header, kindCheckpoint, 64<<20), "cut short"},
		{claim(header, kindCheckpoint, 64<<20+1), "record claims 67108865 bytes"},
		{claim(start, kindTurn, 4<<20+1), "record claims 4194305 bytes"},
	} {
		file := []byte(c.file)
		testmem.Within(t, 2<<20, func() {
			_, _, err := playBytes(t, file)
			wantError(t, err, c.want)
		})
	}

	// A record of a later release is skipped. This one is the largest, and fills blocks that LZ4 cannot shrink.
	noise := make([]byte, 4<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	if report, _, err := playBytes(t, fileOf(t, append(appendRecord(start, '?', noise), ticks...))); err != nil || report.Hashes != 1 || report.Truncated {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestLimitARecordTooLargeToReadStopsTheRecording(t *testing.T) {
	f := film(t, testgame.Game)
	f.Run(1500 * time.Millisecond)
	last := f.Server.Tick()
	f.recording.add(kindTurn, make([]byte, maxBytes(kindTurn)+1))
	f.Run(time.Second)
	if report, err := f.play(f.end()); err != nil || !report.Truncated || report.LastTick != last {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestLimitSecondsThatWaitForAHangingDisk(t *testing.T) {
	f := newFilming(t, testgame.Game, 1e9)
	f.diskHangs = true
	create, thaw := f.recorder.create, make(chan struct{})
	f.recorder.create = func(path string) (io.WriteCloser, error) {
		<-thaw
		return create(path)
	}
	f.begin()
	f.seat()
	f.Run((maxWaiting + 5) * time.Second)
	close(thaw)
	if report, err := f.play(f.end()); err != nil || !report.Truncated || report.Hashes < maxWaiting-1 {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestLimitMatchesThatEndWhileTheDiskHangsKeepOneGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFilming(t, testgame.Game, 1e9)
		create, thaw := f.recorder.create, make(chan struct{})
		defer synctest.Wait() // or the thawed writer makes its file while the folder is being removed
		defer close(thaw)
		f.recorder.create = func(path string) (io.WriteCloser, error) {
			<-thaw
			return create(path)
		}
		for range 300 {
			f.begin()
			f.recording.End()
		}
		time.Sleep(diskTimeout + time.Second)
		synctest.Wait()
		// The runtime's own count includes goroutines that come and go, such as the collector's.
		stacks := make([]byte, 1<<20)
		stacks = stacks[:runtime.Stack(stacks, true)]
		if kept := bytes.Count(stacks, []byte("replay.(*Recorder).Begin")); kept != 1 {
			t.Errorf("%d goroutines wait for the disk", kept)
		}
	})
}

func TestLimitTheOldestReplaysMakeRoomAndThenTheRecordingStops(t *testing.T) {
	const limit = 6000
	f := newFilming(t, testgame.Game, limit)
	dir := f.recorder.dir.path
	for age, name := range []string{"newer.1.replay", "older.1.replay", "notes.txt"} {
		write(t, filepath.Join(dir, name), make([]byte, limit/2))
		if err := os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-time.Duration(age+1)*time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	left := func() (names string, size int) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			names, size = names+entry.Name()[:5]+" ", size+len(read(t, filepath.Join(dir, entry.Name())))
		}
		return names, size - limit/2 // less the notes
	}
	f.begin()
	f.seat()
	f.Run(time.Second)
	f.end()
	if names, _ := left(); names != "a%2Fm newer notes " {
		t.Errorf("the directory has %s", names)
	}
	f.begin()
	f.Run(40 * time.Second)
	report, err := f.play(f.end())
	if names, size := left(); err != nil || !report.Truncated || names != "a%2Fm a%2Fm notes " || size > limit {
		t.Errorf("the directory has %s in %d bytes; got %+v and %v", names, size, report, err)
	}
}

func TestLimitCheckpointsThatAnIndexKeeps(t *testing.T) {
	f, x := newFilming(t, testgame.Game, 1e9), NewIndex(testgame.Game, nil)
	small, err := f.Server.Checkpoint()
	if err != nil {
		t.Fatal(err)
	}
	// The match was larger at first. These leave room for just one of its checkpoints.
	large := make([]byte, 32<<20)
	x.keyframes = []keyframe{{checkpoint: large}, {checkpoint: large}, {checkpoint: large}, {checkpoint: large[len(small):]}}
	for _, want := range []int{5, 3} {
		if err := x.addKeyframe(1, f.Server); err != nil || len(x.keyframes) != want {
			t.Errorf("it keeps %d checkpoints, want %d: %v", len(x.keyframes), want, err)
		}
	}
}
