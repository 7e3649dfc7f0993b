package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// object is a [tiledObject] with what it inherits from its template and its tile.
type object struct {
	tiledObject
	name, class string
	position    geom.Vec2
	size        geom.Vec2
	angle       float64 // clockwise on the screen
	tile        *tile
	properties  map[string]string
	solidity    solidity // what it says itself, apart from its tile
}

type template struct {
	object *tiledObject
	sets   tilesets
}

func (r *tiledReader) loadTemplate(from, source string) (template, error) {
	name, err := reference(from, source)
	if err != nil {
		return template{}, err
	}
	if t, ok := r.templates[name]; ok {
		if t.object == nil {
			return t, errors.New("it needs itself, through a tileset")
		}
		return t, nil
	}
	r.templates[name] = template{}
	var file tiledTemplate
	if err := r.decodeFile(name, "template", &file); err != nil {
		return template{}, err
	}
	if file.Object == nil {
		return template{}, errors.New("it has no object")
	}
	t := template{object: file.Object}
	if file.Tileset != nil {
		t.sets, err = r.loadTilesets(path.Dir(name), []tiledTileset{*file.Tileset})
	}
	r.templates[name] = t
	return t, err
}

func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// resolve completes an object of a file in the folder `from`.
func (r *tiledReader) resolve(from string, given tiledObject, sets tilesets) (object, error) {
	base := &tiledObject{}
	if given.Template != "" {
		t, err := r.loadTemplate(from, given.Template)
		if err != nil {
			return object{}, fmt.Errorf("template %.80q: %w", given.Template, err)
		}
		base = t.object
		if given.GID == nil {
			given.GID, sets = base.GID, t.sets
		}
	}
	o := object{
		tiledObject: given,
		name:        valueOf(cmp.Or(given.Name, base.Name)),
		class:       valueOf(cmp.Or(given.Type, given.Class, base.Type, base.Class)),
		position:    geom.Vec2{X: given.X, Y: given.Y},
		size:        geom.Vec2{X: valueOf(cmp.Or(given.Width, base.Width)), Y: valueOf(cmp.Or(given.Height, base.Height))},
		angle:       geom.Mul(valueOf(cmp.Or(given.Rotation, base.Rotation)), math.Pi/180),
		properties:  overlay(base.Properties, given.Properties),
	}
	o.solidity = solidityOf(o.properties, o.class)
	o.tiledKind = cmp.Or(given.tiledKind, base.tiledKind)
	if o.Point {
		o.size = geom.Vec2{} // it may have one, which means nothing
	}
	if valueOf(o.GID) != 0 {
		var err error
		o.tile, err = sets.tile(*o.GID)
		if err != nil {
			return object{}, err
		}
		o.class = cmp.Or(o.class, o.tile.class)
		o.size = geom.Vec2{X: cmp.Or(o.size.X, o.tile.size.X), Y: cmp.Or(o.size.Y, o.tile.size.Y)}
		o.properties = overlay(o.tile.properties, o.properties)
	}
	corners := len(valueOf(cmp.Or(o.Polygon, o.Polyline)))
	if corners > maxCorners {
		return object{}, fmt.Errorf("a polygon has more than %d corners; split it", maxCorners)
	}
	return o, r.spend(1 + corners + len(o.properties))
}

// place takes a point from the object's own frame to its layer's.
func (o *object) place(p geom.Vec2) geom.Vec2 {
	if o.tile != nil {
		p = p.Sub(times(o.tile.set.anchor(), o.size))
	}
	return p.Rotate(o.angle).Add(o.position)
}

// outline returns the object's shape in its own frame. A point or a text has none.
func (o *object) outline() shape {
	switch {
	case o.Polygon != nil:
		return shape{*o.Polygon, true}
	case o.Polyline != nil:
		return shape{*o.Polyline, false}
	case bool(o.Text) || o.size.X == 0 || o.size.Y == 0:
		return shape{}
	case bool(o.Ellipse):
		return rounded(o.size, o.size.Scale(0.5))
	case bool(o.Capsule):
		radius := geom.Mul(min(o.size.X, o.size.Y), 0.5)
		return rounded(o.size, geom.Vec2{X: radius, Y: radius})
	}
	return rectangle(o.size)
}

func (r *tiledReader) addObject(given tiledObject, layer layerState) error {
	o, err := r.resolve(".", given, r.sets)
	if err != nil {
		return err
	}
	place := func(p geom.Vec2) geom.Vec2 { return o.place(p).Add(layer.offset) }
	marks := o.name != "" || o.class != ""
	if marks {
		r.addMarker(&o, place)
	}
	said := cmp.Or(o.solidity, layer.solidity)
	switch {
	case o.tile != nil && o.tile.isSolid(o.solidity, layer.solidity):
		return r.addShapes(o.tile.fit(*o.GID, o.size), place)
	case o.tile == nil && (said == solid || said == unsaid && !marks): // a bare shape can be for nothing else
		return r.addShapes([]shape{o.outline()}, place)
	}
	return r.err
}

// addMarker marks the middle of an object's extent.
func (r *tiledReader) addMarker(o *object, place func(geom.Vec2) geom.Vec2) {
	lo, hi := geom.Vec2{}, o.size
	if points := o.outline().points; len(points) > 0 {
		lo, hi = extent(points)
	}
	m := Marker{Name: o.name, Class: o.class, Properties: maps.Clone(o.properties)}
	m.Position = r.space.point(place(lo.Lerp(hi, 0.5)), 0)
	m.Rotation = geom.AxisAngle(r.space.towardsViewer(), -o.angle)
	size := r.space.point(hi.Sub(lo), 0)
	m.Size = geom.Vec3{X: math.Abs(size.X), Y: math.Abs(size.Y), Z: math.Abs(size.Z)}
	r.marker(m)
}
