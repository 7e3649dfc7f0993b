package level

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// A packed level is little-endian: packMagic, the counts of vertices and of triangles as uint32, three float64 for
// each vertex, three int32 for each triangle, and then a packTail as JSON.
const packMagic = "tickhall level 1\n"

type packTail struct {
	Markers  []Marker
	SideView bool
}

// Pack reads a level as [Read] does, and returns it as one slice of bytes for [Unpack]. It suits an asset's Read:
// the bytes, and so their hash, cover all of the level's files, and do not change with a texture or a line ending.
func Pack(files fs.FS, name string) ([]byte, error) {
	l, err := Read(files, name)
	if err != nil {
		return nil, err
	}
	tail, err := json.Marshal(packTail{l.Markers, l.SideView})
	if err != nil {
		return nil, fmt.Errorf("level %s: %w", name, err)
	}
	le := binary.LittleEndian
	data := make([]byte, 0, len(packMagic)+8+24*len(l.Vertices)+12*len(l.Triangles)+len(tail))
	data = append(data, packMagic...)
	data = le.AppendUint32(data, uint32(len(l.Vertices)))
	data = le.AppendUint32(data, uint32(len(l.Triangles)))
	for _, v := range l.Vertices {
		for _, x := range [...]float64{v.X, v.Y, v.Z} {
			data = le.AppendUint64(data, math.Float64bits(x))
		}
	}
	for _, t := range l.Triangles {
		for _, i := range t {
			data = le.AppendUint32(data, uint32(i))
		}
	}
	return append(data, tail...), nil
}

// Unpack returns the level that [Pack] packed. It suits an asset's Parse.
func Unpack(data []byte) (*Level, error) {
	data, ok := bytes.CutPrefix(data, []byte(packMagic))
	if !ok || len(data) < 8 {
		return nil, errors.New("these bytes are not a packed level: get them from level.Pack, not from the editor's file")
	}
	le := binary.LittleEndian
	vertices, triangles := uint64(le.Uint32(data)), uint64(le.Uint32(data[4:]))
	data = data[8:]
	if 24*vertices+12*triangles > uint64(len(data)) {
		return nil, errors.New("the packed level is cut short")
	}
	var b builder
	number := func(i int) float64 { return math.Float64frombits(le.Uint64(data[8*i:])) }
	for range vertices {
		b.vertex(geom.Vec3{X: number(0), Y: number(1), Z: number(2)})
		data = data[24:]
	}
	for range triangles {
		i, j, k := le.Uint32(data), le.Uint32(data[4:]), le.Uint32(data[8:])
		if uint64(max(i, j, k)) >= vertices {
			return nil, errors.New("a triangle of the packed level has a vertex that does not exist")
		}
		b.triangle(int32(i), int32(j), int32(k))
		data = data[12:]
	}
	var tail packTail
	if err := json.Unmarshal(data, &tail); err != nil {
		return nil, fmt.Errorf("the markers of the packed level: %w", err)
	}
	for _, m := range tail.Markers {
		b.marker(m)
	}
	b.level.SideView = tail.SideView
	return b.finish()
}
