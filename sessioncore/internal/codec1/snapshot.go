package codec1

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
)

const (
	// MaxDatagramBytes is the most that a datagram holds. Every QUIC path carries that much.
	MaxDatagramBytes = 1150
	// MaxParts is the most datagrams in a snapshot.
	MaxParts = 16
	// MaxRecordBits is the most that a record may take, which leaves room for all that surrounds it.
	MaxRecordBits = 1100 * 8
	// StepBits is the most that goes with a record: its id, its bases, and ending the lane and the datagram.
	StepBits = 160
)

// The widths of the numbers that wrap.
const (
	GenerationBits = 3
	SequenceBits   = 12
	TickBits       = 12
	SerialBits     = 10
	EventBits      = 16
	InputTickBits  = 16
)

// Unwrap returns the first number from lowest on that ends in the given bits.
func Unwrap(low uint32, bits uint, lowest uint32) uint32 { return lowest + (low-lowest)&(1<<bits-1) }

// Header opens a snapshot's datagram. After reading, its numbers hold only their low bits.
type Header struct {
	Generation uint32 // of the baseline that it follows
	Sequence   uint32
	Tick       uint32
	Part       uint32
	Echo       uint32 // the serial of the newest upload received
	Late       bool   // an input was missing a moment ago
}

// Op is the kind of a [Step].
type Op uint8

// The first four are numbered as on the wire.
const (
	opBases Op = iota
	OpRemove
	OpEndOwnLane
	OpEnd
	OpRecord
)

const gapOrder = 0

// SnapshotWriter writes a snapshot's datagram.
type SnapshotWriter struct {
	bitio.Writer
	id   uint32
	ages Ages // those in force
	past Ages // the last that each slot held
}

// Begin starts a datagram.
func (w *SnapshotWriter) Begin(h Header) {
	w.Reset()
	w.id, w.ages, w.past = 0, 0, 0
	w.Low(h.Generation, GenerationBits)
	w.Low(h.Sequence, SequenceBits)
	w.Low(h.Tick, TickBits)
	w.Golomb(h.Part, 0)
	w.Low(h.Echo, SerialBits)
	w.Bool(h.Late)
}

// BeginFullRecord writes what precedes the cells of an entity's record that has no base.
func BeginFullRecord(record *bitio.Writer, class int, owned bool) {
	record.Golomb(uint32(class), 1)
	record.Bool(owned)
}

// SpawnAge follows a full record in the own lane. It only serves to find the entity's placeholder, so it is capped.
func (w *SnapshotWriter) SpawnAge(ticks uint32) { w.Golomb(min(ticks, 1000), 2) }

// Record writes an entity's record.
func (w *SnapshotWriter) Record(id uint32, ages Ages, record *bitio.Writer) {
	if ages != w.ages {
		w.bases(ages)
	}
	if gap := id - w.id; gap == 1 {
		w.Bits(1, 1)
	} else {
		w.Bits(0b10, 2)
		w.Golomb(gap-2, gapOrder)
	}
	w.Append(record)
	w.id = id
}

// HasBases reports whether these are the bases in force, and there are some.
func (w *SnapshotWriter) HasBases(ages Ages) bool { return ages == w.ages && ages != 0 }

// Follows reports whether id is the one after the last.
func (w *SnapshotWriter) Follows(id uint32) bool { return id == w.id+1 }

// NextRecord is Record for the id that follows, the bases in force, and a record of under 64 bits.
func (w *SnapshotWriter) NextRecord(record uint64, n uint) {
	w.Bits(record<<1|1, n+1)
	w.id++
}

func (w *SnapshotWriter) bases(ages Ages) {
	w.op(opBases)
	w.Bits(uint64(ages.Len()), 2)
	var newer uint32
	for i := range ages.Len() {
		age := ages.At(i)
		remembered := age == w.past.At(i)
		w.Bool(remembered)
		if !remembered {
			w.Golomb(age-newer-1, 2)
		}
		w.past, newer = w.past.With(i, age), age
	}
	w.ages = ages
}

// Remove says that an entity was destroyed, or has left the player's view.
func (w *SnapshotWriter) Remove(id uint32, destroyed bool) {
	w.op(OpRemove)
	w.Golomb(id-w.id-1, gapOrder)
	w.Bool(destroyed)
	w.id = id
}

// EndOwnLane says that no later record of this snapshot is in the own lane.
func (w *SnapshotWriter) EndOwnLane() {
	w.op(OpEndOwnLane)
	w.id = 0
}

// End closes the datagram. The last one of a snapshot says whether the snapshot left anything out.
func (w *SnapshotWriter) End(last, whole bool) {
	w.op(OpEnd)
	w.Bool(last)
	w.Bool(whole)
}

func (w *SnapshotWriter) op(op Op) { w.Bits(uint64(op)<<2, 4) }

// Step is what comes next in a datagram.
type Step struct {
	Op          Op
	ID          uint32
	Ages        Ages // of a record
	Destroyed   bool // of a removal
	Last, Whole bool // of the end
}

// SnapshotReader reads what a [SnapshotWriter] wrote.
type SnapshotReader struct {
	bitio.Reader
	id         uint32
	ages, past Ages
}

// Begin starts on a datagram.
func (r *SnapshotReader) Begin(p []byte) Header {
	*r = SnapshotReader{Reader: bitio.NewReader(p)}
	return Header{
		Generation: r.Bits(GenerationBits),
		Sequence:   r.Bits(SequenceBits),
		Tick:       r.Bits(TickBits),
		Part:       r.Golomb(0),
		Echo:       r.Bits(SerialBits),
		Late:       r.Bool(),
	}
}

// Next reads a step. After a failure it is the end.
func (r *SnapshotReader) Next() Step {
	for !r.Failed() {
		if r.Bool() {
			return Step{Op: OpRecord, ID: r.advance(1), Ages: r.ages}
		}
		if r.Bool() {
			return Step{Op: OpRecord, ID: r.advance(uint64(r.Golomb(gapOrder)) + 2), Ages: r.ages}
		}
		switch op := Op(r.Bits(2)); op {
		case opBases:
			r.bases()
		case OpRemove:
			return Step{Op: op, ID: r.advance(uint64(r.Golomb(gapOrder)) + 1), Destroyed: r.Bool()}
		case OpEndOwnLane:
			r.id = 0
			return Step{Op: op}
		default:
			return Step{Op: op, Last: r.Bool(), Whole: r.Bool()}
		}
	}
	return Step{Op: OpEnd}
}

// BeginFullRecord reads what precedes the cells of an entity's record that has no base.
func (r *SnapshotReader) BeginFullRecord() (class uint32, owned bool) { return r.Golomb(1), r.Bool() }

// SpawnAge reads what follows a full record in the own lane.
func (r *SnapshotReader) SpawnAge() uint32 { return r.Golomb(2) }

func (r *SnapshotReader) advance(gap uint64) uint32 {
	if uint64(r.id)+gap >= 1<<31 {
		r.Fail()
	}
	r.id += uint32(gap)
	return r.id
}

func (r *SnapshotReader) bases() {
	r.ages = 0
	var newer uint32
	for i := range int(r.Bits(2)) {
		if !r.Bool() {
			r.past = r.past.With(i, newer+1+r.Golomb(2))
		}
		age := r.past.At(i)
		if age <= newer {
			r.Fail()
		}
		r.ages, newer = r.ages.With(i, age), age
	}
}
