package replay

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/examples/arena/bot"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func (f *filming) seekEverywhere(x *Index, last uint32) {
	f.t.Helper()
	if err := x.Extend(f.t.Context()); err != nil || x.Outline().LastTick != last {
		f.t.Fatalf("the index ends at tick %d, want %d: %v", x.Outline().LastTick, last, err)
	}
	for from := uint32(1); from < last; from += 7 {
		want := from
		err := x.Play(f.t.Context(), from, func(s *sessioncore.Server) bool {
			if s.Tick() != want || s.Hash() != f.hashes[want] {
				f.t.Fatalf("from tick %d, tick %d is played where the match's %d is due", from, s.Tick(), want)
			}
			want++
			return want < from+2
		})
		if err != nil || want != from+2 {
			f.t.Fatalf("from tick %d, play stops before %d: %v", from, want, err)
		}
	}
}

func TestASeekFindsTheMatchsStateWhileItGrowsAndAfterARecovery(t *testing.T) {
	f := film(t, testgame.Game)
	f.Run(2 * time.Second)
	checkpoint := f.Checkpoint()
	f.Run(time.Second)
	x := NewIndex(testgame.Game, []string{f.end()})
	x.spacing = 0
	f.seekEverywhere(x, f.Server.Tick())

	f.Recover(checkpoint) // which undoes keyframes
	f.begin()
	f.Join(sessioncore.Seat{Name: "Late"}, simtest.Link{})
	f.Run(2 * time.Second)
	f.end()
	f.seekEverywhere(x, f.Server.Tick())
	if o := x.Outline(); len(o.Players) != 3 || o.Players[2].Name != "Late" || !slices.IsSorted(o.Marks[markJoin]) || len(o.Marks[markJoin]) != 2 {
		t.Errorf("the outline is %+v", o)
	}
}

// BenchmarkSeek has half an hour of the arena, and reports the slowest of its seeks.
func BenchmarkSeek(b *testing.B) {
	f := newFilmingWith(b, arena.Game, 1e9, sessioncore.ServerConfig{Settings: map[string]string{"seconds": "1800"}})
	f.begin()
	for i := range 8 {
		bot.Steer(f.Join(sessioncore.Seat{Team: i % 2}, simtest.Link{}).Stage, rand.New(rand.NewPCG(1, uint64(i))))
	}
	f.Run(30 * time.Minute)
	x, began := NewIndex(arena.Game, []string{f.end()}), time.Now()
	if err := x.Extend(b.Context()); err != nil || f.Server.Result() != nil && f.Server.Result().Abandoned {
		b.Fatal(err, f.Server.Result())
	}
	indexing, random := time.Since(began), rand.New(rand.NewPCG(1, 1))
	var slowest time.Duration
	for b.Loop() {
		began := time.Now()
		if err := x.Play(b.Context(), random.Uint32N(x.Outline().LastTick), func(*sessioncore.Server) bool { return false }); err != nil {
			b.Fatal(err)
		}
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(indexing.Seconds(), "index-s")
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
}
