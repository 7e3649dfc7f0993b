package level

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The top bits of a global tile id. The fourth turns a hexagon, and is only cleared.
const (
	flipHorizontal = 1 << 31
	flipVertical   = 1 << 30
	flipDiagonal   = 1 << 29
	flipBits       = 0xF << 28
)

// tileset is a [tiledTileset] with its tiles made ready.
type tileset struct {
	tiledTileset
	tiles map[uint32]*tile
	plain *tile // for those of which the file says nothing
}

type tile struct {
	set        *tileset
	size       geom.Vec2
	class      string
	properties map[string]string
	shapes     []shape // from its top left corner
	whole      bool    // its only shape is its own rectangle
	solidity   solidity
}

// tilesets give global tile ids their meaning, in one map or template. They are in the order of their first ids.
type tilesets []numberedTileset

type numberedTileset struct {
	first uint32
	*tileset
}

func (sets tilesets) tile(gid uint32) (*tile, error) {
	gid &^= flipBits
	i := sort.Search(len(sets), func(i int) bool { return sets[i].first > gid })
	if i == 0 {
		return nil, fmt.Errorf("tile %d is in no tileset", gid)
	}
	set := sets[i-1]
	return cmp.Or(set.tiles[gid-set.first], set.plain), nil
}

// loadTilesets loads those that a file in the folder `from` lists.
func (r *tiledReader) loadTilesets(from string, listed []tiledTileset) (tilesets, error) {
	var sets tilesets
	for _, entry := range listed {
		set, err := r.loadTileset(from, entry)
		if err != nil {
			return nil, fmt.Errorf("tileset %.80q: %w", entry.Source, err)
		}
		sets = append(sets, numberedTileset{entry.FirstGID, set})
	}
	slices.SortStableFunc(sets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func (r *tiledReader) loadTileset(from string, entry tiledTileset) (*tileset, error) {
	if entry.Source == "" {
		return r.prepareTileset(from, entry)
	}
	name, err := reference(from, entry.Source)
	if err != nil {
		return nil, err
	}
	if set, ok := r.external[name]; ok {
		if set == nil {
			return nil, errors.New("it needs itself, through a template")
		}
		return set, nil
	}
	r.external[name] = nil
	var file tiledTileset
	if err := r.decodeFile(name, "tileset", &file); err != nil {
		return nil, err
	}
	set, err := r.prepareTileset(path.Dir(name), file)
	r.external[name] = set
	return set, err
}

func (r *tiledReader) decodeFile(name, kind string, into any) error {
	data, err := r.dir.follow(name)
	if err != nil {
		return err
	}
	return decodeTiled(data, kind, into)
}

func (r *tiledReader) prepareTileset(from string, file tiledTileset) (*tileset, error) {
	set := &tileset{tiledTileset: file, tiles: map[uint32]*tile{}}
	set.plain = &tile{set: set, size: geom.Vec2{X: file.TileWidth, Y: file.TileHeight}, solidity: solidityOf(file.Properties, file.Class)}
	for _, source := range file.Tiles {
		t := &tile{set: set, class: cmp.Or(source.Type, source.Class), properties: source.Properties}
		t.size.X = cmp.Or(source.Width, source.Image.Width, source.ImageWidth, file.TileWidth)
		t.size.Y = cmp.Or(source.Height, source.Image.Height, source.ImageHeight, file.TileHeight)
		t.solidity = cmp.Or(solidityOf(t.properties, t.class), set.plain.solidity)
		for _, given := range source.ObjectGroup.Objects {
			o, err := r.resolve(from, given, nil)
			if err != nil {
				return nil, fmt.Errorf("tile %d: %w", source.ID, err)
			}
			if s := o.outline(); len(s.points) > 0 && o.solidity != notSolid {
				t.shapes = append(t.shapes, s.moved(o.place))
			}
		}
		t.whole = len(t.shapes) == 1 && t.shapes[0].closed && slices.Equal(t.shapes[0].points, rectangle(t.size).points)
		set.tiles[source.ID] = t
	}
	return set, nil
}

// flipped returns a size as the flips of a global tile id leave it.
func flipped(size geom.Vec2, gid uint32) geom.Vec2 {
	if gid&flipDiagonal != 0 {
		return geom.Vec2{X: size.Y, Y: size.X}
	}
	return size
}

// fit returns the tile's shapes as they are when it is flipped and drawn into a box whose top left is the origin.
// A tile without any is solid all over.
func (t *tile) fit(gid uint32, box geom.Vec2) []shape {
	size := flipped(t.size, gid)
	if size.X <= 0 || size.Y <= 0 {
		return []shape{rectangle(box)}
	}
	scale := geom.Vec2{X: box.X / size.X, Y: box.Y / size.Y}
	if t.set.FillMode == "preserve-aspect-fit" {
		scale.X, scale.Y = min(scale.X, scale.Y), min(scale.X, scale.Y)
	}
	shapes := slices.Clone(t.shapes)
	if len(shapes) == 0 {
		shapes = []shape{rectangle(t.size)}
	}
	for i, s := range shapes {
		shapes[i] = s.moved(func(p geom.Vec2) geom.Vec2 {
			p = flipped(p, gid).Sub(size.Scale(0.5))
			if gid&flipHorizontal != 0 {
				p.X = -p.X
			}
			if gid&flipVertical != 0 {
				p.Y = -p.Y
			}
			return times(p.Add(geom.Vec2(t.set.TileOffset)), scale).Add(box.Scale(0.5))
		})
	}
	return shapes
}

// anchor returns where a tile object's position is within it, as fractions of its size from the top left.
func (s *tileset) anchor() geom.Vec2 {
	alignment := s.ObjectAlignment
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return 1
		}
		return 0.5
	}
	return geom.Vec2{X: along("left", "right"), Y: along("top", "bottom")}
}

// overlay returns the properties of base, with those of over in their place.
func overlay(base, over map[string]string) map[string]string {
	if len(over) == 0 {
		return base
	}
	all := maps.Clone(over)
	for name, value := range base {
		if _, ok := all[name]; !ok {
			all[name] = value
		}
	}
	return all
}
