package sessioncore_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// Each seed is a storm of faults and then a calm. Every frame of both is checked. What cannot hold on a bad link, such
// as an exact hit, is checked in the calm.
func TestRandomPlayDrawsOnlyWhatIsRight(t *testing.T) {
	t.Parallel()
	// These have each found a fault that about one seed in a thousand does.
	for _, seed := range append(seedsToRun(10), 958, 981, 1534, 1593, 1782, 5161) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			for protocol := range uint32(engine.Protocol) {
				play := newRandomPlay(t, seed, protocol+1)
				play.storm()
				play.calm()
			}
		})
	}
}

type randomPlay struct {
	*simtest.Match
	random   *rand.Rand
	game     randomGame
	watchers []*watcher
	protocol uint32
	// lossFrom is when links begin to lose datagrams. Until then protocol 2 has its chains, and every other fault.
	lossFrom time.Duration
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func newRandomPlay(t *testing.T, seed uint64, protocol uint32) *randomPlay {
	r := rand.New(rand.NewPCG(seed, 2))
	play := &randomPlay{random: r, game: randomGame{specks: pick(r, 2, 2, 20, 150), notesPerTick: pick(r, 0, 0, 1, 3)}}
	play.protocol = protocol
	if protocol > 1 {
		play.lossFrom = pick(r, 3*time.Second, 4*time.Second, 6*time.Second, time.Hour)
	}
	server := sc.ServerConfig{TickRate: pick(r, 60, 60, 60, 30, 128), MaxRewind: time.Second}
	if seed%6 == 5 { // a flood of events, which leaves no room for a crowd
		play.game.specks, play.game.notesPerTick, server.TickRate = 2, 50, 60
	}
	play.Match = simtest.New(t, play.game.compile(randomFamily(r)...), simtest.Config{Seed: seed, Server: server})
	for range 2 {
		p := play.Join(sc.Seat{}, play.badLink())
		p.FrameRate = play.frameRate()
		play.watchers = append(play.watchers, watch(t, seed, play, p))
		play.watchers[len(play.watchers)-1].watchCollections(play.game.hoardSums)
	}
	return play
}

func (play *randomPlay) frameRate() float64 {
	return pick(play.random, 3, 3.5, 6, 12, 24, 30, 59.94, 75, 144, 240)
}

func (play *randomPlay) badLink() simtest.Link {
	r := play.random
	link := simtest.Link{
		RTT: time.Duration(r.IntN(300)) * time.Millisecond, Jitter: pick(r, 0, 5*time.Millisecond, 40*time.Millisecond),
		Loss: pick(r, 0, 0.05, 0.3), Burst: 4 * r.Float64(), Duplicate: pick(r, 0, 0.1), Reorder: pick(r, 0, 0.1),
		BytesPerSecond: pick(r, 0, 0, 3000, 8000, 40_000), Protocol: play.protocol,
	}
	if play.Now() < play.lossFrom {
		link.Jitter, link.Loss, link.Reorder = min(link.Jitter, 5*time.Millisecond), 0, 0
	}
	return link
}

func (play *randomPlay) storm() {
	r := play.random
	if play.lossFrom > 0 {
		play.Run(2500 * time.Millisecond)
	}
	for end := play.Now() + 6*time.Second; play.Now() < end; {
		play.Run(time.Duration(r.IntN(400)) * time.Millisecond)
		play.Verify()
		switch p := pick(r, play.Players...); r.IntN(12) {
		case 0:
			p.Reconnect()
		case 1:
			p.Disconnect()
			play.Run(pick(r, 100*time.Millisecond, 2100*time.Millisecond))
			p.Reconnect()
		case 2:
			p.Freeze(pick(r, 100*time.Millisecond, 400*time.Millisecond, 3500*time.Millisecond))
		case 3:
			p.Link.Loss = 1
		case 4:
			play.HandOff()
		case 5, 6:
			p.FrameRate = play.frameRate()
		default:
			p.Link = play.badLink()
		}
	}
}

func (play *randomPlay) calm() {
	for _, p := range play.Players {
		p.Link = simtest.Link{RTT: time.Duration(play.random.IntN(100)) * time.Millisecond, Protocol: play.protocol}
		p.Freeze(0)
	}
	play.Run(settlingTime)
	for _, w := range play.watchers {
		w.beginCalm()
	}
	play.Run(calmTime)
	for _, w := range play.watchers {
		w.endCalm(play.game.misses[w.ID])
	}
	play.game.quiet = true
	play.Converge()
}

const (
	settlingTime = 7 * time.Second
	calmTime     = 2 * time.Second
)

// watcher plays for one player, and fails the test at the first thing that they are wrongly shown.
type watcher struct {
	*simtest.Player
	t     *testing.T
	seed  uint64
	match *simtest.Match
	game  *randomGame

	next     orders // set between two frames, as a binding does
	notes    listener
	throws   map[uint32]bool               // by tick
	together map[sc.EntityID]time.Duration // since when each mast and its parent are both shown
	rolled   float64                       // where the roller was last drawn

	calm   bool
	before tallies // the calm
}

type tallies struct {
	walked, missedNotes uint32
	tick                uint32
}

func watch(t *testing.T, seed uint64, play *randomPlay, p *simtest.Player) *watcher {
	w := &watcher{Player: p, t: t, seed: seed, match: play.Match, game: &play.game, next: orders{Walk: true, Throw: true}, throws: map[uint32]bool{}}
	commands.Collect(p.Stage, func() orders { return w.next })
	p.AfterFrame = w.frame
	p.Stage.OnGap = func(gap sc.Gap) { w.notes.missed += uint32(gap.MissedEvents) }
	noted.On(p.Stage, w.noted)
	threw.On(p.Stage, w.threw)
	marks.On(p.Stage, w.marked)
	return w
}

func (w *watcher) fail(format string, args ...any) {
	w.t.Fatalf("seed %d, after %v, player %d at %v frames a second on %+v: %s",
		w.seed, w.match.Now(), w.ID, w.FrameRate, w.Link, fmt.Sprintf(format, args...))
}

func (w *watcher) frame() {
	w.checkFamily()
	for id, m := range specks.All(w.Stage) {
		q := m.Rotation
		if norm := q.X*q.X + q.Y*q.Y + q.Z*q.Z + q.W*q.W; !m.Gauge.valid() || !(math.Abs(norm-1) < 0.01 && math.Abs(m.Heading) <= math.Pi) {
			w.fail("speck %d is drawn as %+v", id, m)
		}
	}
	for _, s := range signs.All(w.Stage) {
		if s.Newest != 0 && w.lacksMarker(s.Newest) {
			w.fail("the sign names marker %d, which is not shown", s.Newest)
		}
	}
	for _, b := range blinkers.All(w.Stage) {
		if math.Abs(b.X) != blinkReach {
			w.fail("the blinker slides through %v", b.X)
		}
	}
	if _, target, ok := targets.OwnedBy(w.Stage, 0); ok && w.calm {
		w.next.Shot++
		w.next.Aim = target.X
	}
}

func (w *watcher) noted(_ *sc.Tick, _ sc.EntityID, n note) {
	if w.notes.heard == 0 { // what was dropped before the first baseline is no gap
		w.notes.missed += n.Number - 1
	}
	w.notes.heard++
	if n.Number <= w.notes.last || n.Number > w.notes.heard+w.notes.missed {
		w.fail("note %d came after %+v", n.Number, w.notes)
	}
	w.notes.last = n.Number
}

func (w *watcher) threw(tick *sc.Tick, source sc.EntityID, e thrown) {
	owner, shown := tick.Owner(source)
	if !shown {
		w.fail("pawn %d throws, and is not shown", source)
	}
	if owner != w.ID {
		return
	}
	if w.throws[e.Tick] {
		w.fail("the throw of tick %d has fired twice", e.Tick)
	}
	w.throws[e.Tick] = true
}

func (w *watcher) marked(_ *sc.Tick, source sc.EntityID, e marked) {
	if id := max(source, e.Marker); w.lacksMarker(id) {
		w.fail("the event of tick %d names marker %d, which is not shown", e.Tick, id)
	}
}

// lacksMarker reports whether a marker is neither shown nor over.
func (w *watcher) lacksMarker(id sc.EntityID) bool {
	_, shown := markers.Get(w.Stage, id)
	stats := w.Stage.Stats()
	return !shown && max(float64(stats.ConfirmedTick), float64(stats.ShownTick)) < float64(w.game.spawned[id]+markerLife)
}

func (w *watcher) tallies() tallies {
	_, p, _ := pawns.OwnedBy(w.match.Server, w.ID)
	return tallies{p.Walked, w.notes.missed, w.match.Server.Tick()}
}

func (w *watcher) beginCalm() { w.calm, w.before = true, w.tallies() }

func (w *watcher) endCalm(misses []float64) {
	w.calm = false
	now, ticks := w.tallies(), uint32(calmTime.Seconds())*uint32(w.Stage.TickRate())
	switch {
	case now.walked-w.before.walked < ticks-1:
		w.fail("the pawn walked on %d of %d ticks", now.walked-w.before.walked, ticks)
	case len(misses) == 0:
		w.fail("no shot was judged")
	case slices.Max(misses) > 0.1:
		w.fail("a shot was judged %.2f ticks from what was drawn", slices.Max(misses))
	case now.missedNotes > w.before.missedNotes:
		w.fail("%d events were dropped on a clean link", now.missedNotes-w.before.missedNotes)
	}
	for _, cause := range w.Stage.Mispredictions() {
		// No client can foresee that the server hides or sinks a barge, or moves the parcel.
		unforeseeable := cause.Class == parcels.Name() || cause.Field == "entity.Exists" && cause.Class != darts.Name()
		if cause.Tick > w.before.tick && !unforeseeable {
			w.fail("it was corrected on a clean link: %+v", cause)
		}
	}
}
