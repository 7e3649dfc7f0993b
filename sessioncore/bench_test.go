package sessioncore_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/parallel"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

type mote struct {
	Position geom.Vec3 `net:"min=-4096,max=4096,step=1/256,interpolate"`
	Rotation geom.Quat `net:"bits=10,interpolate"`
	Health   uint8
}

var (
	walkers = sc.NewClass[mote, struct{}]("walker")
	rocks   = sc.NewClass[mote, struct{}]("rock")
)

// openWorld spreads a walker for each player, other walkers and idle rocks so that each player sees about 100.
func openWorld(players, moving, idle int) *sc.Game {
	const radius, seen = 40, 100
	side := math.Sqrt(float64(players+moving+idle) / seen * math.Pi * radius * radius * 1.1)
	anywhere := func(server *sc.Authority) mote {
		return mote{Position: geom.Vec3{X: side * server.Rand.Float64(), Z: side * server.Rand.Float64()}}
	}
	walk := func(t *sc.Tick, w sc.Entity[mote, struct{}]) {
		heading := geom.FromYaw(float64(w.ID) + float64(t.Number)*0.002*float64(2+w.ID%9))
		w.Global.Rotation, w.Global.Position = heading, w.Global.Position.Add(heading.Forward().Scale(5*t.DeltaTime))
	}
	return sc.MustGame(sc.Rules{
		Name: "open-world", Version: "1",
		Parts: []sc.Part{walkers.With(sc.Behavior[mote, struct{}]{Radius: radius, Tick: walk}), rocks.With(sc.Behavior[mote, struct{}]{Radius: radius})},
		Start: func(server *sc.Authority) {
			for range moving {
				walkers.Spawn(server, 0, anywhere(server), struct{}{})
			}
			for range idle {
				rocks.Spawn(server, 0, anywhere(server), struct{}{})
			}
		},
		Join: func(server *sc.Authority, player sc.PlayerID) {
			walkers.Spawn(server, player, anywhere(server), struct{}{})
		},
	})
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// benchmarkWorld times the ticks of some matches, one after another. A large one uses every core that -cpu gives.
func benchmarkWorld(b *testing.B, matches, players, moving, idle int) {
	game, empty := openWorld(players, moving, idle), liveHeap()
	servers := make([]*sc.Server, matches)
	for i := range servers {
		servers[i], _ = sc.NewServer(game, sc.ServerConfig{Seed: uint64(i)})
		engine.ServerOf(servers[i]).Lend(runtime.GOMAXPROCS(0), parallel.Run(runtime.GOMAXPROCS(0)))
		for player := range players {
			connect(b, servers[i], sc.PlayerID(player+1), uint32(2+player%8))
		}
	}
	tick := func() {
		for _, server := range servers {
			if err := server.Step(); err != nil {
				b.Fatal(err)
			}
		}
	}
	for range 240 {
		tick()
	}
	heap, times := liveHeap()-empty, make([]time.Duration, 0, 1<<20)
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		tick()
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	inView := 0
	for player := range players {
		inView += len(engine.ServerOf(servers[0]).InView(uint32(player+1))) - players // less the roster
	}
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "p99-µs")
	b.ReportMetric(heap/(1<<20), "heap-MiB")
	b.ReportMetric(float64(inView)/float64(players), "in-view")
}

// BenchmarkWorld has one large match, and then a small one with ten times more of each thing.
func BenchmarkWorld(b *testing.B) {
	for _, c := range []struct{ matches, players, moving, idle int }{
		{1, 1000, 4000, 15_000},
		{1, 500, 4500, 15_000},
		{1, 500, 19_500, 0},
		{1, 20, 500, 1500},
		{1, 20, 5000, 15_000},
		{1, 20, 500, 15_000},
		{1, 200, 500, 1500},
		{10, 20, 500, 1500},
	} {
		b.Run(fmt.Sprintf("matches=%d,players=%d,moving=%d,idle=%d", c.matches, c.players, c.moving, c.idle), func(b *testing.B) {
			benchmarkWorld(b, c.matches, c.players, c.moving, c.idle)
		})
	}
}

// BenchmarkProtectedWorld runs the large match by itself, and then as a session process does for a standby: with a
// journal, and with a checkpoint every two seconds that another goroutine encodes. It takes the two in turns, so that
// the machine's noise falls on both. It then recovers the match from the last checkpoint.
func BenchmarkProtectedWorld(b *testing.B) {
	const players, checkpointEvery, tickTime = 500, 120, time.Second / 60
	game := openWorld(players, 4500, 15_000)
	server, _ := sc.NewServer(game, sc.ServerConfig{})
	for player := range players {
		connect(b, server, sc.PlayerID(player+1), uint32(2+player%8))
	}
	times := map[string][]time.Duration{}
	play := func(kind string, afterTick func()) {
		for range checkpointEvery {
			start := time.Now()
			if err := server.Step(); err != nil {
				b.Fatal(err)
			}
			afterTick()
			times[kind] = append(times[kind], time.Since(start))
		}
	}
	play("warm-up", func() {})
	var (
		checkpoint []byte
		journal    [][]byte
	)
	for b.Loop() {
		server.SetJournal(nil)
		play("alone", func() {})
		var (
			pending  engine.Checkpoint
			encoding sync.WaitGroup
		)
		encode := sync.OnceFunc(func() { encoding.Go(func() { checkpoint, _ = pending.Bytes() }) })
		play("protected", func() {
			if pending == nil {
				journal, pending = nil, engine.ServerOf(server).BeginCheckpoint()
				server.SetJournal(func(entry []byte) { journal = append(journal, slices.Clone(entry)) })
			}
			if pending.Copied() {
				encode()
			}
		})
		encoding.Wait()
	}
	start := time.Now()
	recovered, err := sc.Restore(game, checkpoint, sc.RestoreConfig{Rewound: true})
	for i := 0; err == nil && i < len(journal); i++ {
		err = recovered.Replay(journal[i])
	}
	b.ReportMetric(float64(time.Since(start).Milliseconds()), "recovery-ms")
	if err != nil || recovered.Hash() != server.Hash() {
		b.Fatalf("the recovered match differs: %v", err)
	}
	for _, kind := range []string{"alone", "protected"} {
		sorted := slices.Sorted(slices.Values(times[kind]))
		onTime, _ := slices.BinarySearch(sorted, tickTime)
		b.ReportMetric(float64(len(sorted)-onTime), kind+"-late-ticks")
		b.ReportMetric(float64(sorted[len(sorted)*99/100].Microseconds()), kind+"-p99-µs")
		b.ReportMetric(float64(sorted[len(sorted)-1].Microseconds()), kind+"-longest-µs")
	}
	b.ReportMetric(float64(len(checkpoint)), "checkpoint-B")
}

// steady returns a player who runs, fires and is sent 100 moving entities, some ticks behind.
func steady(t testing.TB, delay uint32, meddle func(*sc.Authority)) *testLink {
	v := swarm(100)
	v.Tick = func(server *sc.Authority) {
		circle(server)
		meddle(server)
	}
	w := play(t, v.game(), delay)
	sc.Present(w.stage, crates, sc.Visual[cargo, secret, any]{Draw: func(*sc.Tick, sc.Shown[cargo, secret], any) {}})
	fired.On(w.stage, func(*sc.Tick, sc.EntityID, shot) {})
	controls.Collect(w.stage, func() input {
		return input{Move: geom.FromAngle(float64(w.server.Tick()) / 30), Fire: true, Life: 20}
	})
	w.run(3000)
	return w
}

func query(server *sc.Authority) {
	n := 0
	for range crates.SeenBy(server, 1) {
		n++
	}
	for range crates.Near(server, geom.Vec3{}, 10) {
		n++
	}
	for range server.Players() {
		n++
	}
	tally.Of(server).Count = uint32(n)
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	w := steady(t, 5, query)
	if allocations := testing.AllocsPerRun(1, func() { w.run(300) }); allocations > 0 {
		t.Errorf("300 ticks of the server and a client allocated %v times", allocations)
	}
}

// BenchmarkSteadyTick is one tick of a server and one frame of its client.
func BenchmarkSteadyTick(b *testing.B) {
	w := steady(b, 5, query)
	b.ReportAllocs()
	for b.Loop() {
		w.run(1)
	}
}

// BenchmarkRollback times the whole frames in which a client with 100 entities in view rolls back 15 ticks.
func BenchmarkRollback(b *testing.B) {
	w := steady(b, 14, func(server *sc.Authority) {
		if id, _, ok := fighters.OwnedBy(server, 1); ok {
			f, _ := fighters.Edit(server, id)
			f.Global.Health++
		}
	})
	var spent time.Duration
	var depth uint32
	before := w.stage.Stats().Corrections
	for b.Loop() {
		w.run(1)
		_ = w.server.Step()
		depth += w.stage.Stats().PredictedTick - w.server.Tick()
		start := time.Now()
		w.client.Update(time.Second / 60)
		spent += time.Since(start)
	}
	if got := w.stage.Stats().Corrections - before; got != uint64(b.N) {
		b.Fatalf("%d frames had %d rollbacks", b.N, got)
	}
	b.ReportMetric(float64(spent.Nanoseconds())/float64(b.N), "ns/op")
	b.ReportMetric(float64(depth)/float64(b.N), "ticks")
}
