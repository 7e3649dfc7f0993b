package hall

import (
	"errors"

	"github.com/tickhall/tickhall/internal/base/limit"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Copy is a match as another process holds it: a checkpoint, and the journal since. No game code runs until it is
// resumed, so keeping one costs only its bytes. It is not safe for concurrent use.
type Copy struct {
	// head describes the last tick. Its own State is empty.
	head    *tickhallv1.Checkpoint
	state   []byte
	journal [][]byte
	bytes   int // of the journal
}

// NewCopy starts a copy from a checkpoint.
func NewCopy(checkpoint *tickhallv1.Checkpoint) *Copy {
	return &Copy{state: checkpoint.State, head: &tickhallv1.Checkpoint{
		RecoveredEpoch: checkpoint.RecoveredEpoch, Tick: checkpoint.Tick, LastPlayer: checkpoint.LastPlayer,
		Entries: merged(nil, checkpoint.Entries), Connected: checkpoint.Connected, Seating: checkpoint.Seating,
	}}
}

// Tick returns the last tick that the copy holds.
func (c *Copy) Tick() uint32 { return c.head.Tick }

// Connected returns how many players were connected then.
func (c *Copy) Connected() int { return int(c.head.Connected) }

// Put takes a further checkpoint, in place of the journal up to its tick. Checkpoints travel apart from the journal,
// so one may be ahead of it or behind it. The copy's last tick never falls.
func (c *Copy) Put(checkpoint *tickhallv1.Checkpoint) {
	if checkpoint.Tick >= c.head.Tick {
		*c = *NewCopy(checkpoint)
		return
	}
	after := int(c.head.Tick - checkpoint.Tick)
	if after > len(c.journal) {
		return // it is older than the one that is here
	}
	kept := c.journal[len(c.journal)-after:]
	c.state, c.journal, c.bytes = checkpoint.State, nil, 0
	c.extend(kept)
	forgetExpired(c.head.Entries)
}

// Append takes what [Tail.Take] returned. Ticks that the copy has already are passed over.
func (c *Copy) Append(head *tickhallv1.Checkpoint, turns [][]byte) error {
	if head.Tick <= c.head.Tick {
		return nil
	}
	fresh := int(head.Tick - c.head.Tick)
	switch {
	case fresh > len(turns):
		return errors.New("a part of the journal is missing")
	case c.bytes > limit.CheckpointBytes:
		return errors.New("the journal has grown too long since the last checkpoint")
	}
	c.extend(turns[len(turns)-fresh:])
	c.head.Tick, c.head.LastPlayer, c.head.Connected = head.Tick, head.LastPlayer, head.Connected
	c.head.Entries = merged(c.head.Entries, head.Entries)
	return nil
}

func (c *Copy) extend(turns [][]byte) {
	for _, turn := range turns {
		c.journal, c.bytes = append(c.journal, turn), c.bytes+len(turn)
	}
}
