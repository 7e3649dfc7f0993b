package geom_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

// source draws the same numbers on every CPU.
type source struct{ *rand.PCG }

func newSource() source { return source{rand.NewPCG(1, 2)} }

func (s source) within(limit float64) float64 {
	return geom.Mul(float64(int64(s.Uint64())>>10), limit/(1<<53))
}
func (s source) vec2() geom.Vec2 { return geom.Vec2{X: s.within(100), Y: s.within(100)} }
func (s source) vec3() geom.Vec3 { return s.vec2().AtHeight(s.within(100)) }
func (s source) quat() geom.Quat { return geom.AxisAngle(s.vec3(), s.within(7)) }

func near(got, want, tolerance float64) bool {
	return got == want || math.Abs(got-want) <= tolerance || math.IsNaN(got) && math.IsNaN(want)
}

func TestScalarsAgreeWithPackageMath(t *testing.T) {
	s := newSource()
	check := func(name string, x, got, want, tolerance float64) {
		if !near(got, want, tolerance) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for i := range 50_000 {
		a, b, unit := s.within(float64(int(1)<<(i%23))), s.within(20), s.within(1)
		check("Sin", a, geom.Sin(a), math.Sin(a), 1e-15)
		check("Cos", a, geom.Cos(a), math.Cos(a), 1e-15)
		check("Sin", a*1e6, geom.Sin(a*1e6), math.Sin(a*1e6), 1e-15+math.Abs(a)*1e-10)
		check("Atan2", a, geom.Atan2(a, b), math.Atan2(a, b), 1e-15)
		check("Acos", unit, geom.Acos(unit), math.Acos(unit), 1e-13)
		check("Asin", unit, geom.Asin(unit), math.Asin(unit), 1e-13)
		check("WrapAngle", b, geom.WrapAngle(b), math.Remainder(b, 2*math.Pi), 1e-15)

		x := s.within(float64(1 + i%700))
		power := math.Exp(x)
		check("Exp", x, geom.Exp(x)/power, 1, 1e-15)
		check("Log", power, geom.Log(power)/math.Log(power), 1, 1e-15)
		check("Pow", a, geom.Pow(math.Abs(a), b)/math.Pow(math.Abs(a), b), 1, 1e-12)
		n := float64(i%161 - 80)
		check("Pow", 3+b/10, geom.Pow(-3-b/10, n)/math.Pow(-3-b/10, n), 1, 1e-12)
	}
}

var edges = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -3, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}

func TestEdgeCasesFollowPackageMath(t *testing.T) {
	check := func(call string, got, want float64) {
		if !near(got, want, 0) && !near(got/want, 1, 1e-12) {
			t.Errorf("%s = %v, want %v", call, got, want)
		}
	}
	for _, x := range edges {
		check(fmt.Sprint("Exp ", x), geom.Exp(x), math.Exp(x))
		check(fmt.Sprint("Log ", x), geom.Log(x), math.Log(x))
		check(fmt.Sprint("Acos ", x), geom.Acos(x), math.Acos(max(-1, min(1, x))))
		for _, y := range edges {
			check(fmt.Sprint("Atan2 ", y, x), geom.Atan2(y, x), math.Atan2(y, x))
			check(fmt.Sprint("Pow ", x, y), geom.Pow(x, y), math.Pow(x, y))
		}
	}
	check("Sin +Inf", geom.Sin(math.Inf(1)), math.NaN())
	check("Clamp NaN", geom.Clamp(math.NaN(), 2, 3), 2)
	check("Clamp 5", geom.Clamp(5, 2, 3), 3)
}

func TestVectorsAndRotationsObeyGeometry(t *testing.T) {
	s := newSource()
	for range 2000 {
		u, v, w, q, r := s.vec2(), s.vec3(), s.vec3(), s.quat(), s.quat()
		a, f := s.within(3), math.Abs(s.within(1))
		for law, miss := range map[string]float64{
			"Rotate turns by its angle":   geom.WrapAngle(u.Rotate(a).Angle() - u.Angle() - a),
			"FromAngle undoes Angle":      geom.FromAngle(u.Angle()).Dist(u.Normalize()),
			"Vec2.Cross is a signed area": u.Cross(u.Rotate(a)) - u.Dot(u)*math.Sin(a),
			"Vec2.ClampLen caps length":   u.ClampLen(80).Len() - min(80, u.Len()),
			"Vec3.ClampLen caps length":   v.ClampLen(80).Len() - min(80, v.Len()),
			"Lerp covers its fraction":    v.Dist(v.Lerp(w, f)) - f*v.Dist(w),
			"Cross is perpendicular":      v.Cross(w).Normalize().Dot(v),
			"Mul applies its right first": q.Mul(r).Rotate(v).Dist(q.Rotate(r.Rotate(v))),
			"Inverse undoes":              q.Inverse().Rotate(q.Rotate(v)).Dist(v),
			"Yaw undoes FromYaw":          geom.FromYaw(a).Yaw() - a,
			"FromYaw faces a heading":     geom.FromYaw(v.Yaw()).Forward().XZ().Dist(v.XZ().Normalize()),
			"Slerp leaves steadily":       q.AngleTo(q.Slerp(r, f)) - f*q.AngleTo(r),
			"Slerp arrives steadily":      r.AngleTo(q.Slerp(r, f)) - (1-f)*q.AngleTo(r),
		} {
			if !near(miss, 0, 1e-10) {
				t.Fatalf("%s: off by %v", law, miss)
			}
		}
	}
}

func TestZeroValuesAreUsable(t *testing.T) {
	var zero geom.Quat
	identity, q, v := geom.Quat{W: 1}, geom.FromYaw(1), geom.Vec3{X: 1, Y: 2, Z: 3}
	if zero.Rotate(v) != v || zero.Mul(q) != q || q.Mul(zero) != q || zero.Inverse() != identity ||
		zero.Normalize() != identity || zero.Slerp(zero, 0.5) != identity || zero.Yaw() != 0 {
		t.Error("the zero Quat is not the identity")
	}
	if (geom.Vec2{}).Normalize() != (geom.Vec2{}) || (geom.Vec3{}).Normalize() != (geom.Vec3{}) {
		t.Error("a zero vector does not normalise to zero")
	}
}

// Run this with GOAMD64=v3, with GOARCH=arm64 and with GOOS=js GOARCH=wasm too.
// A new hash means that every game's recorded matches replay differently.
func TestEveryCPUGivesTheSameBits(t *testing.T) {
	hash := fnv.New64a()
	record := func(results ...any) {
		for _, r := range results {
			if f, ok := r.(float64); ok && math.IsNaN(f) {
				r = true // CPUs disagree on the payload of a NaN.
			}
			if err := binary.Write(hash, binary.LittleEndian, r); err != nil {
				t.Fatal(err)
			}
		}
	}
	scalars := func(a, b float64) {
		record(geom.Sin(a), geom.Cos(a), geom.Atan2(a, b), geom.Acos(a), geom.Asin(a), geom.WrapAngle(a),
			geom.Exp(a), geom.Log(a), geom.Pow(a, b), geom.Pow(a, math.Round(b)), geom.Mul(a, b)+b)
	}
	for _, a := range edges {
		for _, b := range edges {
			scalars(a, b)
		}
	}
	s := newSource()
	for i := range 5000 {
		a, b, f := s.within(float64(int(1)<<(i%30))), s.within(80), s.within(1)
		scalars(a, b)
		p, u, v, w, q, r := s.vec2(), s.vec2(), s.vec3(), s.vec3(), s.quat(), s.quat()
		record(p.Add(u.Scale(f)), p.Sub(u), p.Dot(u), p.Cross(u), p.Dist(u), p.ClampLen(50).Add(u),
			p.Lerp(u, f), p.Rotate(a), p.Angle(), geom.FromAngle(a),
			v.Add(w.Scale(f)), v.Dot(w), v.Cross(w), v.Dist(w), v.ClampLen(50).Sub(w), v.Lerp(w, f), v.Yaw(),
			q.Mul(r).Normalize(), q.Inverse().Rotate(v), q.Slerp(r, f), q.AngleTo(r), q.Yaw(), geom.FromYaw(a))
		// A caller's bare products must not fuse with the additions inside.
		record(p.Add(geom.Vec2{X: a * f, Y: b * f}), geom.Lerp(u.X*f, u.Y*f, b), geom.Sin(v.X*f), geom.Acos(f*f))
	}
	if got, want := hash.Sum64(), uint64(0xf39753bf27a262f3); got != want {
		t.Errorf("hash of all results = %#x, want %#x", got, want)
	}
}
