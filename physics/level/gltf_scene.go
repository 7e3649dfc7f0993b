package level

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// addScene adds the default scene, or the first. A file without scenes gives all of its nodes.
func (r *gltfReader) addScene() error {
	roots := r.parentless()
	if len(r.Scenes) > 0 {
		scene, err := at(r.Scenes, "scene", r.Scene)
		if err != nil {
			return err
		}
		roots = scene.Nodes
	}
	for _, root := range roots {
		if err := r.addTree(root, identity, true, 1); err != nil {
			return err
		}
	}
	return nil
}

func (r *gltfReader) parentless() (roots []int) {
	isChild := map[int]bool{}
	for _, node := range r.Nodes {
		for _, child := range node.Children {
			isChild[child] = true
		}
	}
	for i := range r.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots
}

func (r *gltfReader) addTree(index int, parent affine, solid bool, depth int) error {
	node, err := at(r.Nodes, "node", index)
	switch {
	case err != nil:
		return err
	case r.visited[index]:
		return fmt.Errorf("node %d is its own ancestor or has two parents, and nodes must form a tree", index)
	case depth > maxDepth:
		return fmt.Errorf("its nodes are nested more than %d deep", maxDepth)
	}
	r.visited[index] = true
	properties := node.properties()
	if said, ok := saysSolid(properties); ok {
		solid = said
	}
	local, err := node.transform()
	world := parent.mul(local)
	if err == nil {
		err = r.addNode(node, world, solid, properties)
	}
	if err := cmp.Or(err, r.err); err != nil {
		return fmt.Errorf("node %d (%.60q): %w", index, node.Name, err)
	}
	for _, child := range node.Children {
		if err := r.addTree(child, world, solid, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// addNode adds a node's mesh if that is solid, and otherwise a marker if it has a name or a class.
func (r *gltfReader) addNode(node *gltfNode, world affine, solid bool, properties map[string]string) error {
	marker := Marker{Name: node.Name, Class: properties["class"], Pose: world.pose(), Properties: properties}
	if node.Mesh != nil {
		mesh, err := r.mesh(*node.Mesh)
		if err != nil {
			return err
		}
		if solid {
			return r.addInstances(node, mesh, world)
		}
		size := mesh.hi.Sub(mesh.lo)
		marker.Position = world.apply(mesh.lo.Lerp(mesh.hi, 0.5))
		marker.Size = geom.Vec3{X: geom.Mul(size.X, world.x.Len()), Y: geom.Mul(size.Y, world.y.Len()), Z: geom.Mul(size.Z, world.z.Len())}
	}
	if marker.Name != "" || marker.Class != "" {
		r.marker(marker)
	}
	return nil
}

func (r *gltfReader) addInstances(node *gltfNode, mesh *gltfMesh, world affine) error {
	if node.Skin != nil {
		world = identity // its joints place a skinned mesh, and its node does not
	}
	if node.Extensions.Instancing == nil {
		r.addMesh(mesh, world)
		return nil
	}
	var parts [3][]float64
	widths := [3]int{3, 4, 3}
	count := 0
	for i, name := range []string{"TRANSLATION", "ROTATION", "SCALE"} {
		index, ok := node.Extensions.Instancing.Attributes[name]
		if !ok {
			continue
		}
		numbers, err := r.accessor(index, widths[i])
		if err != nil {
			return err
		}
		parts[i], count = numbers, max(count, len(numbers)/widths[i])
	}
	for n := 0; n < count && len(mesh.triangles) > 0 && r.err == nil; n++ {
		var own [3][]float64
		for i, numbers := range parts {
			if numbers != nil && len(numbers) != count*widths[i] {
				return errors.New("the attributes of its instances differ in length")
			}
			if numbers != nil {
				own[i] = numbers[n*widths[i]:][:widths[i]]
			}
		}
		r.addMesh(mesh, world.mul(compose(own[0], own[1], own[2])))
	}
	return nil
}

func (r *gltfReader) addMesh(mesh *gltfMesh, world affine) {
	first := int32(len(r.level.Vertices))
	for _, v := range mesh.vertices {
		r.vertex(world.apply(v))
	}
	mirrored := world.mirrors()
	for _, t := range mesh.triangles {
		if mirrored {
			t[1], t[2] = t[2], t[1]
		}
		r.triangle(first+t[0], first+t[1], first+t[2])
	}
}

// properties returns a node's extras, which is where editors put custom properties. Extras need not be an object.
func (n *gltfNode) properties() map[string]string {
	var extras map[string]json.RawMessage
	if json.Unmarshal(n.Extras, &extras) != nil {
		return nil
	}
	properties := make(map[string]string, len(extras))
	for name, value := range extras {
		properties[name] = jsonText(value)
	}
	return properties
}

func (n *gltfNode) transform() (affine, error) {
	for _, field := range []struct {
		name    string
		numbers []float64
		want    int
	}{{"matrix", n.Matrix, 16}, {"translation", n.Translation, 3}, {"rotation", n.Rotation, 4}, {"scale", n.Scale, 3}} {
		if field.numbers != nil && len(field.numbers) != field.want {
			return identity, fmt.Errorf("its %s has %d numbers, and needs %d", field.name, len(field.numbers), field.want)
		}
	}
	if m := n.Matrix; m != nil {
		return affine{vec3(m), vec3(m[4:]), vec3(m[8:]), vec3(m[12:])}, nil
	}
	return compose(n.Translation, n.Rotation, n.Scale), nil
}

// affine is a transform, given by where it takes the axes and the origin.
type affine struct{ x, y, z, origin geom.Vec3 }

var identity = affine{x: geom.Vec3{X: 1}, y: geom.Vec3{Y: 1}, z: geom.Vec3{Z: 1}}

// compose scales, then rotates, then moves. Any of them may be nil.
func compose(translation, rotation, scale []float64) affine {
	a := identity
	if scale != nil {
		a.x.X, a.y.Y, a.z.Z = scale[0], scale[1], scale[2]
	}
	if rotation != nil {
		q := geom.Quat{X: rotation[0], Y: rotation[1], Z: rotation[2], W: rotation[3]}.Normalize()
		a.x, a.y, a.z = q.Rotate(a.x), q.Rotate(a.y), q.Rotate(a.z)
	}
	if translation != nil {
		a.origin = vec3(translation)
	}
	return a
}

func (a affine) direction(v geom.Vec3) geom.Vec3 {
	return a.x.Scale(v.X).Add(a.y.Scale(v.Y)).Add(a.z.Scale(v.Z))
}

func (a affine) apply(p geom.Vec3) geom.Vec3 { return a.direction(p).Add(a.origin) }

func (a affine) mul(b affine) affine {
	return affine{a.direction(b.x), a.direction(b.y), a.direction(b.z), a.apply(b.origin)}
}

func (a affine) mirrors() bool { return a.x.Cross(a.y).Dot(a.z) < 0 }

// pose keeps a's forward, and its up as far as it can. So it drops scale, shear and mirroring.
func (a affine) pose() geom.Pose {
	z := a.z.Normalize()
	x := a.y.Cross(z).Normalize()
	if x == (geom.Vec3{}) {
		return geom.At(a.origin)
	}
	y := z.Cross(x)
	// Each is the rotation times four times one of its own components. The one with the largest of those is the most exact.
	candidates := [4]geom.Quat{
		{X: y.Z - z.Y, Y: z.X - x.Z, Z: x.Y - y.X, W: 1 + x.X + y.Y + z.Z},
		{X: 1 + x.X - y.Y - z.Z, Y: x.Y + y.X, Z: z.X + x.Z, W: y.Z - z.Y},
		{X: x.Y + y.X, Y: 1 - x.X + y.Y - z.Z, Z: y.Z + z.Y, W: z.X - x.Z},
		{X: z.X + x.Z, Y: y.Z + z.Y, Z: 1 - x.X - y.Y + z.Z, W: x.Y - y.X},
	}
	best, largest := 0, math.Inf(-1)
	for i, own := range [4]float64{candidates[0].W, candidates[1].X, candidates[2].Y, candidates[3].Z} {
		if own > largest {
			best, largest = i, own
		}
	}
	return geom.Pose{Position: a.origin, Rotation: candidates[best].Normalize()}
}
