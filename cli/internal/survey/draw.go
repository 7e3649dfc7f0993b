package survey

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var (
	background = color.RGBA{24, 26, 32, 255}
	solidInk   = color.RGBA{225, 222, 215, 255}
	markerInk  = color.RGBA{255, 214, 0, 255}
	failureInk = color.RGBA{255, 40, 40, 255}
	// The first is for the largest island.
	islandInks = []color.RGBA{{20, 190, 90, 255}, {40, 130, 255, 255}, {170, 90, 240, 255}, {0, 200, 220, 255}, {240, 140, 40, 255}, {240, 110, 190, 255}}
)

// Draw shows the level in grey from above and aside, each island of its walkable area in a colour, its markers in
// yellow, and in red where characters of the walk failed.
func (s *Survey) Draw() image.Image {
	pitch, yaw := 1.0, -0.4
	if s.level.SideView {
		pitch, yaw = 0.4, 0
	}
	c := newCanvas(geom.AxisAngle(geom.Vec3{X: 1}, pitch).Mul(geom.FromYaw(yaw)), subject(s.level))
	// Faces that look away are drawn behind all others. So a room is seen through its ceiling, and a floor that is
	// wound backwards still shows.
	s.drawFaces(c, false)
	behind := slices.Clone(c.depths)
	for i := range c.depths {
		c.depths[i] = math.Inf(-1)
	}
	s.drawFaces(c, true)
	for i, depth := range c.depths {
		if math.IsInf(depth, -1) {
			c.depths[i] = behind[i]
		}
	}
	s.drawMesh(c)
	c.outline()
	for _, m := range s.level.Markers {
		c.dot(m.Position, markerInk)
	}
	for _, failure := range s.Failures {
		c.dot(failure.At.vec(), failureInk)
	}
	return c.RGBA
}

// subject returns the points to frame. It leaves out a few that are far from the rest, such as a vast ground's corners.
func subject(l *level.Level) []geom.Vec3 {
	points := slices.Clone(l.Vertices)
	for _, m := range l.Markers {
		points = append(points, m.Position)
	}
	var xs, zs []float64
	for _, p := range points {
		xs, zs = append(xs, p.X), append(zs, p.Z)
	}
	slices.Sort(xs)
	slices.Sort(zs)
	first, last := len(points)/100, len(points)-1-len(points)/100
	lo, hi := geom.Vec2{X: xs[first], Y: zs[first]}, geom.Vec2{X: xs[last], Y: zs[last]}
	return slices.DeleteFunc(points, func(p geom.Vec3) bool { return p.XZ().Dist(lo.Lerp(hi, 0.5)) > 2*lo.Dist(hi)+10 })
}

func (s *Survey) drawFaces(c *canvas, front bool) {
	sun := geom.Vec3{X: -0.35, Y: 0.85, Z: 0.4}.Normalize()
	for _, t := range s.level.Triangles {
		corners := [3]geom.Vec3{s.level.Vertices[t[0]], s.level.Vertices[t[1]], s.level.Vertices[t[2]]}
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
		if c.turn.Rotate(normal).Z > 0 != front {
			continue
		}
		ink := blend(background, solidInk, 0.3+0.7*math.Abs(normal.Dot(sun)))
		c.fill(corners, func(x, y int, depth float64, seen *float64) {
			if depth > *seen {
				*seen = depth
				c.SetRGBA(x, y, ink)
			}
		})
	}
}

// drawMesh tints the ground that is in sight under each polygon. The polygons themselves float a little.
func (s *Survey) drawMesh(c *canvas) {
	largest := 0
	for i, is := range s.islands {
		if is.area > s.islands[largest].area {
			largest = i
		}
	}
	for _, p := range s.polygons {
		ink := islandInks[1+p.Island%(len(islandInks)-1)]
		if p.Island == largest {
			ink = islandInks[0]
		}
		for i := 2; i < len(p.Corners); i++ {
			c.tintUnder([3]geom.Vec3{p.Corners[0], p.Corners[i-1], p.Corners[i]}, ink)
		}
	}
}
