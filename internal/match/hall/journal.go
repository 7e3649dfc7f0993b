package hall

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/tickhall/tickhall/internal/base/limit"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// maxTailBytes bounds the journal that waits for one reader.
const maxTailBytes = limit.CheckpointBytes / 4

var errTailFull = errors.New("the match's journal grows faster than it is sent")

// journal collects what the present turn adds for the tails.
type journal struct {
	tails   []*Tail
	turns   [][]byte
	entries map[string]*tickhallv1.Checkpoint_Entry
}

func (j *journal) noteEntry(id string, entry *tickhallv1.Checkpoint_Entry) {
	if len(j.tails) == 0 {
		return
	}
	if j.entries == nil {
		j.entries = map[string]*tickhallv1.Checkpoint_Entry{}
	}
	j.entries[id] = entry
}

// writeJournal shares the engine's one journal between the recording and the tails.
func (m *Match) writeJournal(turn []byte) {
	if m.recording != nil {
		m.recording.Write(turn)
	}
	if len(m.journal.tails) > 0 {
		m.journal.turns = append(m.journal.turns, bytes.Clone(turn))
	}
}

// publishJournal passes on the ticks that have run to their end. So a tick that brings the process down is in no copy.
func (m *Match) publishJournal() {
	j := &m.journal
	j.tails = slices.DeleteFunc(j.tails, func(t *Tail) bool { return t.ctx.Err() != nil })
	for _, t := range j.tails {
		t.add(m, j)
	}
	j.turns, j.entries = j.turns[:0], nil
}

// Tail is a match's journal from a checkpoint on, for one reader on any goroutine.
type Tail struct {
	ctx context.Context

	mu    sync.Mutex
	head  *tickhallv1.Checkpoint
	turns [][]byte
	bytes int
}

// Follow returns a checkpoint, and the journal after it until ctx ends.
func (m *Match) Follow(ctx context.Context) (*tickhallv1.Checkpoint, *Tail, error) {
	t := &Tail{ctx: ctx}
	checkpoint, err := m.checkpoint(ctx, func() error {
		t.head = m.head()
		m.journal.tails = append(m.journal.tails, t)
		m.server.SetJournal(m.writeJournal)
		return nil
	})
	return checkpoint, t, err
}

func (t *Tail) add(m *Match, j *journal) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bytes > maxTailBytes {
		return
	}
	t.head.Tick, t.head.LastPlayer, t.head.Connected = m.server.Tick(), uint32(m.lastPlayer), uint32(len(m.links))
	t.head.Entries = merged(t.head.Entries, j.entries)
	for _, turn := range j.turns {
		t.turns, t.bytes = append(t.turns, turn), t.bytes+len(turn)
	}
}

// Take returns the journal's entries since the last call, which may be none, for [Copy.Append]. head has the last
// one's tick, and what else has changed.
func (t *Tail) Take() (head *tickhallv1.Checkpoint, turns [][]byte, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.bytes > maxTailBytes {
		return nil, nil, errTailFull
	}
	head, turns = t.head, t.turns
	t.head = &tickhallv1.Checkpoint{
		MatchId: head.MatchId, Epoch: head.Epoch, Tick: head.Tick, LastPlayer: head.LastPlayer, Connected: head.Connected,
	}
	t.turns, t.bytes = nil, 0
	return head, turns, nil
}

func merged(into, from map[string]*tickhallv1.Checkpoint_Entry) map[string]*tickhallv1.Checkpoint_Entry {
	if into == nil {
		return maps.Clone(from)
	}
	maps.Copy(into, from)
	return into
}
