package sessioncore

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// maxUploads is the most datagrams that a tick reads from one client. The transport drops what piles up.
const maxUploads = 16

// receiveUploads reads what clients have sent since the last tick.
func (s *Server) receiveUploads() {
	for _, seat := range s.connected {
		s.receiveFrom(seat)
	}
	for _, f := range s.farewells {
		s.receiveFrom(f.seat)
	}
	s.hearObservers()
}

func (s *Server) receiveFrom(seat *seat) {
	for range maxUploads {
		datagram, ok := seat.link.PollDatagram()
		if !ok {
			return
		}
		s.receiveUpload(seat, datagram)
	}
}

func (s *Server) receiveUpload(seat *seat, datagram []byte) {
	upload, ok := s.uploads.Read(codec2.UploadFormat(seat.conn.Protocol()), datagram, s.game.input.layout)
	if !ok {
		s.stats.Malformed++
		return
	}
	newest := seat.conn.Acknowledge(upload)
	// Inputs count whichever baseline the client holds, so they flow on during a resync.
	tick := codec1.Unwrap(upload.InputTick, codec1.InputTickBits, s.now.Number-1<<(codec1.InputTickBits-1))
	for i := range upload.Inputs {
		seat.inputBuffer.put(tick-i, s.now.Number, s.uploads.Input(i), newest)
	}
}

// applyInputs gives each seat its input for this tick. One comes each tick whatever the client sends, so sending more
// moves nobody farther.
func (s *Server) applyInputs() {
	s.journal.beginEntry()
	for _, seat := range s.seats {
		row, onTime := seat.inputBuffer.take(s.now.Number)
		s.countInput(seat, onTime)
		if row != nil {
			*lag(row) = min(*lag(row), s.maxLag(seat))
		}
		s.journal.advanceInput(&seat.input, row, s.terms.TickRate)
	}
}

// countInput counts a tick of a player who has begun to send inputs, and lets their client know if it had none.
func (s *Server) countInput(seat *seat, onTime bool) {
	if seat.conn == nil || !seat.conn.Live() || seat.inputBuffer.newest == 0 {
		return
	}
	s.stats.Inputs++
	if !onTime {
		s.stats.LateInputs++
		seat.conn.ReportLateInput()
	}
}

// maxLag returns the most lag that a player may claim, in lagUnits. An honest client's is its round trip plus the
// margins that it keeps against jitter and loss, plus two frames: the one that was on screen, and the one whose ticks
// all get their inputs at once.
func (s *Server) maxLag(seat *seat) int32 {
	_, isHost := seat.link.(*localLink)
	if isHost || seat.conn == nil || seat.conn.RTT() == 0 {
		return int32(s.limits.MaxRewind * lagUnits)
	}
	explained := 2*seat.conn.RTT() + 2*seat.conn.FrameWait() + 4*float64(s.terms.SendInterval)
	return int32(min(explained, float64(s.limits.MaxRewind)) * lagUnits)
}

// inputBuffer holds a player's inputs for the coming second. Any for a later tick is dropped.
type inputBuffer struct {
	ticks []uint32 // which tick each slot is for
	cells []int32
	// late is the newest input that came after its tick. It stands in for a missing one, being the best guess.
	late    schema.Row
	hasLate bool
	newest  uint32 // the tick of the newest input that was used or is in late
}

func newInputBuffer(in *inputType, tickRate uint32) inputBuffer {
	slots := int(tickRate) + 4
	return inputBuffer{ticks: make([]uint32, slots), cells: make([]int32, slots*len(in.layout.Cells)), late: in.layout.NewRow()}
}

func (b *inputBuffer) slot(tick uint32) (*uint32, schema.Row) {
	i := int(tick % uint32(len(b.ticks)))
	return &b.ticks[i], b.cells[i*len(b.late):][:len(b.late)]
}

// put stores an input that arrived before tick now was simulated. It overwrites one of the same tick only if replace
// is set.
func (b *inputBuffer) put(tick, now uint32, row schema.Row, replace bool) {
	slotTick, cells := b.slot(tick)
	switch ahead, reach := int64(int32(tick-now)), int64(len(b.ticks)); {
	case ahead >= 0 && ahead < reach && (replace || *slotTick != tick):
		*slotTick = tick
		copy(cells, row)
	case ahead < 0 && -ahead < min(reach, int64(now)) && tick > b.newest:
		b.newest, b.hasLate = tick, true
		copy(b.late, row)
	}
}

// take returns the input to apply on a tick, or nil.
func (b *inputBuffer) take(tick uint32) (row schema.Row, onTime bool) {
	slotTick, cells := b.slot(tick)
	hadLate := b.hasLate
	b.hasLate = false
	switch {
	case *slotTick == tick:
		b.newest = tick
		return cells, true
	case hadLate:
		// The player saw the same moment, however late the input is applied.
		*lag(b.late) = min(*lag(b.late)+int32(tick-b.newest)*lagUnits, math.MaxUint16)
		return b.late, false
	}
	return nil, false
}
