// Package level reads the solid parts of a game's world, and its named places,
// from the files that editors write: glTF and GLB, OBJ, and Tiled maps. It gives
// the same bits on every CPU, and never needs a texture.
//
// [ReadFile] and [Read] return a level. [Pack] and [Unpack] are the same work in
// the two halves that an asset needs. docs/authors/levels.md says what is taken from each format.
package level

import (
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Level is what never moves in a world. It is in metres, with Y up.
type Level struct {
	Vertices []geom.Vec3
	// Triangles index Vertices, counter-clockwise as seen from the open side.
	Triangles [][3]int32
	// Markers are in the order of the file.
	Markers []Marker
	// SideView is set for a 2D map that is seen from the side. It is played in the plane Z = 0.
	SideView bool
}

// Marker is a named place, such as a spawn point.
type Marker struct {
	Name string
	// Class is the class of an object in Tiled, or the property "class" elsewhere.
	Class string
	geom.Pose
	// Size is the extent of a marker that has one, around its position and along its own axes.
	Size geom.Vec3
	// Properties are the editor's custom properties, as text.
	Properties map[string]string
}

// Marker returns the first marker with a name.
func (l *Level) Marker(name string) (Marker, bool) {
	for _, m := range l.Markers {
		if m.Name == name {
			return m, true
		}
	}
	return Marker{}, false
}

// MarkersOf returns the markers whose class is kind, or whose name is kind but
// for a number: "spawn" finds "spawn", "spawn2", "spawn_3" and Blender's "spawn.001".
func (l *Level) MarkersOf(kind string) []Marker {
	var found []Marker
	for _, m := range l.Markers {
		number, named := strings.CutPrefix(m.Name, kind)
		if m.Class == kind || named && strings.Trim(number, "0123456789._- ") == "" {
			found = append(found, m)
		}
	}
	return found
}

// Bounds returns the corners of the box around the vertices.
func (l *Level) Bounds() (lo, hi geom.Vec3) {
	if len(l.Vertices) == 0 {
		return lo, hi
	}
	lo, hi = l.Vertices[0], l.Vertices[0]
	for _, v := range l.Vertices {
		lo = geom.Vec3{X: min(lo.X, v.X), Y: min(lo.Y, v.Y), Z: min(lo.Z, v.Z)}
		hi = geom.Vec3{X: max(hi.X, v.X), Y: max(hi.Y, v.Y), Z: max(hi.Z, v.Z)}
	}
	return lo, hi
}
