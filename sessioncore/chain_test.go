package sessioncore_test

import (
	"hash/crc32"
	"math"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// ticksToChain is how long a clean link takes to begin its first chain.
const ticksToChain = 100

// orbits is a game in which crates circle.
func orbits(count int, radius float64) variant {
	return variant{crate: sc.Behavior[cargo, secret]{Radius: radius}, Rules: sc.Rules{Tick: func(server *sc.Authority) {
		for i := 0; server.Number == 1 && i < count; i++ {
			crates.Spawn(server, 0, cargo{}, secret{})
		}
		for id := range crates.All(server) {
			crate, _ := crates.Edit(server, id)
			angle := float64(id) + float64(server.Number)/50
			crate.Global.Position = geom.Vec2{X: math.Cos(angle), Y: math.Sin(angle)}.Scale(float64(id % 20))
		}
	}}}
}

func onProtocol(version uint32, link simtest.Link) simtest.Link {
	link.Protocol = version
	return link
}

// traffic runs a match, and returns what each player received and sent meanwhile.
func traffic(m *simtest.Match, d time.Duration) (down, up []uint64) {
	for _, p := range m.Players {
		down, up = append(down, p.Stage.Stats().BytesDown), append(up, p.Stage.Stats().BytesUp)
	}
	m.Run(d)
	for i, p := range m.Players {
		down[i], up[i] = p.Stage.Stats().BytesDown-down[i], p.Stage.Stats().BytesUp-up[i]
	}
	return down, up
}

func TestBothProtocolsPlayOneMatchAndTheSecondTakesFewerBytes(t *testing.T) {
	t.Parallel()
	m := start(t, orbits(50, 0), onProtocol(1, distant), onProtocol(2, distant))
	down, up := traffic(m, 2*time.Second)
	if down[1] > down[0]*6/10 || up[1] > up[0]*6/10 {
		t.Errorf("the protocols take %v bytes down and %v up", down, up)
	}
	m.Verify()
	// As between servers of two releases.
	m.Players[0].Link.Protocol, m.Players[1].Link.Protocol = 2, 1
	m.HandOff()
	m.Run(3 * time.Second)
	if down, _ = traffic(m, 2*time.Second); down[0] > down[1]*6/10 {
		t.Errorf("after changing protocols, the players take %v bytes", down)
	}
	m.Verify()
}

func TestALossInAChainStopsOnlyTheRestOfTheWorldAndOnlyForARoundTrip(t *testing.T) {
	t.Parallel()
	const delay = 6
	w := play(t, orbits(10, 0).game(), delay)
	controls.Collect(w.stage, func() input { return input{Move: geom.Vec2{X: 0.125}} })
	w.run(ticksToChain + 20)
	ages := func() (own, rest uint32) {
		for id := range crates.All(w.stage) {
			_, tick, _ := crates.Confirmed(w.stage, id)
			rest = max(rest, w.server.Tick()-tick)
		}
		return w.server.Tick() - w.stage.Stats().ConfirmedTick, rest
	}
	w.lose = func([]byte) bool { return true }
	w.run(2)
	w.lose = nil
	var stalest uint32
	for range 20 {
		w.run(2)
		own, rest := ages()
		if stalest = max(stalest, rest); own > 0 {
			t.Fatalf("the player's own fighter is %d ticks old", own)
		}
	}
	if _, rest := ages(); stalest <= 2 || stalest > delay+2 || rest > 0 {
		t.Errorf("the crates were up to %d ticks old, and are now %d", stalest, rest)
	}
}

func TestALinkThatHasLostIsChainedAgainOnlyAfterALongWhile(t *testing.T) {
	t.Parallel()
	m := start(t, orbits(30, 0), distant)
	second := func() uint64 { down, _ := traffic(m, time.Second); return down[0] }
	chained := second()
	for _, quiet := range []time.Duration{20 * time.Second, 40 * time.Second} {
		m.Players[0].Link.Loss = 1
		m.Run(40 * time.Millisecond)
		m.Players[0].Link.Loss = 0
		m.Run(quiet - 2*time.Second)
		before := second()
		m.Run(2 * time.Second)
		if after := second(); before < chained*3/2 || after > chained*11/10 {
			t.Errorf("a second takes %d bytes in a chain, %d just under %v after a loss, and %d just over", chained, before, quiet, after)
		}
	}
}

func TestPairedInputsArriveInTimeAndUnderATickLater(t *testing.T) {
	t.Parallel()
	for _, frameRate := range []float64{60, 75, 144} {
		var lead [2]time.Duration
		for i := range lead {
			m := simtest.New(t, orbits(1, 0).game(), simtest.Config{Seed: 1})
			p := m.Join(sc.Seat{}, simtest.Link{RTT: 60 * time.Millisecond, Jitter: 2 * time.Millisecond, Protocol: uint32(i + 1)})
			p.FrameRate = frameRate
			m.Run(5 * time.Second)
			missed, frames := m.Server.Stats().LateInputs, 0
			p.AfterFrame = func() {
				frames++
				lead[i] += time.Duration(p.Stage.Stats().PredictedTick-m.Server.Tick()) * time.Second / 60
			}
			m.Run(10 * time.Second)
			lead[i] /= time.Duration(frames)
			if missed = m.Server.Stats().LateInputs - missed; missed > 0 {
				t.Errorf("at %v frames a second, protocol %d missed %d inputs", frameRate, i+1, missed)
			}
		}
		t.Logf("at %v frames a second, an input is applied after %v", frameRate, lead)
		if lead[1]-lead[0] >= time.Second/60 {
			t.Fail()
		}
	}
}

func TestALargeMatchSendsTheSameBytesOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	sums := func(workers int) (sums []uint32, jobs int) {
		server := must(sc.NewServer(orbits(200, 9).game(), sc.ServerConfig{}))
		engine.ServerOf(server).Lend(workers, func(work func(int)) {
			jobs++
			var all sync.WaitGroup
			for i := range workers {
				all.Go(func() { work(i) })
			}
			all.Wait()
		})
		sums = make([]uint32, 100)
		for i := range sums {
			link := connect(t, server, sc.PlayerID(i+1), uint32(1+i%5))
			link.protocol = uint32(2 - i%10/9)
			link.lose = func(p []byte) bool { sums[i] = crc32.Update(sums[i], crc32.IEEETable, p); return false }
		}
		for range ticksToChain + 30 {
			if err := server.Step(); err != nil {
				t.Fatal(err)
			}
		}
		return sums, jobs
	}
	one, _ := sums(1)
	if four, jobs := sums(4); !slices.Equal(one, four) || jobs == 0 {
		t.Errorf("%d jobs on four cores give other bytes than on one", jobs)
	}
}

func TestASmallMatchWakesNoOtherCore(t *testing.T) {
	t.Parallel()
	w := play(t, orbits(200, 9).game(), 1)
	engine.ServerOf(w.server).Lend(4, func(func(int)) { t.Fatal("a match of one player shared its work") })
	w.run(ticksToChain + 10)
}
