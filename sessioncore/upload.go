package sessioncore

import (
	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/wire"
)

// maxUploads is the most datagrams that a tick reads from one client. The transport drops what piles up.
const maxUploads = 16

// receive reads what a client has sent since the last tick.
func (c *conn) receive() {
	for range maxUploads {
		p, ok := c.link.PollDatagram()
		if !ok {
			return
		}
		if !c.readUpload(p) {
			c.server.stats.Malformed++
		}
	}
}

func (c *conn) readUpload(p []byte) bool {
	s, layout := c.server, c.server.game.input.layout
	r := bitio.NewReader(p)
	u, width := wire.ReadUpload(&r), len(layout.Cells)
	if r.Failed() || len(p) > wire.MaxBytes {
		return false
	}
	rows, bases := s.sender.scratch(int(u.Inputs)*width), *noBase(layout)
	for i := range int(u.Inputs) {
		row := rows[i*width:][:width]
		s.sender.coder.Decode(&r, layout.Cells, row, &bases, nil)
		bases = *lastTick(row)
	}
	if r.Failed() || (r.Position()+7)/8 != len(p) {
		return false
	}

	// Inputs count whichever baseline the client holds, so they flow on during a resync.
	newest := c.echo == 0 || (u.Serial-c.echo)%(1<<wire.SerialBits) < 1<<(wire.SerialBits-1)
	if newest {
		c.echo = u.Serial
	}
	tick := wire.Unwrap(u.InputTick, wire.InputTickBits, s.now.Number-1<<(wire.InputTickBits-1))
	for i := range u.Inputs {
		c.seat.inputs.put(tick-i, s.now.Number, rows[int(i)*width:][:width], newest)
	}
	if u.Generation == c.generation%(1<<wire.GenerationBits) {
		c.acknowledge(u)
	}
	return true
}

func (c *conn) acknowledge(u wire.Upload) {
	s := c.server
	switch c.state {
	case wantsBaseline:
		return
	case paused:
		c.state = wantsBaseline
		s.stats.Resyncs++
		return
	case awaitsBaseline:
		c.state, c.heard = live, s.now.Number
	}
	o := &c.seat.outbox
	if next := wire.Unwrap(u.NextEvent, wire.EventBits, o.oldest); next-o.oldest <= uint32(o.Len()) {
		o.acknowledge(s, next)
	}
	behind := (c.sequence - u.Ack) % (1 << wire.SequenceBits)
	if behind >= uint32(len(c.ticks)) || behind >= c.sequence {
		return
	}
	c.acked |= (uint64(u.AckMask)<<1 | 1) << behind
	if ack := c.sequence - behind; ack > c.newestAck {
		sample := float64(s.now.Number - c.tickOf(ack))
		if c.rtt == 0 {
			c.rtt = sample
		}
		c.newestAck, c.heard, c.rtt = ack, s.now.Number, c.rtt+(sample-c.rtt)/8
	}
}

// applyInput gives a seat its input for this tick. One comes each tick whatever the client sends, so sending more
// moves nobody farther.
func (s *Server) applyInput(seat *seat) {
	row, onTime := seat.inputs.take(s.now.Number)
	c := seat.conn
	if c != nil && c.state == live && seat.inputs.newest != 0 {
		if s.stats.Inputs++; !onTime {
			s.stats.LateInputs++
			c.lateAt = s.now.Number
		}
	}
	if row != nil {
		limit := int32(s.limits.MaxRewind * lagUnits)
		if c != nil && c.rtt != 0 {
			limit = s.maxLag(c)
		}
		*lag(row) = min(*lag(row), limit)
	}
	s.journal.advance(&seat.control, row, s.terms.TickRate)
}

// inputRing holds a player's inputs for the coming second. Any for a later tick is dropped.
type inputRing struct {
	ticks []uint32 // which tick each slot is for
	cells []int32
	// late is the newest input that came after its tick. It stands in for a missing one, being the best guess.
	late    schema.Row
	hasLate bool
	newest  uint32 // the tick of the newest input that was used or is in late
}

func newInputRing(in *inputType, tickRate uint32) inputRing {
	slots := int(tickRate) + 4
	return inputRing{ticks: make([]uint32, slots), cells: make([]int32, slots*len(in.layout.Cells)), late: in.layout.NewRow()}
}

func (r *inputRing) slot(tick uint32) (*uint32, schema.Row) {
	i := int(tick % uint32(len(r.ticks)))
	return &r.ticks[i], r.cells[i*len(r.late):][:len(r.late)]
}

// put stores an input that arrived before tick now was simulated.
func (r *inputRing) put(tick, now uint32, row schema.Row, replace bool) {
	held, cells := r.slot(tick)
	switch ahead, reach := int64(int32(tick-now)), int64(len(r.ticks)); {
	case ahead >= 0 && ahead < reach && (replace || *held != tick):
		*held = tick
		copy(cells, row)
	case ahead < 0 && -ahead < min(reach, int64(now)) && tick > r.newest:
		r.newest, r.hasLate = tick, true
		copy(r.late, row)
	}
}

// take returns the input to apply on a tick, or nil.
func (r *inputRing) take(tick uint32) (row schema.Row, onTime bool) {
	held, cells := r.slot(tick)
	hadLate := r.hasLate
	switch r.hasLate = false; {
	case *held == tick:
		r.newest = tick
		return cells, true
	case hadLate:
		return r.late, false
	}
	return nil, false
}
