package sessioncore

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/sessioncore/internal/bitio"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// journal writes down all that enters each tick.
type journal struct {
	write  func(entry []byte)
	turn   corev1.Turn
	inputs bitio.Writer
	coder  codec1.Coder
	before schema.Row // scratch
	entry  []byte
}

func (j *journal) beginEntry() { j.inputs.Reset() }

// advanceInput moves a seat on to its next input, and writes down the one that is applied.
func (j *journal) advanceInput(input *appliedInput, sent schema.Row, tickRate uint32) {
	j.before = append(j.before[:0], input.row...)
	input.advance(sent, tickRate)
	if j.write != nil {
		j.coder.Encode(&j.inputs, input.layout.Cells, input.row, codec1.AdjacentInput(j.before))
	}
}

func (j *journal) writeEntry(commands []command, finishesJobs bool) {
	if j.write == nil {
		return
	}
	j.turn.Inputs, j.turn.Happenings = j.inputs.AppendTo(j.turn.Inputs[:0]), j.turn.Happenings[:0]
	j.turn.FinishesJobs = finishesJobs
	for _, c := range commands {
		j.turn.Happenings = append(j.turn.Happenings, c.Happening)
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
		input := &seat.input
		j.before = append(j.before[:0], input.row...)
		j.coder.Decode(&inputs, input.layout.Cells, input.row, codec1.AdjacentInput(j.before), nil)
		input.set(input.row)
	}
	if !inputs.Done() {
		return errors.New("the journal's entry does not fit the match's players: replay entries in order, from their checkpoint")
	}
	commands := make([]command, len(turn.Happenings))
	for i, c := range turn.Happenings {
		if c.Kind < corev1.Happening_KIND_ADMIT || c.Kind > corev1.Happening_KIND_END {
			return fmt.Errorf("the journal's entry for tick %d is damaged: it holds something of the unknown kind %d", s.now.Number+1, c.Kind)
		}
		commands[i].Happening = c
	}
	return s.guard(func() {
		s.nextTick()
		s.hearObservers()
		s.simulate(commands, turn.FinishesJobs)
		if len(s.observers) > 0 {
			s.replicate()
		}
	})
}
