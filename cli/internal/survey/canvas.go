package survey

import (
	"image"
	"image/color"
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// canvas is a picture with a depth for each pixel, seen by a camera without perspective.
type canvas struct {
	*image.RGBA
	depths []float64 // in metres towards the camera
	turn   geom.Quat
	corner geom.Vec2 // the top left, as the camera sees it
	scale  float64   // pixels in a metre
}

// newCanvas frames some points.
func newCanvas(turn geom.Quat, points []geom.Vec3) *canvas {
	const width, height, margin = 1600, 1200, 24
	lo, hi := geom.Vec2{X: math.Inf(1), Y: math.Inf(1)}, geom.Vec2{X: math.Inf(-1), Y: math.Inf(-1)}
	for _, p := range points {
		p = turn.Rotate(p)
		lo, hi = geom.Vec2{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, geom.Vec2{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
	}
	size := hi.Sub(lo)
	scale := min((width-2*margin)/max(size.X, 1), (height-2*margin)/max(size.Y, 1))
	c := &canvas{turn: turn, scale: scale, corner: geom.Vec2{X: lo.X - margin/scale, Y: hi.Y + margin/scale}}
	c.RGBA = image.NewRGBA(image.Rect(0, 0, int(size.X*scale)+2*margin, int(size.Y*scale)+2*margin))
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			c.SetRGBA(x, y, background)
			c.depths = append(c.depths, math.Inf(-1))
		}
	}
	return c
}

// project returns a pixel's position, with a depth as Z.
func (c *canvas) project(p geom.Vec3) geom.Vec3 {
	p = c.turn.Rotate(p)
	return geom.Vec3{X: (p.X - c.corner.X) * c.scale, Y: (c.corner.Y - p.Y) * c.scale, Z: p.Z}
}

// fill calls paint for each pixel of a triangle, with the triangle's depth there and the pixel's own.
func (c *canvas) fill(corners [3]geom.Vec3, paint func(x, y int, depth float64, seen *float64)) {
	for i := range corners {
		corners[i] = c.project(corners[i])
	}
	width, height := float64(c.Rect.Dx()), float64(c.Rect.Dy())
	top := geom.Clamp(math.Ceil(min(corners[0].Y, corners[1].Y, corners[2].Y)), 0, height)
	bottom := geom.Clamp(max(corners[0].Y, corners[1].Y, corners[2].Y), 0, height)
	for y := top; y < bottom; y++ {
		left, right := geom.Vec3{X: math.Inf(1)}, geom.Vec3{X: math.Inf(-1)}
		for i, a := range corners {
			b := corners[(i+1)%3]
			if (a.Y <= y) == (b.Y <= y) {
				continue
			}
			p := a.Lerp(b, (y-a.Y)/(b.Y-a.Y))
			if p.X < left.X {
				left = p
			}
			if p.X > right.X {
				right = p
			}
		}
		for x := max(math.Ceil(left.X), 0); x < min(right.X, width); x++ {
			paint(int(x), int(y), geom.Lerp(left.Z, right.Z, (x-left.X)/(right.X-left.X)), &c.depths[int(y*width+x)])
		}
	}
}

// tintUnder colours what is seen of the ground just under a triangle.
func (c *canvas) tintUnder(corners [3]geom.Vec3, ink color.RGBA) {
	const above, below = 0.3, 0.8 // metres
	var pixels image.Rectangle
	for _, corner := range corners {
		for _, y := range []float64{above, -below} {
			p := c.project(corner.Add(geom.Vec3{Y: y}))
			pixels = pixels.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+2, int(p.Y)+2))
		}
	}
	pixels = pixels.Intersect(c.Rect)
	origin, back := corners[0], c.turn.Inverse()
	first, second := corners[1].Sub(origin), corners[2].Sub(origin)
	area := first.XZ().Cross(second.XZ())
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		for x := pixels.Min.X; x < pixels.Max.X; x++ {
			seen := geom.Vec3{X: c.corner.X + float64(x)/c.scale, Y: c.corner.Y - float64(y)/c.scale, Z: c.depths[y*c.Rect.Dx()+x]}
			p := back.Rotate(seen).Sub(origin)
			u, v := p.XZ().Cross(second.XZ())/area, first.XZ().Cross(p.XZ())/area
			if rise := p.Y - u*first.Y - v*second.Y; u >= 0 && v >= 0 && u+v < 1 && rise < above && rise > -below {
				c.SetRGBA(x, y, blend(c.RGBAAt(x, y), ink, 0.6))
			}
		}
	}
}

// outline darkens the pixels at which the depth jumps, so that a floor stands out from the one below it.
func (c *canvas) outline() {
	width := c.Rect.Dx()
	for y := 1; y < c.Rect.Dy()-1; y++ {
		for x := 1; x < width-1; x++ {
			i := y*width + x
			bend := max(c.depths[i-1]+c.depths[i+1], c.depths[i-width]+c.depths[i+width]) - 2*c.depths[i]
			if bend > 4/c.scale {
				c.SetRGBA(x, y, blend(c.RGBAAt(x, y), background, 0.6))
			}
		}
	}
}

// dot draws a spot over all else.
func (c *canvas) dot(at geom.Vec3, ink color.RGBA) {
	const radius = 6
	p := c.project(at)
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			switch r := math.Hypot(float64(x), float64(y)); {
			case r < radius-1.5:
				c.SetRGBA(int(p.X)+x, int(p.Y)+y, ink)
			case r < radius:
				c.SetRGBA(int(p.X)+x, int(p.Y)+y, background)
			}
		}
	}
}

func blend(a, b color.RGBA, t float64) color.RGBA {
	mix := func(x, y uint8) uint8 { return uint8(geom.Lerp(float64(x), float64(y), t)) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 255}
}
