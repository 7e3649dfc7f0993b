package history

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRingsOnOneSlabEachKeepTheirOwnRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const window = 12
		var slab Slab
		rings := make([]Rows, rapid.IntRange(1, 40).Draw(t, "rings"))
		want := make([][]int32, len(rings)) // by tick; 0 is none
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for now := range 80 {
			for i := range rings {
				h := &rings[i]
				h.Slab, want[i] = &slab, append(want[i], 0)
				switch roll := random.IntN(40); {
				case roll == 0: // it is used again
					h.Cut(0)
					clear(want[i])
				case roll < 4 && now > 0: // it stands still
					want[i][now] = want[i][now-1]
				default:
					want[i][now] = 1 + random.Int32N(1e9)
					h.Put(uint32(now), []int32{want[i][now], int32(i)}, window)
				}
			}
			for i := range rings {
				for tick := max(0, now-window); tick <= now; tick++ {
					if row := rings[i].At(uint32(tick)); (row != nil || want[i][tick] != 0) && !slices.Equal(row, []int32{want[i][tick], int32(i)}) {
						t.Fatalf("on tick %d, tick %d of ring %d has %v and not %d", now, tick, i, row, want[i][tick])
					}
				}
			}
		}
	})
}

func TestPuttingAnEarlierTickReplacesWhatFollowed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h Rows
		var ticks []uint32
		for _, tick := range rapid.SliceOfN(rapid.Uint32Range(0, 12), 1, 60).Draw(t, "ticks") {
			ticks = append(slices.DeleteFunc(ticks, func(held uint32) bool { return held >= tick }), tick)
			h.Put(tick, []int32{int32(tick)}, 100)
			var got []uint32
			for held, row := range h.Since(0) {
				got = append(got, held)
				if row[0] != int32(held) || h.At(held)[0] != row[0] {
					t.Fatalf("tick %d has %v, and %v when asked", held, row, h.At(held))
				}
			}
			if !slices.Equal(got, ticks) {
				t.Fatalf("it holds %v and not %v", got, ticks)
			}
		}
	})
}

func TestEveryTickInTheWindowHasItsRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const window = 20
		var h Rows
		var want []int32 // by tick; 0 is none
		for i, gap := range rapid.SliceOfN(rapid.IntRange(0, 30), 1, 60).Draw(t, "gaps") {
			if want == nil {
				want = []int32{0, 0}
			}
			for range gap {
				want = append(want, want[len(want)-1])
			}
			now := len(want) - 1
			want[now] = int32(i + 1)
			h.Put(uint32(now), []int32{want[now], -1}, window)
			for tick := max(0, now-window); tick <= now; tick++ {
				if row := h.At(uint32(tick)); (row == nil) != (want[tick] == 0) || row != nil && row[0] != want[tick] {
					t.Fatalf("on tick %d, tick %d has %v and not %d", now, tick, row, want[tick])
				}
			}
			if h.Len() > window+1 {
				t.Fatalf("it holds %d rows", h.Len())
			}
		}
	})
}
