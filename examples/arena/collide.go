package arena

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Both sides run this file, so each product that is added to something goes through geom. See its package doc.

// Radius is the size of a fighter. To walls a fighter is a square, which comes to rest on a value that a position
// holds exactly.
const Radius = 0.625

// slide moves a fighter along each axis in turn, as far as the walls allow.
func (l *Level) slide(p, by geom.Vec2) geom.Vec2 {
	steps := math.Ceil(by.Len() / Radius) // short enough not to pass through a wall
	for range int(steps) {
		p.X += by.X / steps
		if l.overlaps(p) {
			p.X = backOff(p.X, by.X)
		}
		p.Y += by.Y / steps
		if l.overlaps(p) {
			p.Y = backOff(p.Y, by.Y)
		}
	}
	return p
}

func (l *Level) overlaps(p geom.Vec2) bool {
	const r = Radius - 1.0/1024 // touching is not overlapping
	a, b := TileAt(p.Sub(geom.Vec2{X: r, Y: r})), TileAt(p.Add(geom.Vec2{X: r, Y: r}))
	return l.Solid(a) || l.Solid(b) || l.Solid(Tile{a.X, b.Y}) || l.Solid(Tile{b.X, a.Y})
}

// backOff returns the coordinate at which a fighter touches the wall that it has run into.
func backOff(x, direction float64) float64 {
	edge := math.Copysign(Radius, direction)
	return geom.Mul(math.Round((x+edge)/TileSize), TileSize) - edge
}

// Trace returns how far a ray goes before it meets a wall, up to limit. direction has a length of 1.
func (l *Level) Trace(from, direction geom.Vec2, limit float64) float64 {
	tile, distance := TileAt(from), 0.0
	for distance < limit && !l.Solid(tile) {
		x, stepX := crossing(from.X, direction.X, tile.X)
		y, stepY := crossing(from.Y, direction.Y, tile.Y)
		distance = min(x, y)
		if x < y {
			tile.X += stepX
		} else {
			tile.Y += stepY
		}
	}
	return min(distance, limit)
}

// crossing returns the distance at which a ray leaves a column or a row, and which way it goes on.
func crossing(from, direction float64, tile int) (distance float64, step int) {
	switch {
	case direction > 0:
		return (float64((tile+1)*TileSize) - from) / direction, 1
	case direction < 0:
		return (float64(tile*TileSize) - from) / direction, -1
	}
	return math.Inf(1), 0
}

// Clear reports whether no wall stands between two points.
func (l *Level) Clear(a, b geom.Vec2) bool {
	distance := a.Dist(b)
	return l.Trace(a, b.Sub(a).Normalize(), distance) == distance
}

// strike returns how far along a ray a target stands, if the ray passes through it.
func strike(from, direction, target geom.Vec2) (distance float64, ok bool) {
	offset := target.Sub(from)
	distance = offset.Dot(direction)
	return distance, distance > 0 && math.Abs(offset.Cross(direction)) <= Radius
}
