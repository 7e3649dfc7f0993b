// Package survey is the level command: it measures a level, sends characters through it, and draws it.
package survey

import (
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Report is what the command prints.
type Report struct {
	Triangles int      `json:"triangles"`
	Vertices  int      `json:"vertices"`
	Min       Point    `json:"min"`
	Max       Point    `json:"max"`
	SideView  bool     `json:"side_view"`
	Markers   []Marker `json:"markers"`

	Polygons      int     `json:"polygons"`
	Islands       int     `json:"islands"`
	WalkableArea  float64 `json:"walkable_m2"`
	LargestIsland float64 `json:"largest_island_m2"`

	Walked      int       `json:"walked"`
	Arrived     int       `json:"arrived"`
	FellThrough int       `json:"fell_through"`
	Metres      float64   `json:"walked_m"`
	Failures    []Failure `json:"failures"`
}

// Point is X, Y and Z.
type Point [3]float64

func pointAt(v geom.Vec3) Point { return Point{v.X, v.Y, v.Z} }

func (p Point) vec() geom.Vec3 { return geom.Vec3{X: p[0], Y: p[1], Z: p[2]} }

// Marker is a level's marker.
type Marker struct {
	Name       string            `json:"name"`
	Class      string            `json:"class"`
	Position   Point             `json:"position"`
	Properties map[string]string `json:"properties,omitempty"`
}

// Survey is a level, with the navigation mesh of a default character.
type Survey struct {
	Report
	level    *level.Level
	mesh     *nav.Mesh
	polygons []nav.Polygon
	islands  []island
}

type island struct {
	area     float64
	polygons lottery
}

// New builds the mesh, and fills in the report but for the walk.
func New(l *level.Level) (*Survey, error) {
	mesh, err := nav.Build(l, nav.Agent{})
	if err != nil {
		return nil, err
	}
	lo, hi := l.Bounds()
	s := &Survey{level: l, mesh: mesh, polygons: mesh.Polygons(), Report: Report{
		Triangles: len(l.Triangles), Vertices: len(l.Vertices), Min: pointAt(lo), Max: pointAt(hi), SideView: l.SideView,
		Markers: []Marker{}, Failures: []Failure{},
	}}
	for _, m := range l.Markers {
		s.Markers = append(s.Markers, Marker{m.Name, m.Class, pointAt(m.Position), m.Properties})
	}
	for i, p := range s.polygons {
		for p.Island >= len(s.islands) {
			s.islands = append(s.islands, island{})
		}
		is, area := &s.islands[p.Island], areaOf(p)
		is.area += area
		is.polygons.add(i, area)
		s.WalkableArea += area
		s.LargestIsland = max(s.LargestIsland, is.area)
	}
	s.Polygons, s.Islands = len(s.polygons), len(s.islands)
	return s, nil
}

// areaOf is as seen from above.
func areaOf(p nav.Polygon) (area float64) {
	for i := 2; i < len(p.Corners); i++ {
		area += geom.Mul(p.Corners[i-1].Sub(p.Corners[0]).Cross(p.Corners[i].Sub(p.Corners[0])).Y, 0.5)
	}
	return area
}
