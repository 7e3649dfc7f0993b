package bitio

import (
	"testing"

	"pgregory.net/rapid"
)

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Int32()).Draw(t, "values")
		order := rapid.UintRange(0, 31).Draw(t, "order")
		var w, part Writer
		for _, v := range values {
			part.Reset()
			part.Signed(v, order)
			part.Low(uint32(v), order+1)
			w.Bool(v > 0)
			w.Append(&part)
		}
		p := w.AppendTo(nil)
		r := NewReader(p)
		for _, v := range values {
			if positive, got, low := r.Bool(), r.Signed(order), r.Bits(order+1); positive != (v > 0) || got != v || low != uint32(v)<<(31-order)>>(31-order) {
				t.Fatalf("wrote %d, and read %v, %d, %d", v, positive, got, low)
			}
		}
		if r.Failed() || r.Position() != w.Len() || len(p) != (w.Len()+7)/8 {
			t.Fatalf("read %d of %d bits", r.Position(), w.Len())
		}
		if r.Bits(8) != 0 || !r.Failed() {
			t.Fatal("reading past the end did not fail")
		}
	})
}

func TestACodeThatNoWriterMakesFails(t *testing.T) {
	for _, p := range [][]byte{make([]byte, 16), {0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 0xff}} {
		if r := NewReader(p); r.Golomb(0) != 0 || !r.Failed() {
			t.Errorf("% x was read", p)
		}
	}
}
