// Package geom is vector maths and trigonometry that gives the same bits on
// every CPU, so that a client's prediction equals the server's result.
//
// Plain Go does not promise that. On arm64, and on amd64 with GOAMD64=v3, the
// compiler fuses x*y+z into one instruction that rounds once instead of twice,
// even across statements and inlined calls. And math.Sin, Cos, Atan2, Exp, Log,
// Pow and Hypot differ in their last bit from one CPU to another. In game code:
//
//   - write a product that you add to something as [Mul](x, y) or float64(x*y);
//   - take transcendental functions from this package;
//   - use +, -, /, min, max and math.Sqrt, Abs, Floor, Round and Mod freely.
//
// Angles are in radians. Space is right-handed, with Y up and Z forward.
package geom

import "math"

// Mul returns a*b, rounded so that it cannot be fused with a later addition.
func Mul(a, b float64) float64 { return float64(a * b) }

// add and sub round their operands, which may be a caller's bare products.
func add(a, b float64) float64 { return float64(a) + float64(b) }
func sub(a, b float64) float64 { return float64(a) - float64(b) }

// Lerp returns the point a fraction t of the way from a to b: exactly a at 0 and
// exactly b at 1. Outside that range it extrapolates.
func Lerp(a, b, t float64) float64 {
	if t == 1 {
		return float64(b)
	}
	return add(a, Mul(sub(b, a), t))
}

// Clamp limits x to the range from lo to hi. NaN becomes lo.
func Clamp(x, lo, hi float64) float64 {
	switch {
	case x > hi:
		x = hi
	case !(x >= lo):
		x = lo
	}
	return float64(x)
}

// WrapAngle returns the angle between -π and π that points the same way as a.
// WrapAngle(b-a) is the shortest turn from a to b.
func WrapAngle(a float64) float64 {
	a = math.Mod(a, 2*math.Pi)
	switch {
	case a > math.Pi:
		return a - 2*math.Pi
	case a < -math.Pi:
		return a + 2*math.Pi
	}
	return a
}

// polynomial returns c[0] + c[1]·x + c[2]·x² + …, by Horner's rule.
func polynomial(x float64, c []float64) float64 {
	sum := c[len(c)-1]
	for i := len(c) - 2; i >= 0; i-- {
		sum = Mul(sum, x) + c[i]
	}
	return sum
}
