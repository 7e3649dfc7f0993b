package schema

import (
	"errors"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// An angle is a float in radians. Its cell counts 2^bits steps to a turn, from −π to just under π, and wraps.

func (f *field) asAngle(options tag) error {
	if given(options.min) || given(options.max) || given(options.step) || options.position {
		return errors.New(`an angle goes all the way round, so it takes no min, max, step or position: give its precision as net:"angle,bits=12"`)
	}
	if !given(options.bits) {
		options.bits = 16
	}
	if options.bits < 6 || options.bits > 20 {
		return errors.New("an angle takes 6 to 20 bits")
	}
	half := int64(1) << (int(options.bits) - 1)
	f.kind, f.lo, f.hi, f.perUnit = kindAngle, -half, half-1, float64(half)/math.Pi
	return nil
}

// angleSteps returns the cell that is nearest to an angle. One that is not finite counts as zero.
func (f *field) angleSteps(radians float64) int32 {
	steps := math.RoundToEven(bound(geom.WrapAngle(radians), math.Pi) * f.perUnit)
	if int64(steps) > f.hi {
		return int32(f.lo)
	}
	return int32(steps)
}

// checkAngle returns an error for what is far more likely to be degrees than radians.
func (f *field) checkAngle(radians float64) error {
	if math.Abs(radians) <= 4*math.Pi {
		return nil
	}
	return fmt.Errorf("field %s: it is set to %v, and an angle is in radians: convert from degrees, or pass it through geom.WrapAngle", f.name, radians)
}

// blendAngles goes the short way round.
func blendAngles(a, b, t float64) float64 {
	return geom.WrapAngle(a + geom.Mul(geom.WrapAngle(b-a), t))
}
