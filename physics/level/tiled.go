package level

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The thickness that a map gets, in metres.
const (
	sideDepth  = 1 // to each side of the plane that it is played in
	wallHeight = 3 // in a map that is seen from above
)

// solidity is what an object, a tile or a layer says about collision.
type solidity int

const (
	unsaid solidity = iota
	solid
	notSolid
)

func solidityOf(properties map[string]string, names ...string) solidity {
	isSolid, said := saysSolid(properties)
	switch {
	case said && !isSolid:
		return notSolid
	case said || slices.ContainsFunc(names, meansSolid):
		return solid
	}
	return unsaid
}

// layerState is what a layer passes to all that is in it.
type layerState struct {
	offset   geom.Vec2
	solidity solidity
}

type tiledReader struct {
	*builder
	dir        *folder
	space      mapSpace
	cell       geom.Vec2
	sets       tilesets
	external   map[string]*tileset
	templates  map[string]template
	tileLayers []placedLayer
	cells      float64
	placed     int
}

func readTiled(b *builder, dir *folder, data []byte) error {
	var m tiledMap
	if err := decodeTiled(data, "map", &m); err != nil {
		return err
	}
	space, err := m.space()
	if err != nil {
		return err
	}
	b.level.SideView = !space.fromAbove
	r := tiledReader{
		builder: b, dir: dir, space: space, cell: geom.Vec2{X: m.TileWidth, Y: m.TileHeight},
		external: map[string]*tileset{}, templates: map[string]template{},
	}
	r.sets, err = r.loadTilesets(".", m.Tilesets)
	if err != nil {
		return err
	}
	if err := r.addLayers(m.Layers, layerState{}, 1); err != nil {
		return err
	}
	if space.fromAbove {
		r.addFloor(&m)
	}
	if len(b.level.Triangles) > 0 {
		return nil
	}
	// A map that calls nothing solid is taken as it is drawn.
	for _, l := range r.tileLayers {
		l.solidity = cmp.Or(l.solidity, solid)
		if err := r.addTiles(l); err != nil {
			return err
		}
	}
	return nil
}

func (m *tiledMap) space() (mapSpace, error) {
	s := mapSpace{pixelsPerMetre: m.TileWidth, back: -sideDepth, front: sideDepth}
	switch {
	case m.Orientation == "":
		return s, errors.New("it is not a Tiled map, as it has no orientation")
	case m.Orientation != "orthogonal":
		return s, fmt.Errorf("its orientation is %.20q, and only orthogonal maps are supported", m.Orientation)
	case !(m.TileWidth > 0 && m.TileHeight > 0):
		return s, fmt.Errorf("its tiles are %v by %v pixels, and need a size", m.TileWidth, m.TileHeight)
	}
	if text := cmp.Or(m.Properties["pixelsPerMetre"], m.Properties["pixelsPerMeter"]); text != "" {
		pixels, err := strconv.ParseFloat(text, 64)
		if err != nil || !(pixels > 0 && pixels < 1e9) {
			return s, fmt.Errorf("its property pixelsPerMetre is %.20q, and must be a number above 0", text)
		}
		s.pixelsPerMetre = pixels
	}
	switch view := m.Properties["view"]; view {
	case "top":
		s.fromAbove, s.back, s.front = true, 0, wallHeight
	case "side", "":
	default:
		return s, fmt.Errorf(`its property view is %.20q, and must be "side" or "top"`, view)
	}
	return s, nil
}

// spend counts work that the size of the files does not bound, since one tile or template can be placed many times.
func (r *tiledReader) spend(items int) error {
	r.placed += items
	if r.placed > maxPlaced {
		return fmt.Errorf("the map places more than %d objects, corners and properties; split it", maxPlaced)
	}
	return nil
}

func (r *tiledReader) addLayers(layers []tiledLayer, parent layerState, depth int) error {
	if depth > maxDepth && len(layers) > 0 {
		return fmt.Errorf("its groups of layers are nested more than %d deep", maxDepth)
	}
	for i := range layers {
		l := &layers[i]
		if !l.isLayer() {
			continue
		}
		state := layerState{
			offset:   parent.offset.Add(geom.Vec2{X: l.OffsetX, Y: l.OffsetY}),
			solidity: cmp.Or(solidityOf(l.Properties, l.Name, l.Class), parent.solidity),
		}
		if err := r.addLayer(l, state); err != nil {
			return fmt.Errorf("layer %.60q: %w", l.Name, err)
		}
		if err := r.addLayers(l.Layers, state, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (r *tiledReader) addLayer(l *tiledLayer, state layerState) error {
	for _, o := range l.Objects {
		if err := r.addObject(o, state); err != nil {
			return fmt.Errorf("object %d: %w", o.ID, err)
		}
	}
	grid, err := r.grid(l)
	if err != nil || len(grid.gids) == 0 {
		return err
	}
	placed := placedLayer{grid, state}
	r.tileLayers = append(r.tileLayers, placed)
	return r.addTiles(placed)
}

// addFloor lays one rectangle under all tile layers, or under the map's own size if it has none.
func (r *tiledReader) addFloor(m *tiledMap) {
	var corners []geom.Vec2
	for _, l := range r.tileLayers {
		corners = append(corners, r.corner(l, 0, 0), r.corner(l, l.width, l.height))
	}
	if corners == nil {
		corners = []geom.Vec2{{}, times(geom.Vec2{X: float64(m.Width), Y: float64(m.Height)}, r.cell)}
	}
	lo, hi := extent(corners)
	r.face([]geom.Vec2{lo, {X: lo.X, Y: hi.Y}, hi, {X: hi.X, Y: lo.Y}}, 0)
}
