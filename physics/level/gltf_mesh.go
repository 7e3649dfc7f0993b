package level

import (
	"fmt"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The modes of a primitive that have area. Lower ones are points and lines.
const (
	gltfTriangles = 4
	gltfStrip     = 5
	gltfFan       = 6
)

// gltfMesh is a mesh in its own space, with only the vertices that its triangles use.
type gltfMesh struct {
	vertices  []geom.Vec3
	triangles [][3]int32
	lo, hi    geom.Vec3
	// places has, for each accessor of positions, each element's index in vertices plus one. Primitives often share one.
	places map[int][]int32
}

func (r *gltfReader) mesh(index int) (*gltfMesh, error) {
	if mesh, ok := r.meshes[index]; ok {
		return mesh, nil
	}
	source, err := at(r.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	mesh := &gltfMesh{places: map[int][]int32{}}
	for _, primitive := range source.Primitives {
		if err := r.addPrimitive(mesh, primitive); err != nil {
			return nil, fmt.Errorf("mesh %d: %w", index, err)
		}
	}
	mesh.places = nil
	mesh.lo, mesh.hi = (&Level{Vertices: mesh.vertices}).Bounds()
	r.meshes[index] = mesh
	return mesh, nil
}

func (r *gltfReader) addPrimitive(mesh *gltfMesh, p gltfPrimitive) error {
	mode := gltfTriangles
	if p.Mode != nil {
		mode = *p.Mode
	}
	if mode < 0 || mode > gltfFan {
		return fmt.Errorf("%d is not a mode of glTF", mode)
	}
	if mode < gltfTriangles || p.Attributes.Position == nil {
		return nil
	}
	source := *p.Attributes.Position
	positions, err := r.accessor(source, 3)
	if err != nil {
		return err
	}
	if p.Extensions.Draco != nil && r.Accessors[source].BufferView == nil {
		return errDraco
	}
	indices, err := r.indices(p, len(positions)/3)
	if err != nil {
		return err
	}
	if mode == gltfTriangles && len(indices)%3 != 0 {
		return fmt.Errorf("a list of triangles has %d corners, which three does not divide", len(indices))
	}
	if mesh.places[source] == nil {
		if err := r.spend(int64(len(positions) / 3)); err != nil {
			return err
		}
		mesh.places[source] = make([]int32, len(positions)/3)
	}
	places := mesh.places[source]
	for i, index := range indices {
		if places[index] == 0 {
			mesh.vertices = append(mesh.vertices, vec3(positions[3*index:]))
			places[index] = int32(len(mesh.vertices))
		}
		indices[i] = places[index] - 1
	}
	return mesh.assemble(mode, indices)
}

// indices returns the order in which a primitive takes its vertices.
func (r *gltfReader) indices(p gltfPrimitive, vertices int) ([]int32, error) {
	count := vertices
	var given []float64
	if p.Indices != nil {
		var err error
		given, err = r.accessor(*p.Indices, 1)
		if err != nil {
			return nil, err
		}
		count = len(given)
	}
	if count > 3*maxTriangles {
		return nil, errTooManyTriangles
	}
	if err := r.spend(int64(count)); err != nil {
		return nil, err
	}
	indices := make([]int32, count)
	for i := range indices {
		switch {
		case p.Indices == nil:
			indices[i] = int32(i)
		case isIndex(given[i], vertices):
			indices[i] = int32(given[i])
		default:
			return nil, fmt.Errorf("accessor %d has the index %.0f, and there are %d vertices", *p.Indices, given[i], vertices)
		}
	}
	return indices, nil
}

func (m *gltfMesh) assemble(mode int, v []int32) error {
	for i := 2; i < len(v); i++ {
		switch {
		case len(m.triangles) > maxTriangles:
			return errTooManyTriangles
		case mode == gltfFan:
			m.triangles = append(m.triangles, [3]int32{v[i-1], v[i], v[0]})
		case mode == gltfStrip && i%2 == 1: // every other triangle of a strip winds the other way
			m.triangles = append(m.triangles, [3]int32{v[i-2], v[i], v[i-1]})
		case mode == gltfStrip || i%3 == 2:
			m.triangles = append(m.triangles, [3]int32{v[i-2], v[i-1], v[i]})
		}
	}
	return nil
}
