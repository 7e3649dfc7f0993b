package history

import (
	"testing"

	"pgregory.net/rapid"
)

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
