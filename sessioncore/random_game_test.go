package sessioncore_test

import (
	"math"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The game of TestRandomPlayDrawsOnlyWhatIsRight. Each class moves in a way that lets one frame be judged by itself.

// pawn is a player's own. It walks, and keeps the id of the last dart that it threw.
type pawn struct {
	Walked   uint32
	LastDart sc.EntityID
}

// speck is there to fill datagrams, with values from all over its fields' ranges and beyond.
type speck struct {
	Gauge    gauge
	Rotation geom.Quat `net:"bits=8,interpolate"`
	Heading  float64   `net:"angle,bits=9,interpolate"`
}

// spot is the state of the target, the blinker, a dart or a marker.
type spot struct {
	X float64 `net:"min=-1024,max=1024,step=1/256,interpolate"`
}

// sign names the newest marker.
type sign struct{ Newest sc.EntityID }

type orders struct {
	Walk, Throw bool
	Shot        uint16  // counts the shots, or is 0
	Aim         float64 `net:"min=-1024,max=1024,step=1/256"`
}

type (
	thrown struct{ Tick uint32 }
	marked struct {
		Tick   uint32
		Marker sc.EntityID
	}
)

var (
	pawns    = sc.NewClass[pawn, struct{}]("pawn")
	darts    = sc.NewClass[spot, counter]("dart")
	specks   = sc.NewClass[speck, struct{}]("speck")
	targets  = sc.NewClass[spot, struct{}]("target")
	blinkers = sc.NewClass[spot, struct{}]("blinker")
	markers  = sc.NewClass[spot, counter]("marker")
	signs    = sc.NewClass[sign, struct{}]("sign")
	commands = sc.NewInput[orders]()
	threw    = sc.NewEvent[thrown]("threw")
	marks    = sc.NewEvent[marked]("marked")
)

const (
	blinkReach = 10
	markerLife = 200 // in ticks
)

// randomGame has the settings of one seed, and notes what only the server sees.
type randomGame struct {
	specks, notesPerTick int
	quiet                bool                      // no more notes are sent
	misses               map[sc.PlayerID][]float64 // of each shot, in ticks of the target's motion
	spawned              map[sc.EntityID]uint32    // the tick of each marker
	lastShot             map[sc.PlayerID]uint16
	hoardSums            hoardSums
}

func (g *randomGame) compile(more ...sc.Part) *sc.Game {
	g.misses, g.lastShot = map[sc.PlayerID][]float64{}, map[sc.PlayerID]uint16{}
	g.spawned = map[sc.EntityID]uint32{}
	return sc.MustGame(sc.Rules{
		Name: "random", Version: "1", Start: g.start, Tick: g.tick,
		Join: func(server *sc.Authority, player sc.PlayerID) { pawns.Spawn(server, player, pawn{}, struct{}{}) },
		Parts: append([]sc.Part{
			commands, threw, marks, noted, tally, signs,
			pawns.With(sc.Behavior[pawn, struct{}]{Tick: g.stepPawn}),
			darts.With(sc.Behavior[spot, counter]{Tick: countDown}),
			markers.With(sc.Behavior[spot, counter]{Tick: countDown}),
			specks.With(sc.Behavior[speck, struct{}]{Tick: stepSpeck}),
			targets.With(sc.Behavior[spot, struct{}]{Priority: 1000, Tick: func(t *sc.Tick, e sc.Entity[spot, struct{}]) {
				e.Global.X = float64(t.Number) * targetStep
			}}),
			blinkers.With(sc.Behavior[spot, struct{}]{Tick: blink}),
			g.hoardPart(), satchelPart(),
		}, more...),
	})
}

func (g *randomGame) start(server *sc.Authority) {
	targets.Spawn(server, 0, spot{}, struct{}{})
	blinkers.Spawn(server, 0, spot{blinkReach}, struct{}{})
	signs.Spawn(server, 0, sign{}, struct{}{})
	for range g.specks {
		specks.Spawn(server, 0, speck{}, struct{}{})
	}
}

func (g *randomGame) tick(server *sc.Authority) {
	tickFamily(server)
	spawnHolders(server)
	if server.Rand.IntN(10) == 0 {
		marker := markers.Spawn(server, 0, spot{}, counter{markerLife}).ID
		id, _, _ := signs.OwnedBy(server, 0)
		board, _ := signs.Edit(server, id)
		board.Global.Newest = marker
		g.spawned[marker] = server.Number
		if marker%2 == 0 {
			marks.Emit(server, marker, marked{Tick: server.Number})
		} else {
			marks.Send(server, sc.ToAll(), marked{server.Number, marker})
		}
	}
	for i := 0; i < g.notesPerTick && !g.quiet; i++ {
		tally.Of(server).Count++
		noted.Send(server, sc.ToAll(), note{tally.Of(server).Count, "an event"})
	}
}

func (g *randomGame) stepPawn(t *sc.Tick, p sc.Entity[pawn, struct{}]) {
	in := commands.Of(t, p.Owner)
	if in.Walk {
		p.Global.Walked++
	}
	// Throws are a second apart and on fixed ticks, so that no late input can make one throw look like another.
	if second := uint32(t.TickRate()); in.Throw && t.Number%second == 0 {
		dart, _ := darts.SpawnPredicted(t, p.Owner, spot{}, counter{1 + t.Number/second%3*10})
		p.Global.LastDart = dart.ID
		threw.Emit(t, p.ID, thrown{t.Number})
	}
	if server, ok := t.Authority(); ok && in.Shot > g.lastShot[p.Owner] {
		g.lastShot[p.Owner] = in.Shot
		for _, seen := range targets.SeenBy(server, p.Owner) {
			g.misses[p.Owner] = append(g.misses[p.Owner], math.Abs(seen.X-in.Aim)/targetStep)
		}
	}
}

func countDown(_ *sc.Tick, e sc.Entity[spot, counter]) {
	e.Internal.Count--
	if e.Internal.Count == 0 {
		e.Destroy()
	}
}

var oddValues = [...]float64{0, 100, -1, 1e30, -1e300, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(), math.SmallestNonzeroFloat64}

func stepSpeck(t *sc.Tick, m sc.Entity[speck, struct{}]) {
	server, _ := t.Authority()
	odd := func() float64 { return oddValues[server.Rand.IntN(len(oddValues))] }
	if server.Rand.IntN(2) == 0 {
		*m.Global = speck{gauge{odd(), odd(), float32(odd())}, geom.Quat{X: odd(), Y: odd(), Z: server.Rand.Float64(), W: odd()}, 7 * server.Rand.Float64()}
	}
	if server.Rand.IntN(20) == 0 { // a huge angle is slow to wrap
		m.Global.Heading = odd()
	}
}

func blink(t *sc.Tick, b sc.Entity[spot, struct{}]) {
	if t.Number%101 != 0 {
		return
	}
	b.Global.X = -b.Global.X
	for range 1 + t.Number%2*7 {
		b.Teleported()
	}
}
