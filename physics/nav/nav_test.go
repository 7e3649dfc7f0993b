package nav_test

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var v = testlevel.V

func build(t testing.TB, l *level.Level, agent nav.Agent) *nav.Mesh {
	t.Helper()
	mesh, err := nav.Build(l, agent)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func refused(t *testing.T, l *level.Level, agent nav.Agent, want string) {
	t.Helper()
	if _, err := nav.Build(l, agent); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q", err, want)
	}
}

func length(from geom.Vec3, corners []geom.Vec3) (sum float64) {
	for _, corner := range corners {
		sum += from.Dist(corner)
		from = corner
	}
	return sum
}

func TestWhatJoinsTwoRoomsDependsOnTheAgent(t *testing.T) {
	door := func(width, height float64) func(*level.Level) {
		return func(l *level.Level) {
			testlevel.Box(l, v(8, 0, 0), v(8.2, 5, 2))
			testlevel.Box(l, v(8, 0, 2+width), v(8.2, 5, 6))
			testlevel.Box(l, v(8, height, 0), v(8.2, 5, 6))
		}
	}
	step := func(height float64) func(*level.Level) {
		return func(l *level.Level) { testlevel.Box(l, v(8, 0, 0), v(16, height, 6)) }
	}
	ramp := func(run float64) func(*level.Level) {
		return func(l *level.Level) {
			testlevel.Wedge(l, geom.At(v(8-run, 0, 0)), v(0, 0, 0), v(run, 1.5, 6), 0)
			step(1.5)(l)
		}
	}
	stairs := func(tread float64) func(*level.Level) {
		return func(l *level.Level) {
			testlevel.Stairs(l, geom.At(v(8-6*tread, 0, 0)), 6, 0.25, tread, 6)
			step(1.5)(l)
		}
	}
	for name, c := range map[string]struct {
		add    func(*level.Level)
		agent  nav.Agent
		joined bool
	}{
		"a door of a metre":          {door(1, 2), nav.Agent{}, true},
		"a slit":                     {door(0.79, 2), nav.Agent{}, false},
		"a slit, for a thin agent":   {door(0.79, 2), nav.Agent{Radius: 0.2}, true},
		"a hatch":                    {door(2, 1.7), nav.Agent{}, false},
		"a hatch, for a short agent": {door(2, 1.7), nav.Agent{Height: 1.6}, true},
		"a step":                     {step(0.3), nav.Agent{}, true},
		"a step, for wheels":         {step(0.3), nav.Agent{StepHeight: -1}, false},
		"a ledge":                    {step(0.5), nav.Agent{}, false},
		"a ledge, for long legs":     {step(0.5), nav.Agent{StepHeight: 0.6}, true},
		"a ramp of 37°":              {ramp(2), nav.Agent{}, true},
		"a ramp of 37°, for wheels":  {ramp(2), nav.Agent{StepHeight: -1}, true},
		"a ramp of 56°":              {ramp(1), nav.Agent{}, false},
		"a ramp of 56°, for a goat":  {ramp(1), nav.Agent{MaxSlope: 1.05}, true},
		"a bevelled kerb": {func(l *level.Level) {
			testlevel.Wedge(l, geom.At(v(7.9, 0, 0)), v(0, 0, 0), v(0.1, 0.2, 6), 0)
			step(0.2)(l)
		}, nav.Agent{}, true},
		"a plank up a steep bank": {func(l *level.Level) {
			ramp(1)(l)
			testlevel.Wedge(l, geom.At(v(4, 0, 2)), v(0, 0, 0), v(4, 1.5, 2), 0)
		}, nav.Agent{}, true},
		"stairs":                      {stairs(0.3), nav.Agent{}, true},
		"stairs as steep as a ladder": {stairs(0.12), nav.Agent{}, false},
	} {
		l := testlevel.Ground(16, 6)
		c.add(l)
		mesh, from, to := build(t, l, c.agent), v(1, 0, 3), v(15, 1.5, 3)
		_, status := mesh.Path(nil, from, to)
		if mesh.Connected(from, to) != c.joined || (status == nav.Complete) != c.joined {
			t.Errorf("%s: connected is %v and the status %d, want joined to be %v", name, mesh.Connected(from, to), status, c.joined)
		}
	}
}

func TestAPathIsTightAndKeepsItsRadiusFromAWall(t *testing.T) {
	l := testlevel.Ground(40, 40)
	testlevel.Box(l, v(19, 0, 0), v(21, 3, 30))
	mesh := build(t, l, nav.Agent{})
	from, to := v(5, 0, 5), v(35, 0, 5)
	corners, _ := mesh.Path(nil, from, to)
	if len(corners) != 3 || corners[2].Dist(to) > 1e-9 || length(from, corners) > 61.2 {
		t.Fatalf("the path is %v, of %.1f m", corners, length(from, corners))
	}
	for i, wall := range []geom.Vec3{v(19, 0, 30), v(21, 0, 30)} {
		if d := corners[i].Dist(wall); d < 0.4 || d > 0.85 {
			t.Errorf("corner %d is %.2f m from the wall's", i, d)
		}
	}
	if corners, _ := mesh.Path(nil, v(1, 0, 32), v(39, 0, 39)); len(corners) != 1 {
		t.Errorf("the path over open ground is %v", corners)
	}
}

func TestFloorsAboveEachOtherAreApart(t *testing.T) {
	mesh := build(t, testlevel.Tower(4), nav.Agent{})
	for storey := range 4 {
		want := v(3, 3*float64(storey), 0)
		for _, above := range []float64{0, 0.9, 1.7} { // its feet, its middle, and in a jump
			if got, _ := mesh.Nearest(want.Add(v(0, above, 0))); got.Dist(want) > 0.46 || got.Y < want.Y-1e-6 {
				t.Errorf("%v m above %v is taken for %v", above, want, got)
			}
		}
	}
	corners, status := mesh.Path(nil, v(3, 0, 0), v(3, 9, 0))
	if status != nav.Complete || length(v(3, 0, 0), corners) < 30 {
		t.Errorf("the way up is %v", corners)
	}
}

func TestAGoalOutOfReachLeadsAsNearAsCanBe(t *testing.T) {
	l := testlevel.Ground(20, 20)
	testlevel.Box(l, v(9, 0, 9), v(12, 2.5, 12))
	mesh := build(t, l, nav.Agent{})
	from, onCrate := v(1, 0, 10), v(10, 2.5, 10.5)
	corners, status := mesh.Path(nil, from, onCrate)
	if mesh.Connected(from, onCrate) || status != nav.Complete || corners[len(corners)-1].Dist(v(8.6, 0, 10.5)) > 0.3 {
		t.Errorf("the path is %v, with status %d", corners, status)
	}
	if inside, _ := mesh.Nearest(v(10.5, 0, 10.5)); inside.Dist(v(10.5, 0, 10.5)) < 1.5 {
		t.Errorf("%v, within the crate, is on the mesh", inside)
	}
	for _, off := range []geom.Vec3{v(25, 0, 10), v(math.NaN(), 0, 0), v(1, math.NaN(), 1), v(math.Inf(1), 0, 0), v(1, math.Inf(-1), 1)} {
		_, there := mesh.Path(nil, from, off)
		_, back := mesh.Path(nil, off, from)
		if there != nav.NoPath || back != nav.NoPath || mesh.Steer(new(nav.Route), off, from) != (geom.Vec3{}) {
			t.Errorf("there is a way to or from %v", off)
		}
	}
}

func TestThereIsNoFloorInsideSolidsThatOverlap(t *testing.T) {
	l := new(level.Level)
	testlevel.Box(l, v(0, -9, 0), v(12, 0, 12))
	testlevel.Box(l, v(3, -4, 3), v(9, 4, 9))
	for _, p := range build(t, l, nav.Agent{}).Polygons() {
		middle := p.Corners[0].Lerp(p.Corners[2], 0.5)
		if within := max(math.Abs(middle.X-6), math.Abs(middle.Z-6)) < 3; middle.Y < 0 || within && middle.Y < 4 {
			t.Errorf("%v is on the mesh", middle)
		}
	}
}

func TestAFloorThatIsWoundBackwardsCounts(t *testing.T) {
	l := new(level.Level)
	testlevel.Quad(l, v(0, 0, 0), v(9, 0, 0), v(9, 0, 9), v(0, 0, 9))
	testlevel.Box(l, v(4, 3, 0), v(5, 4, 9)) // a bridge
	if !build(t, l, nav.Agent{}).Connected(v(1, 0, 1), v(8, 0, 8)) {
		t.Error("its ends are not connected")
	}
}

func TestALevelWithoutRoomGivesAnEmptyMesh(t *testing.T) {
	for _, l := range []*level.Level{{}, testlevel.Ground(0.5, 9)} {
		mesh := build(t, l, nav.Agent{})
		if _, ok := mesh.RandomPoint(rand.New(rand.NewPCG(1, 1)), geom.Vec3{}); ok || len(mesh.Polygons()) > 0 {
			t.Errorf("the mesh is %v", mesh.Polygons())
		}
	}
}

func TestRandomPointsAreSpreadOverWhatCanBeReached(t *testing.T) {
	l := testlevel.Ground(40, 10)
	testlevel.Box(l, v(30, 0, 0), v(31, 3, 10))
	mesh, random := build(t, l, nav.Agent{}), rand.New(rand.NewPCG(1, 1))
	var counts [4]int
	for range 3000 {
		p, _ := mesh.RandomPoint(random, v(1, 0, 1))
		counts[int(p.X/10)]++
	}
	if min(counts[0], counts[1], counts[2]) < 900 || counts[3] > 0 {
		t.Errorf("each 10 m got %v", counts)
	}
}

func TestALevelThatIsBrokenIsRefused(t *testing.T) {
	for want, l := range map[string]*level.Level{
		"vertex that does not exist":  {Triangles: [][3]int32{{0, 1, 2}}},
		"has a vertex at {NaN 0 0}, ": {Vertices: []geom.Vec3{{X: math.NaN()}}},
	} {
		refused(t, l, nav.Agent{}, want)
	}
}

func TestAWidePlainTakesFewPolygons(t *testing.T) {
	mesh := build(t, testlevel.Ground(400, 400), nav.Agent{})
	corners, _ := mesh.Path(nil, v(5, 0, 390), v(380, 0, 3))
	if n := len(mesh.Polygons()); n > 800 || len(corners) != 1 {
		t.Errorf("it has %d polygons, and the way across is %v", n, corners)
	}
}

// The tests of the build tag cpus run this on each CPU.
func TestAMeshAndItsPathsHaveTheirGoldenHash(t *testing.T) {
	const golden = "68c64a2cb444815c"
	hash, random := fnv.New64a(), rand.New(rand.NewPCG(1, 2))
	out := json.NewEncoder(hash)
	for _, l := range []*level.Level{testlevel.Yard(1, 25, 36), testlevel.Hills(1, 16, 1.3, 1.2)} {
		mesh := build(t, l, nav.Agent{})
		polygons := mesh.Polygons()
		_ = out.Encode(polygons)
		for range 50 {
			from := polygons[random.IntN(len(polygons))].Corners[0]
			to, _ := mesh.RandomPoint(random, from)
			var route nav.Route
			_ = out.Encode([]any{mesh.Steer(&route, from, to), route})
		}
	}
	if got := fmt.Sprintf("%016x", hash.Sum64()); got != golden {
		t.Errorf("the hash is %s, want %s; a change to paths changes the replays of every game that uses them", got, golden)
	}
}
