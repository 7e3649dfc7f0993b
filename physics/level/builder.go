package level

import (
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// builder collects a level from any format, and holds it to the limits. After the first failure it takes nothing
// more, so a reader need only look at err in its loops.
type builder struct {
	level      Level
	err        error
	markerText int
	earTests   int
}

func (b *builder) fail(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf(format, args...)
	}
}

func (b *builder) checkPoint(what string, p geom.Vec3) {
	reach := max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
	switch {
	case math.IsNaN(reach) || math.IsInf(reach, 0):
		b.fail("%s is not finite: %v", what, p)
	case reach > maxCoordinate:
		b.fail("%s is %.6g m from the origin, and the limit is %d; export the level in metres", what, reach, maxCoordinate)
	}
}

// vertex adds a vertex, and returns its index.
func (b *builder) vertex(p geom.Vec3) int32 {
	b.checkPoint("a vertex", p)
	if len(b.level.Vertices) == maxVertices {
		b.fail("it has more than %d vertices; export a simpler mesh for collision", maxVertices)
	}
	if b.err != nil {
		return 0
	}
	b.level.Vertices = append(b.level.Vertices, p)
	return int32(len(b.level.Vertices) - 1)
}

var errTooManyTriangles = fmt.Errorf("it has more than %d triangles; export a simpler mesh for collision", maxTriangles)

func (b *builder) triangle(i, j, k int32) {
	if len(b.level.Triangles) == maxTriangles {
		b.fail("%w", errTooManyTriangles)
	}
	if b.err == nil {
		b.level.Triangles = append(b.level.Triangles, [3]int32{i, j, k})
	}
}

func (b *builder) marker(m Marker) {
	b.checkPoint("a marker", m.Position)
	b.checkPoint("a marker's size", m.Size)
	b.checkPoint("a marker's rotation", m.Rotation.Forward())
	b.markerText += len(m.Name) + len(m.Class)
	for name, value := range m.Properties {
		b.markerText += len(name) + len(value) + 16 // for its place in the map
	}
	switch {
	case !utf8.ValidString(m.Name): // OBJ has no encoding of its own
		b.fail("the name %.40q is not UTF-8; save the file in UTF-8, or rename the object", m.Name)
	case len(b.level.Markers) == maxMarkers:
		b.fail("it has more than %d markers", maxMarkers)
	case b.markerText > maxMarkerText:
		b.fail("its markers have more than %d MiB of names and properties", maxMarkerText>>20)
	}
	if len(m.Properties) == 0 {
		m.Properties = nil
	}
	if b.err == nil {
		b.level.Markers = append(b.level.Markers, m)
	}
}

func (b *builder) finish() (*Level, error) {
	switch {
	case b.err != nil:
		return nil, b.err
	case len(b.level.Triangles) == 0 && len(b.level.Markers) == 0:
		return nil, errors.New("it has no solid faces and no markers")
	}
	return &b.level, nil
}
