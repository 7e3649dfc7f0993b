package codec2

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
)

func allTables() []table {
	all := append([]table(nil), fates[:]...)
	for spread := 1; spread < len(distances); spread++ {
		for quarter := range distances[spread] {
			all = append(all, distances[spread][quarter][:])
		}
	}
	return all
}

func TestEverySymbolHasRoom(t *testing.T) {
	for _, table := range allTables() {
		for symbol := range len(table) - 1 {
			if table[symbol] >= table[symbol+1] || table[0] != 0 || table[len(table)-1] != total {
				t.Fatalf("symbol %d of %v cannot be coded", symbol, table)
			}
		}
	}
}

func TestABlockDecodesWhateverFollowsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tables := rapid.SliceOfN(rapid.SampledFrom(allTables()), 1, 400).Draw(t, "tables")
		var e Encoder
		e.Reset()
		symbols := make([]int, len(tables))
		for i, table := range tables {
			symbols[i] = len(table) - 2 - rapid.IntRange(0, len(table)-2).Draw(t, "symbol") // the last ones bring carries
			e.Put(table.token(symbols[i]))
		}
		var w bitio.Writer
		e.End(&w)
		after := rapid.Uint32().Draw(t, "after")
		w.Low(after, 32)

		var d Decoder
		r := bitio.NewReader(w.AppendTo(nil))
		d.Begin(&r)
		for i, table := range tables {
			if got := d.symbol(table); got != symbols[i] {
				t.Fatalf("symbol %d is %d, want %d", i, got, symbols[i])
			}
		}
		if d.End(&r); r.Bits(32) != after || !r.Done() {
			t.Fatal("the block does not end where it was written to")
		}
	})
}

func TestACarryPassesThroughFullBytes(t *testing.T) {
	e := Encoder{bytes: []byte{0x12, 0xff, 0xff}}
	if e.shift(fullWidth + 0x34<<24); string(e.bytes) != "\x13\x00\x00\x34" {
		t.Errorf("the bytes are %x", e.bytes)
	}
}
