package geom

import "math"

// π/2 in three parts. The first two are short enough that their products with a
// count of quarter turns are exact, for angles up to exactAngle.
const (
	quarterHigh = 1686629713.0 / (1 << 30)
	quarterMid  = 280256794.0 / (1 << 62)
	quarterLow  = math.Pi/2 - quarterHigh - quarterMid
	exactAngle  = 1 << 22
)

// Taylor series in x², without their first term. Each is cut off where the next
// term is below the last bit over the range that it is used on.
var (
	sinSeries = []float64{
		-1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800,
		1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	cosSeries = []float64{
		-1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800,
		1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
	}
	atanSeries = []float64{
		-1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15,
		1.0 / 17, -1.0 / 19, 1.0 / 21, -1.0 / 23, 1.0 / 25, -1.0 / 27,
	}
)

// Sin returns the sine of a. See [SinCos] for its accuracy.
func Sin(a float64) float64 {
	sin, _ := SinCos(a)
	return sin
}

// Cos returns the cosine of a. See [SinCos] for its accuracy.
func Cos(a float64) float64 {
	_, cos := SinCos(a)
	return cos
}

// SinCos returns the sine and cosine of a, within 1e-15 for angles up to four
// million. Beyond that the error stays below the spacing of floats around a.
func SinCos(a float64) (sin, cos float64) {
	if math.IsNaN(a) || math.IsInf(a, 0) {
		return math.NaN(), math.NaN()
	}
	if math.Abs(a) > exactAngle {
		a = math.Mod(a, 2*math.Pi)
	}
	quarters := math.Round(Mul(a, 2/math.Pi))
	r := sub(a, Mul(quarters, quarterHigh)) - Mul(quarters, quarterMid) - Mul(quarters, quarterLow)
	r2 := Mul(r, r)
	sin = r + Mul(Mul(r, r2), polynomial(r2, sinSeries))
	cos = 1 + Mul(r2, polynomial(r2, cosSeries))
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle from the positive x axis to the point (x, y), between
// -π and π. Zeros and infinities are treated as by [math.Atan2].
func Atan2(y, x float64) float64 {
	var angle float64
	switch rise, run := math.Abs(y), math.Abs(x); {
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case rise == 0:
	case rise == run:
		angle = math.Pi / 4
	case rise < run:
		angle = atan(rise / run)
	default:
		angle = math.Pi/2 - atan(run/rise)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atan returns the arctangent of t, which is between 0 and 1.
func atan(t float64) float64 {
	const sqrt3 = 1.7320508075688772935274463415059
	var base float64
	if t > 2-sqrt3 { // Past 15°, turn back by 30° so that the series converges quickly.
		base, t = math.Pi/6, (Mul(t, sqrt3)-1)/(t+sqrt3)
	}
	t2 := Mul(t, t)
	return base + (t + Mul(Mul(t, t2), polynomial(t2, atanSeries)))
}

// Acos returns the angle between 0 and π whose cosine is x. It clamps x to ±1,
// which the dot product of two unit vectors can exceed by rounding.
func Acos(x float64) float64 { return Atan2(otherLeg(x), x) }

// Asin returns the angle between -π/2 and π/2 whose sine is x, clamped to ±1.
func Asin(x float64) float64 { return Atan2(x, otherLeg(x)) }

// otherLeg returns √(1-x²), in a form that keeps its precision near ±1.
func otherLeg(x float64) float64 { return math.Sqrt(max(0, Mul(sub(1, x), add(1, x)))) }
