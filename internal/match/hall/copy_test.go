package hall

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestACopyStaysWholeInWhateverOrderCheckpointsAndJournalCome(t *testing.T) {
	// A state and an entry are each the number of their tick.
	checkpointAt := func(tick uint32) *pb.Checkpoint { return &pb.Checkpoint{Tick: tick, State: []byte{byte(tick)}} }
	rapid.Check(t, func(t *rapid.T) {
		c := NewCopy(checkpointAt(10))
		for range 20 {
			held, tick := c.Tick(), rapid.Uint32Range(0, min(c.Tick()+12, 255)).Draw(t, "tick")
			want := max(held, tick)
			if rapid.Bool().Draw(t, "checkpoint") {
				c.Put(checkpointAt(tick))
			} else {
				first := rapid.Uint32Range(1, tick+1).Draw(t, "first")
				var turns [][]byte
				for i := first; i <= tick; i++ {
					turns = append(turns, []byte{byte(i)})
				}
				gap := tick > held && first > held+1
				if err := c.Append(&pb.Checkpoint{Tick: tick}, turns); gap != (err != nil) {
					t.Fatalf("ticks %d to %d after %d gave %v", first, tick, held, err)
				}
				if gap {
					want = held
				}
			}
			ticks := slices.Concat(append([][]byte{c.state}, c.journal...)...)
			for i, got := range ticks {
				if c.Tick() != want || int(got) != int(want)-len(ticks)+1+i {
					t.Fatalf("the copy has %v and claims tick %d; want it whole up to %d", ticks, c.Tick(), want)
				}
			}
		}
	})
}
