package schema

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// tag is a parsed `net:"…"`. Its numbers are NaN where they are not given.
type tag struct {
	min, max, step, bits, len, keylen    float64
	angle, interpolate, position, server bool
	parent, rotation                     bool
}

func emptyTag() tag {
	nan := math.NaN()
	return tag{min: nan, max: nan, step: nan, bits: nan, len: nan, keylen: nan}
}

func given(option float64) bool { return !math.IsNaN(option) }

// with returns the tag of a field inside the one that has t. A struct, array or list hands its options down.
func (t tag) with(text string) (tag, error) {
	numbers := map[string]*float64{"min": &t.min, "max": &t.max, "step": &t.step, "bits": &t.bits, "len": &t.len, "keylen": &t.keylen}
	flags := map[string]*bool{
		"angle": &t.angle, "interpolate": &t.interpolate, "server": &t.server,
		"position": &t.position, "rotation": &t.rotation, "parent": &t.parent,
	}
	for option := range strings.SplitSeq(text, ",") {
		key, value, hasValue := strings.Cut(option, "=")
		key = strings.TrimSpace(key)
		switch {
		case key == "" && !hasValue:
		case flags[key] != nil && !hasValue:
			*flags[key] = true
		case numbers[key] != nil:
			number, ok := parseNumber(value)
			if !ok {
				return t, fmt.Errorf("%q needs a number, such as %s=8 or %[2]s=1/256", option, key)
			}
			*numbers[key] = number
		default:
			return t, fmt.Errorf("unknown option %q: use min=, max=, step=, bits=, len=, keylen=, angle, interpolate, position, rotation, parent or server", option)
		}
	}
	return t, nil
}

// parseNumber reads a decimal number or a fraction.
func parseNumber(text string) (float64, bool) {
	above, below, isFraction := strings.Cut(text, "/")
	if !isFraction {
		below = "1"
	}
	a, errA := strconv.ParseFloat(strings.TrimSpace(above), 64)
	b, errB := strconv.ParseFloat(strings.TrimSpace(below), 64)
	return a / b, errA == nil && errB == nil && given(a/b) && !math.IsInf(a/b, 0)
}
