package sessioncore

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/delta"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// happening is something from outside that waits for a tick. Only the embedded message is journaled.
type happening struct {
	*corev1.Happening
	link   Link                // of a connection
	answer func([]byte, error) // of a request
	reply  *corev1.Reply
}

func (s *Server) queue(kind corev1.Happening_Kind, player PlayerID) *happening {
	s.pending = append(s.pending, happening{Happening: &corev1.Happening{Kind: kind, Player: uint32(player)}})
	return &s.pending[len(s.pending)-1]
}

func (s *Server) apply(h *happening) {
	seat := s.seat(PlayerID(h.Player))
	switch {
	case h.Kind == corev1.Happening_KIND_REQUEST:
		h.reply = s.serve(h.Happening)
	case s.result != nil:
	case h.Kind == corev1.Happening_KIND_ANSWER:
		s.answered(h.Happening)
	case h.Kind == corev1.Happening_KIND_ADMIT:
		if admitted := seatFromProto(h.Seat); s.checkSeat(admitted) == nil {
			s.admit(admitted)
		}
	case seat == nil:
	case h.Kind == corev1.Happening_KIND_CONNECT:
		s.connected(seat)
	case h.Kind == corev1.Happening_KIND_DISCONNECT:
		s.disconnected(seat)
	case h.Kind == corev1.Happening_KIND_REMOVE:
		s.authority.Kick(seat.Player, h.Text)
	}
}

// conclude does what this tick's happenings call for outside the match. The callbacks may queue new ones.
func (s *Server) conclude() {
	done := s.pending
	s.pending = nil
	for _, h := range done {
		switch {
		case h.answer != nil:
			deliver(h.reply, h.answer)
		case h.link != nil:
			s.attach(PlayerID(h.Player), h.link)
		}
	}
}

// journal writes down all that enters each tick.
type journal struct {
	write  func(entry []byte)
	turn   corev1.Turn
	inputs bitio.Writer
	coder  delta.Coder
	before schema.Row
	entry  []byte
}

// lastTick is what an input is coded against: that of the tick before.
func lastTick(row schema.Row) *delta.Bases {
	return &delta.Bases{Rows: [3]schema.Row{row}, Ages: 1}
}

func (j *journal) begin() { j.inputs.Reset() }

// advance moves a seat's control on, and writes down the input that results.
func (j *journal) advance(c *control, sent schema.Row, tickRate uint32) {
	j.before = append(j.before[:0], c.row...)
	if c.advance(sent, tickRate); j.write != nil {
		j.coder.Encode(&j.inputs, c.layout.Cells, c.row, lastTick(j.before))
	}
}

func (j *journal) end(happenings []happening) {
	if j.write == nil {
		return
	}
	j.turn.Inputs, j.turn.Happenings = j.inputs.AppendTo(j.turn.Inputs[:0]), j.turn.Happenings[:0]
	for _, h := range happenings {
		j.turn.Happenings = append(j.turn.Happenings, h.Happening)
	}
	j.entry, _ = proto.MarshalOptions{}.MarshalAppend(j.entry[:0], &j.turn) // no string need be UTF-8, so it cannot fail
	j.write(j.entry)
}

// SetJournal has write called with the journal's entry for each tick from now on, before that tick is simulated.
// The entry is valid only during the call, and has the format of this build's checkpoints. A nil write stops that.
func (s *Server) SetJournal(write func(entry []byte)) { s.journal.write = write }

// Replay runs one tick from a journal's entry. A server that was restored from a checkpoint and is given the
// entries after it goes through the same states as the one that wrote them.
func (s *Server) Replay(entry []byte) error {
	var turn corev1.Turn
	if err := proto.Unmarshal(entry, &turn); err != nil {
		return fmt.Errorf("the journal's entry for tick %d is damaged: %w", s.now.Number+1, err)
	}
	j, inputs := &s.journal, bitio.NewReader(turn.Inputs)
	for _, seat := range s.seats {
		c := &seat.control
		j.before = append(j.before[:0], c.row...)
		j.coder.Decode(&inputs, c.layout.Cells, c.row, lastTick(j.before), nil)
		c.set(c.row)
	}
	if inputs.Failed() || (inputs.Position()+7)/8 != len(turn.Inputs) {
		return errors.New("the journal's entry does not fit the match's players: replay entries in order, from their checkpoint")
	}
	happenings := make([]happening, len(turn.Happenings))
	for i, h := range turn.Happenings {
		if h.Kind < corev1.Happening_KIND_ADMIT || h.Kind > corev1.Happening_KIND_ANSWER {
			return fmt.Errorf("the journal's entry for tick %d is damaged: it holds something of the unknown kind %d", s.now.Number+1, h.Kind)
		}
		happenings[i].Happening = h
	}
	return s.guard(func() {
		s.now.Number++
		s.simulate(happenings)
	})
}
