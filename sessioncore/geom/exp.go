package geom

import "math"

// ln 2 in two parts. The product of the first with any exponent is exact.
const (
	ln2High = 2977044472.0 / (1 << 32)
	ln2Low  = math.Ln2 - ln2High
)

var (
	// The Taylor series of (eˣ-1)/x, for |x| up to ½ ln 2.
	expSeries = []float64{
		1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
		1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
	}
	// The Taylor series of (atanh(x)-x)/x³ in x², for |x| up to 0.172.
	atanhSeries = []float64{
		1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21,
	}
)

// Exp returns e to the power x, with a relative error under 1e-15.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	doublings := math.Round(Mul(x, math.Log2E))
	r := sub(x, Mul(doublings, ln2High)) - Mul(doublings, ln2Low)
	return float64(math.Ldexp(1+Mul(r, polynomial(r, expSeries)), int(doublings)))
}

// Log returns the natural logarithm of x, with a relative error under 1e-15.
// It is -Inf for zero and NaN for a negative x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return math.Inf(1)
	}
	m, exponent := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, exponent = m+m, exponent-1
	}
	s := (m - 1) / (m + 1) // ln m = 2 atanh s
	s2 := Mul(s, s)
	atanh := s + Mul(Mul(s, s2), polynomial(s2, atanhSeries))
	doublings := float64(exponent)
	return Mul(doublings, ln2High) + (Mul(2, atanh) + Mul(doublings, ln2Low))
}

// Pow returns x to the power y, with a relative error under 1e-12. Whole powers
// up to 64 are multiplied out, so Pow(10, 3) is exactly 1000. Zeros, infinities
// and negative bases are treated as by [math.Pow].
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case x == 0 || x == 1 || math.IsInf(x, 0) || math.IsInf(y, 0):
		return math.Pow(x, y) // Looked up, not computed, so the same everywhere.
	case whole && 0 <= y && y <= 64:
		return wholePow(x, int(y))
	case whole && -64 <= y && y < 0:
		return wholePow(1/x, int(-y))
	case whole && x < 0 && math.Mod(y, 2) != 0:
		return -Exp(Mul(y, Log(-x)))
	case whole:
		x = math.Abs(x)
	}
	return Exp(Mul(y, Log(x)))
}

func wholePow(x float64, n int) float64 {
	power := 1.0
	for ; n > 0; n, x = n>>1, Mul(x, x) {
		if n&1 != 0 {
			power = Mul(power, x)
		}
	}
	return power
}
