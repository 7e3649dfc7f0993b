package physics

import (
	"github.com/tickhall/tickhall/physics/internal/bvh"
	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Mesh is a level's triangles, indexed for queries. They are solid from both sides. It never changes, so matches can
// share it as an asset.
type Mesh struct{ tree bvh.Tree }

// NewMesh indexes triangles, and leaves out those that have no area or are not finite. It panics if one names no vertex.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) *Mesh {
	solid := make([]collide.Triangle, 0, len(triangles))
	for _, corners := range triangles {
		if t, ok := collide.NewTriangle(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]); ok {
			solid = append(solid, t)
		}
	}
	return &Mesh{bvh.New(solid)}
}

// Scene returns the level with no entities, for use outside a match.
func (m *Mesh) Scene() Scene { return Scene{mesh: m} }

var emptyMesh Mesh
