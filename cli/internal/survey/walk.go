package survey

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"sort"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

const (
	tickRate = 60
	speed    = 5   // m/s
	near     = 0.3 // metres from the goal, seen from above, at which a character has arrived
	middle   = 0.9 // of a character, above its feet
)

// Failure is a character that did not arrive.
type Failure struct {
	From Point `json:"from"`
	To   Point `json:"to"`
	// At is where it was when its time ran out, or where it last stood if it fell through.
	At          Point `json:"at"`
	FellThrough bool  `json:"fell_through"`
}

// lottery draws polygons by their area, up to a cap. Without that, a vast empty ground would get every walk.
type lottery struct {
	polygons []int
	totals   []float64
}

func (l *lottery) add(polygon int, area float64) {
	const greatest = 1 // m²
	total := min(area, greatest)
	if len(l.totals) > 0 {
		total += l.totals[len(l.totals)-1]
	}
	l.polygons, l.totals = append(l.polygons, polygon), append(l.totals, total)
}

func (l *lottery) draw(random *rand.Rand) int {
	return l.polygons[sort.SearchFloat64s(l.totals, geom.Mul(random.Float64(), l.totals[len(l.totals)-1]))]
}

type trip struct {
	from, to, at  geom.Vec3
	metres        float64
	arrived, fell bool
}

// Walk sends default characters, each alone, between random points that the mesh connects, and adds them to the report.
func (s *Survey) Walk(ctx context.Context, characters int, seed uint64) error {
	if len(s.polygons) == 0 {
		return errors.New("the level has no floor with room for a character 0.8 m wide and 1.8 m tall; check that it is in metres, with Y up")
	}
	var all lottery
	for i, p := range s.polygons {
		all.add(i, areaOf(p))
	}
	scene := physics.NewMesh(s.level.Vertices, s.level.Triangles).Scene()
	random, trips := rand.New(rand.NewPCG(seed, 0)), make([]trip, characters)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trips {
		start := s.polygons[all.draw(random)]
		end := s.polygons[s.islands[start.Island].polygons.draw(random)]
		trips[i].from, trips[i].to = s.pointOn(start, scene, random), s.pointOn(end, scene, random)
		group.Go(func() error { return s.travel(ctx, scene, &trips[i]) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, t := range trips {
		s.Walked++
		s.Metres += t.metres
		if t.arrived {
			s.Arrived++
			continue
		}
		if t.fell {
			s.FellThrough++
		}
		s.Failures = append(s.Failures, Failure{pointAt(t.from), pointAt(t.to), pointAt(t.at), t.fell})
	}
	return nil
}

// pointOn returns a point of the ground under a polygon.
func (s *Survey) pointOn(p nav.Polygon, scene physics.Scene, random *rand.Rand) geom.Vec3 {
	u, v := random.Float64(), random.Float64()
	point := p.Corners[0].Lerp(p.Corners[1], u).Lerp(p.Corners[3].Lerp(p.Corners[2], u), v)
	if s.level.SideView {
		point.Z = 0
	}
	if hit, ok := scene.Ray(point.Add(geom.Vec3{Y: middle}), point.Sub(geom.Vec3{Y: middle})); ok {
		point.Y = hit.Point.Y
	}
	return point
}

// allowance is the ticks that a trip may take: twice what its path needs, and five seconds.
func (s *Survey) allowance(from, to geom.Vec3) int {
	const maxSearches = 1000
	metres, status := 0.0, nav.Partial
	var corners []geom.Vec3
	for i := 0; i < maxSearches && status == nav.Partial; i++ {
		corners, status = s.mesh.Path(corners[:0], from, to)
		for _, corner := range corners {
			metres += from.Dist(corner)
			from = corner
		}
	}
	return int(metres/speed*2*tickRate) + 5*tickRate
}

// travel moves a character as a game would. It has fallen through if its middle crosses a triangle, or drops below
// the whole level, as it does after walking off the level's edge.
func (s *Survey) travel(ctx context.Context, scene physics.Scene, t *trip) error {
	character, up := physics.Character{Planar: s.level.SideView}, geom.Vec3{Y: middle}
	var state physics.CharacterState
	var route nav.Route
	position, stood := t.from, t.from
	for range s.allowance(t.from, t.to) {
		if err := ctx.Err(); err != nil {
			return err
		}
		before := position
		direction := s.mesh.Steer(&route, position, t.to)
		character.Move(scene, &position, &state, physics.Intent{Velocity: direction.XZ().Scale(speed)}, 1.0/tickRate)
		_, crossed := scene.Ray(before.Add(up), position.Add(up))
		if crossed || !(position.Y+middle > s.Min[1]) {
			t.at, t.fell = stood, true
			return nil
		}
		t.at = position
		t.metres += position.Dist(before)
		if !state.Grounded {
			continue
		}
		stood = position
		if off := position.Sub(t.to); off.XZ().Len() < near && max(off.Y, -off.Y) < middle {
			t.arrived = true
			return nil
		}
	}
	return nil
}
