// These run on one goroutine, and would take a minute under the race detector.

//go:build !race

package nav_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestLimitsOfAnAgent(t *testing.T) {
	ground := testlevel.Ground(2, 2)
	for want, c := range map[string]struct{ at, past nav.Agent }{
		"Radius is 0.049":    {nav.Agent{Radius: 0.05}, nav.Agent{Radius: 0.049}},
		"Radius is 50.1":     {nav.Agent{Radius: 50}, nav.Agent{Radius: 50.1}},
		"Height is 0.099":    {nav.Agent{Height: 0.1}, nav.Agent{Height: 0.099}},
		"Height is 100.1":    {nav.Agent{Height: 100}, nav.Agent{Height: 100.1}},
		"Height is NaN":      {nav.Agent{}, nav.Agent{Height: math.NaN()}},
		"must be in radians": {nav.Agent{MaxSlope: 1.5}, nav.Agent{MaxSlope: 1.51}},
	} {
		build(t, ground, c.at)
		refused(t, ground, c.past, want)
	}
}

func TestLimitOfSquares(t *testing.T) {
	slope := new(level.Level)
	testlevel.Quad(slope, v(0, 0, 0), v(0, 0, 2700), v(2700, 9, 2700), v(2700, 9, 0))
	refused(t, slope, nav.Agent{}, "2700 by 2700 m with this much detail is too large")
}

func TestLimitOfPolygons(t *testing.T) {
	// Each platform is one polygon, until those too small to use are left out.
	platforms := new(level.Level)
	for i := range 1<<18 + 1 {
		x, y, z := float64(i%256)*1.312, float64(i>>16)*3, float64(i/256%256)*1.312
		testlevel.Quad(platforms, v(x, y, z), v(x, y, z+0.9), v(x+0.9, y, z+0.9), v(x+0.9, y, z))
	}
	refused(t, platforms, nav.Agent{}, "too large")
}

func TestLimitOfCells(t *testing.T) {
	// A triangle counts its cell again for each floor below it, so n in one column count n(n+1)/2.
	column := new(level.Level)
	for i := range int32(46_341) {
		y := float64(i)
		column.Vertices = append(column.Vertices, v(0.05, y, 0.05), v(0.05, y, 0.1), v(0.1, y, 0.1))
		column.Triangles = append(column.Triangles, [3]int32{3 * i, 3*i + 1, 3*i + 2})
	}
	refused(t, column, nav.Agent{}, "too large")
}

func TestLimitOfTheIndexOfTriangles(t *testing.T) {
	// Each of these crosses thousands of squares, and all that they cross would list them in over a GiB.
	long := &level.Level{Vertices: []geom.Vec3{v(0, 0, 5), v(0, 0, 6), v(90_000, 9, 5)}, Triangles: slices.Repeat([][3]int32{{0, 1, 2}}, 1<<16)}
	refused(t, long, nav.Agent{}, "too large")
}

func TestLimitOfASearch(t *testing.T) {
	// The polygons of a narrow path lie in one row, so a search looks at each.
	mesh := build(t, testlevel.Ground(44_000, 1.5), nav.Agent{})
	row := mesh.Polygons()
	slices.SortFunc(row, func(a, b nav.Polygon) int { return cmp.Compare(a.Corners[0].X, b.Corners[0].X) })
	for polygons, want := range map[int]nav.Status{4096: nav.Complete, 4097: nav.Partial} {
		first, last := row[0].Corners, row[polygons-1].Corners
		if _, status := mesh.Path(nil, first[0].Lerp(first[2], 0.5), last[0].Lerp(last[2], 0.5)); status != want {
			t.Errorf("through %d polygons, the status is %d, want %d", polygons, status, want)
		}
	}
}

func TestLimitOfTheDistanceToTheMesh(t *testing.T) {
	for radius, reach := range map[float64]float64{0.4: 4, 2: 8} {
		mesh := build(t, testlevel.Ground(20, 20), nav.Agent{Radius: radius})
		edge, _ := mesh.Nearest(v(20, 0, 10))
		_, within := mesh.Nearest(edge.Add(v(reach-0.01, 0, 0)))
		_, past := mesh.Nearest(edge.Add(v(reach+0.01, 0, 0)))
		if !within || past {
			t.Errorf("at a radius of %v, the mesh is found from just within %v m: %v, and from just past: %v", radius, reach, within, past)
		}
	}
}
