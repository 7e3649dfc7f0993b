package bot

import (
	"slices"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// route leads to one tile from anywhere on a level.
type route struct {
	level *arena.Level
	goal  arena.Tile
	next  []arena.Tile // for each tile, its neighbour on the way, or nowhere
	queue []arena.Tile
}

var (
	nowhere = arena.Tile{X: -1, Y: -1}
	steps   = [...]arena.Tile{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}}
)

// plan searches breadth first, outwards from the goal.
func (r *route) plan(level *arena.Level, goal arena.Tile) {
	if level == r.level && goal == r.goal || level.Solid(goal) {
		return
	}
	size := len(level.Rows) * len(level.Rows[0])
	r.level, r.goal, r.next = level, goal, slices.Grow(r.next[:0], size)[:size]
	for i := range r.next {
		r.next[i] = nowhere
	}
	*r.from(goal), r.queue = goal, append(r.queue[:0], goal)
	for i := 0; i < len(r.queue); i++ {
		at := r.queue[i]
		for _, step := range steps {
			to := arena.Tile{X: at.X + step.X, Y: at.Y + step.Y}
			cutsCorner := level.Solid(arena.Tile{X: to.X, Y: at.Y}) || level.Solid(arena.Tile{X: at.X, Y: to.Y})
			if !level.Solid(to) && !cutsCorner && *r.from(to) == nowhere {
				*r.from(to), r.queue = at, append(r.queue, to)
			}
		}
	}
}

func (r *route) from(t arena.Tile) *arena.Tile { return &r.next[t.Y*len(r.level.Rows[0])+t.X] }

// heading returns the way to go, or zero at the goal and where no way leads there.
func (r *route) heading(p geom.Vec2) geom.Vec2 {
	tile := arena.TileAt(p)
	if r.level == nil || r.level.Solid(tile) || *r.from(tile) == nowhere || p.Dist(r.goal.Centre()) < arena.Radius {
		return geom.Vec2{}
	}
	return r.from(tile).Centre().Sub(p).Normalize()
}
