package physics_test

import (
	"math"
	"testing"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestAMeshAnswersAsItsTrianglesDoOneByOne(t *testing.T) {
	random := seeded(1)
	level := junkyard(random)
	whole := level.mesh().Scene()
	var each []physics.Scene
	for _, triangle := range level.triangles {
		each = append(each, physics.NewMesh(level.vertices, [][3]int32{triangle}).Scene())
	}
	for i := range 600 {
		from, to := geom.Pose{Position: within(random, 9), Rotation: anyRotation(random)}, within(random, 9)
		if i%5 == 0 {
			to = v(from.Position.X, to.Y, from.Position.Z)
		}
		shape := []physics.Shape{{}, physics.Sphere(0.3), physics.Capsule(0.2, 1.5), physics.Box(0.3, 1, 0.6)}[i%4]
		ask := func(scene physics.Scene) (distance float64, overlaps bool) {
			hit, ok := scene.Sweep(shape, from, to)
			if i%4 == 0 {
				hit, ok = scene.Ray(from.Position, to)
			}
			for range scene.Overlaps(shape, from) {
				overlaps = true
			}
			if !ok {
				return 99, overlaps
			}
			return hit.Distance, overlaps
		}
		want, wantOverlap := 99.0, false
		for _, scene := range each {
			distance, overlaps := ask(scene)
			want, wantOverlap = min(want, distance), wantOverlap || overlaps
		}
		if got, overlaps := ask(whole); math.Abs(got-want) > 1e-4 || overlaps != wantOverlap {
			t.Fatalf("query %d: %v and %v, where the triangles give %v and %v", i, got, overlaps, want, wantOverlap)
		}
	}
}

func TestNoRaySlipsThroughASeam(t *testing.T) {
	random := seeded(2)
	level := new(builder).sheet(v(900, 0, -700), v(30, 7, 1), v(-2, 3, 30), 12)
	scene := level.mesh().Scene()
	for _, corners := range level.triangles[30:250] {
		a, b := level.vertices[corners[0]], level.vertices[corners[2]]
		if corners[0]%6 != 0 { // the first of each pair has the diagonal there
			continue
		}
		for range 20 {
			aim, way := a.Lerp(b, between(random, 0.01, 0.99)), within(random, 5).Add(v(0, 10, 0))
			if _, ok := scene.Ray(aim.Add(way), aim.Sub(way)); !ok {
				t.Fatalf("a ray has passed at %v", aim)
			}
		}
	}
}

func TestAwkwardMeshesAndQueries(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	level := floor().triangle(vec{}, vec{}, vec{}).triangle(v(nan, 0, 0), v(1, 0, 0), v(0, 1, 0)).triangle(v(inf, 0, 0), v(1, 0, 0), v(0, 1, 0))
	level.triangle(v(1e60, 9, 0), v(1, 9, 0), v(0, 10, 0))
	for i := range 3000 { // many in one place, and sizes that double, which makes a tree lopsided
		size := geom.Pow(2, float64(i%100))
		level.triangle(v(size, -1, 0), v(size, -2, 0), v(size, -1, 1))
	}
	scene := level.mesh().Scene()
	hit, _ := scene.Ray(v(1, 5, 1), v(1, -5, 1))
	near(t, "the distance to the floor", hit.Distance, 5, 1e-9)
	hit, _ = scene.Ray(v(0, -1.1, 0.1), v(1e40, -1.1, 0.1))
	near(t, "the distance to the first of many", hit.Distance, 1, 1e-9)
	for _, to := range []vec{v(1, 5, 1), v(nan, 0, 0), v(0, -inf, 0)} {
		_, ray := scene.Ray(v(1, 5, 1), to)
		_, sweep := scene.Sweep(physics.Sphere(1), geom.At(v(1, 5, 1)), to)
		if ray || sweep {
			t.Errorf("a query towards %v hit something", to)
		}
	}
	if _, ok := physics.NewMesh(nil, nil).Scene().Ray(vec{}, v(1, 0, 0)); ok {
		t.Error("a ray hit an empty mesh")
	}
}
