package sessioncore_test

import (
	"math"
	"strings"
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

type vane struct {
	Heading float64 `net:"angle,bits=12,interpolate"`
}

var vanes = sc.NewClass[vane, struct{}]("vane")

const vaneStep = 2 * math.Pi / 4096

// vaneGame gives each player a vane that steer turns.
func vaneGame(steer func(t *sc.Tick, heading float64) float64) variant {
	return variant{Rules: sc.Rules{
		Join: func(server *sc.Authority, player sc.PlayerID) { vanes.Spawn(server, player, vane{}, struct{}{}) },
		Parts: []sc.Part{vanes.With(sc.Behavior[vane, struct{}]{Tick: func(t *sc.Tick, v sc.Entity[vane, struct{}]) {
			v.Global.Heading = steer(t, v.Global.Heading)
		}})},
	}}
}

func arc(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 2*math.Pi)) }

// swing goes to and fro, a third of a radian each side of a heading.
func swing(centre float64) func(*sc.Tick, float64) float64 {
	return func(t *sc.Tick, _ float64) float64 { return centre + geom.Sin(float64(t.Number)/5)/3 }
}

func TestAnAngleIsDrawnRewoundAndCorrectedTheShortWayRound(t *testing.T) {
	t.Parallel()
	m := start(t, vaneGame(func(tick *sc.Tick, _ float64) float64 {
		server, ok := tick.Authority()
		if !ok {
			return math.Pi - 0.2 // so the owner keeps being corrected across the seam
		}
		for id, seen := range vanes.SeenBy(server, 2) {
			if tick.Number > 100 && arc(seen.Heading, math.Pi) > 0.34 {
				t.Fatalf("vane %d is rewound to %v", id, seen.Heading)
			}
		}
		if tick.Number%2 == 1 { // between snapshots
			return math.Pi
		}
		return swing(math.Pi)(tick, 0)
	}), lossy, lossy)
	sides := map[bool]int{}
	for _, p := range m.Players {
		p.FrameRate = 144
		p.AfterFrame = func() {
			_, v, _ := vanes.OwnedBy(p.Stage, 1)
			if math.Abs(v.Heading) > math.Pi || arc(v.Heading, math.Pi) > 1 {
				t.Fatalf("player %d is shown the heading %v", p.ID, v.Heading)
			}
			sides[v.Heading > 0]++
		}
	}
	m.Run(3 * time.Second)
	if sides[true] < 50 || sides[false] < 50 {
		t.Errorf("the frames on each side of the seam: %v", sides)
	}
}

func TestAnAngleCostsNoMoreAcrossTheSeam(t *testing.T) {
	t.Parallel()
	cost := func(centre float64) uint64 {
		m := start(t, vaneGame(swing(centre)), lossy)
		before := m.Players[0].Stage.Stats().BytesDown
		m.Run(5 * time.Second)
		m.Verify()
		return m.Players[0].Stage.Stats().BytesDown - before
	}
	if across, away := cost(math.Pi), cost(0); across != away {
		t.Errorf("%d bytes across the seam, and %d away from it", across, away)
	}
}

func TestAnAngleIsWrappedAndRounded(t *testing.T) {
	t.Parallel()
	var next float64
	const line = "class vane field Heading: float64 angle from -2048 to 2047, for everyone"
	if schema := vaneGame(nil).game().Schema(); !strings.Contains(schema, line) {
		t.Errorf("the schema lacks %q:\n%s", line, schema)
	}
	m := start(t, vaneGame(func(*sc.Tick, float64) float64 { return next }), perfect)
	for _, c := range [][2]float64{
		{1, 1}, {math.Pi, -math.Pi}, {-math.Pi, -math.Pi}, {4, 4 - 2*math.Pi}, {-7, 2*math.Pi - 7}, {math.NaN(), 0}, {math.Inf(-1), 0},
	} {
		next = c[0]
		m.Run(50 * time.Millisecond)
		if _, v, _ := vanes.OwnedBy(m.Server, 1); !(math.Abs(v.Heading-c[1]) <= vaneStep/2) {
			t.Errorf("%v became %v, want %v", c[0], v.Heading, c[1])
		}
	}
}

func TestTheKitCatchesAMisusedAngle(t *testing.T) {
	t.Parallel()
	for want, steer := range map[string]func(*sc.Tick, float64) float64{
		"class vane, field Heading: it is set to 90, and an angle is in radians": func(*sc.Tick, float64) float64 { return 90 },
		"class vane, field Heading: it keeps being changed by less":              func(_ *sc.Tick, h float64) float64 { return h + vaneStep/4 },
	} {
		err := simtest.Check(vaneGame(steer).game(), simtest.CheckConfig{Players: 2, Duration: time.Second})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	spinning := vaneGame(func(_ *sc.Tick, h float64) float64 { return h + 0.3 })
	if err := simtest.Check(spinning.game(), simtest.CheckConfig{Players: 2, Duration: 2 * time.Second}); err != nil {
		t.Error(err)
	}
}

func TestAnAngleTagThatMakesNoSenseNamesItsField(t *testing.T) {
	t.Parallel()
	for want, class := range map[string]sc.Part{
		"field A: int16 cannot be an angle": sc.NewClass[struct {
			A int16 `net:"angle"`
		}, struct{}]("c"),
		"field B: geom.Quat cannot be an angle": sc.NewClass[struct {
			B geom.Quat `net:"angle"`
		}, struct{}]("c"),
		"field C: an angle goes all the way round": sc.NewClass[struct {
			C float64 `net:"angle,min=0,max=360,step=1"`
		}, struct{}]("c"),
		"field D: an angle takes 6 to 20 bits": sc.NewClass[struct {
			D float32 `net:"angle,bits=32"`
		}, struct{}]("c"),
	} {
		_, err := sc.NewGame(sc.Rules{Name: "test", Version: "1", Parts: []sc.Part{controls, class}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
