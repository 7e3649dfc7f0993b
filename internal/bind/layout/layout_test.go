package layout

import (
	"encoding/binary"
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestAnInputSurvivesTheRoundTrip(t *testing.T) {
	shape := Of(awkward.Game).Input
	sent, p := awkward.Input{Int: -3, Aim: 0.5, Names: [2]string{"abc", "é"}, On: true}, make([]byte, shape.Size)
	*(*int16)(reflect.ValueOf(&sent).Elem().FieldByName("hidden").Addr().UnsafePointer()) = -300
	shape.Write(p, unsafe.Pointer(&sent))
	var got awkward.Input
	shape.Read(p, unsafe.Pointer(&got))
	if got != sent {
		t.Errorf("got %+v; want %+v", got, sent)
	}
	shape.Read([]byte(strings.Repeat("x", shape.Size)), unsafe.Pointer(&got))
	if got.Names != [2]string{"xxx", "xxx"} {
		t.Errorf("text without a NUL was read as %q", got.Names)
	}
}

func TestAnEntityLiesWhereCExpectsIt(t *testing.T) {
	game := Of(awkward.Game)
	class := game.Classes[0]
	state := awkward.State{Rotation: geom.Quat{W: 1}}
	reflect.ValueOf(&state.Items).Elem().Grow(1)
	state.Items = state.Items[:1]
	state.Items[0].Label, state.Items[0].Count = "aé", 7
	records := make([][]byte, 1)
	game.AppendEntity(records, untyped.Shown{
		ID: 9, Class: class.Name, Global: reflect.ValueOf(&state).Elem(), Internal: reflect.ValueOf(&struct{ Ammo uint8 }{5}).Elem(),
	})
	p := records[0]
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(p[at:]) }
	// The id; rotation.w; items.count; a label that is cut between characters; its count; another player's ammo.
	got := [...]uint64{word(8), word(56), word(64), word(72), word(80), word(class.Size - 8)}
	if want := [...]uint64{9, math.Float64bits(1), 1, 'a', 7, 0}; got != want {
		t.Errorf("got %v; want %v", got, want)
	}
}

func TestLimitOfTextForC(t *testing.T) {
	const size = 256 // TH_MAX_REASON
	most := strings.Repeat("x", size-3) + "é"
	for text, want := range map[string]string{most: most, most + "x": most, "x" + most: strings.Repeat("x", size-2)} {
		buffer := []byte(strings.Repeat("?", size))
		PutText(buffer, text)
		if got, _, ended := strings.Cut(string(buffer), "\x00"); got != want || !ended {
			t.Errorf("%d bytes became %q", len(text), buffer)
		}
	}
}
