package codec2

import (
	"math"
	"slices"
)

// table has the count at which each symbol starts, and then the total.
type table []uint16

func (t table) token(symbol int) Token { return Token{t[symbol], t[symbol+1] - t[symbol]} }

func (t table) find(count uint16) int {
	i, _ := slices.BinarySearch(t, count+1)
	return i - 1
}

// Fate is what a block says of a member.
type Fate uint8

// The first two have a record.
const (
	// Steady means that no still cell has changed.
	Steady Fate = iota
	Changed
	// Released leaves the chain, and is otherwise as it was.
	Released
	LeftView
	Destroyed
)

// Phase is what a member did in the last snapshot.
type Phase uint8

// A member that has just joined has no known speed, so its still cells often change.
const (
	Joined Phase = iota
	Moved
	Rested
)

var fates = [...]table{
	Joined: {0, 10240, 32256, 32384, 32512, total},
	Moved:  {0, 28672, 32224, 32256, 32448, total},
	Rested: {0, 30720, 31936, 32576, 32704, total},
}

// Token returns the code of a fate.
func (f Fate) Token(last Phase) Token { return fates[last].token(int(f)) }

// Fate reads one.
func (d *Decoder) Fate(last Phase) Fate { return Fate(d.symbol(fates[last])) }

// A moving cell's symbol is its distance from the forecast plus reach, or one of two more.
const (
	reach = 24
	// stopped means that the cell has its last value. An escape is followed by the distance in a Golomb code.
	stopped, escape = 2 * reach, 2*reach + 1
	escapeOrder     = 5

	// A spread is in eighths of a step. A larger one is halved until it fits, and each halving leaves a bit uncoded.
	spreadBits = 5
)

// distances has a table for each spread, and for each quarter of a step at which the forecast can lie.
var distances = func() (all [1 << spreadBits][4][escape + 2]uint16) {
	for spread := 1; spread < len(all); spread++ {
		for quarter := range all[spread] {
			fillDistances(all[spread][quarter][:], spread, quarter)
		}
	}
	return all
}()

// fillDistances follows Student's t with two degrees of freedom. Its heavy tails suit motion that is mostly smooth and
// sometimes sudden, and its integral needs no more than a square root.
func fillDistances(t table, spread, quarter int) {
	const shared, stoppedCount = 32000, 640
	below := func(symbol int) int {
		x := int64(8*(symbol-reach) - 2*quarter)
		root := int64(math.Sqrt(float64((int64(spread*spread) + x*x) << 20)))
		return int(shared*(root+1024*x)/(2*root)) + 2*symbol
	}
	for symbol := range stopped + 1 {
		t[symbol] = uint16(below(symbol) - below(0))
	}
	t[escape], t[escape+1] = t[stopped]+stoppedCount, total
}
