package level

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// isSolid decides for a placed tile. A layer can turn its tiles off, and otherwise the nearest word counts.
func (t *tile) isSolid(object, layer solidity) bool {
	if object == unsaid && layer == notSolid {
		return false
	}
	said := cmp.Or(object, t.solidity, layer)
	return said == solid || said == unsaid && len(t.shapes) > 0
}

// blocks are the cells of a layer that are solid all over. They become one solid, with no faces between them.
type blocks struct {
	width, height int
	full          []bool
	corner        func(x, y int) geom.Vec2
}

func (b *blocks) at(x, y int) bool {
	return x >= 0 && y >= 0 && x < b.width && y < b.height && b.full[y*b.width+x]
}

// placedLayer is a tile layer, decoded.
type placedLayer struct {
	tileGrid
	layerState
}

func (r *tiledReader) corner(l placedLayer, x, y int) geom.Vec2 {
	return times(geom.Vec2{X: float64(l.x + x), Y: float64(l.y + y)}, r.cell).Add(l.offset)
}

func (r *tiledReader) addTiles(l placedLayer) error {
	b := blocks{l.width, l.height, make([]bool, len(l.gids)), func(x, y int) geom.Vec2 { return r.corner(l, x, y) }}
	for i, gid := range l.gids {
		if gid&^flipBits == 0 {
			continue
		}
		t, err := r.sets.tile(gid)
		if err != nil {
			return err
		}
		if !t.isSolid(unsaid, l.solidity) {
			continue
		}
		box := flipped(t.size, gid)
		if t.set.TileRenderSize == "grid" || box == (geom.Vec2{}) {
			box = r.cell
		}
		if box == r.cell && t.set.TileOffset == (tiledPoint{}) && (t.whole || len(t.shapes) == 0) {
			b.full[i] = true
			continue
		}
		// A tile of another size than its cell shares the cell's bottom left corner.
		origin := b.corner(i%l.width, i/l.width+1).Sub(geom.Vec2{Y: box.Y})
		if err := r.addShapes(t.fit(gid, box), origin.Add); err != nil {
			return err
		}
	}
	r.addBlockSides(&b)
	r.addBlockCaps(&b)
	return r.err
}

// eachRun calls found for each stretch of the numbers below n in which is holds.
func eachRun(n int, is func(int) bool, found func(from, to int)) {
	for i := 0; i < n; i++ {
		from := i
		for i < n && is(i) {
			i++
		}
		if i > from {
			found(from, i)
		}
	}
}

// addBlockSides adds one wall for each straight stretch of the outline.
func (r *tiledReader) addBlockSides(b *blocks) {
	for y := range b.height {
		eachRun(b.width, func(x int) bool { return b.at(x, y) && !b.at(x, y-1) },
			func(from, to int) { r.wall(b.corner(from, y), b.corner(to, y)) })
		eachRun(b.width, func(x int) bool { return b.at(x, y) && !b.at(x, y+1) },
			func(from, to int) { r.wall(b.corner(to, y+1), b.corner(from, y+1)) })
	}
	for x := range b.width {
		eachRun(b.height, func(y int) bool { return b.at(x, y) && !b.at(x-1, y) },
			func(from, to int) { r.wall(b.corner(x, to), b.corner(x, from)) })
		eachRun(b.height, func(y int) bool { return b.at(x, y) && !b.at(x+1, y) },
			func(from, to int) { r.wall(b.corner(x+1, from), b.corner(x+1, to)) })
	}
}

// addBlockCaps covers the blocks with rectangles, and uses them up.
func (r *tiledReader) addBlockCaps(b *blocks) {
	for top := 0; top < b.height && r.err == nil; top++ {
		eachRun(b.width, func(x int) bool { return b.at(x, top) }, func(from, to int) {
			row := func(y int) []bool { return b.full[y*b.width:][from:to] }
			bottom := top
			for bottom < b.height && !slices.Contains(row(bottom), false) {
				clear(row(bottom))
				bottom++
			}
			r.caps([]geom.Vec2{b.corner(from, top), b.corner(to, top), b.corner(to, bottom), b.corner(from, bottom)})
		})
	}
}
