package hall

import (
	"errors"
	"testing"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestLimitJournalThatWaitsForAStandby(t *testing.T) {
	table := newTable(t)
	for size, want := range map[int]error{16 << 20: nil, 16<<20 + 1: errTailFull} {
		tail := &Tail{head: table.head()}
		tail.add(table.Match, &journal{turns: [][]byte{make([]byte, size)}})
		if _, _, err := tail.Take(); !errors.Is(err, want) {
			t.Errorf("%d bytes gave %v", size, err)
		}
	}
}

func TestLimitJournalThatAStandbyHolds(t *testing.T) {
	c, turn := NewCopy(&pb.Checkpoint{}), make([]byte, 1<<20)
	add := func() error { return c.Append(&pb.Checkpoint{Tick: c.Tick() + 1}, [][]byte{turn}) }
	for held := range 65 {
		if err := add(); err != nil {
			t.Fatalf("with %d MiB: %v", held, err)
		}
	}
	if add() == nil {
		t.Error("it takes more though it holds over 64 MiB")
	}
	c.Put(&pb.Checkpoint{Tick: c.Tick()})
	if err := add(); err != nil {
		t.Errorf("after a checkpoint: %v", err)
	}
}
