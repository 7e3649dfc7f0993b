package binding

import (
	"github.com/tickhall/tickhall/internal/base/untyped"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Array is a caller's array of structs.
type Array struct {
	Size, Capacity uint64
	// At returns a struct's memory. It is called only below Capacity, and only if Size is right.
	At func(index int) []byte
}

func checkSize(what string, got uint64, want int) error {
	if got != uint64(want) {
		return Fail(WrongSchema, "the struct of %s has %d bytes, not %d; use the one from the game's header", what, want, got)
	}
	return nil
}

// ReadEntities copies the entities of a class, and returns how many there are.
func (c *Client) ReadEntities(kind uint32, out Array) (count int, err error) {
	if int(kind) >= len(c.abi.Classes) {
		return 0, Fail(Invalid, "the game has no class %d; use a constant from its header", kind)
	}
	class := c.abi.Classes[kind]
	if err := checkSize(class.Name, out.Size, class.Size); err != nil || c.visit == nil {
		return 0, err
	}
	for e := range untyped.StageOf(c.visit.stage).Shown() {
		if e.Class != class.Name {
			continue
		}
		if uint64(count) < out.Capacity {
			class.Write(out.At(count), e)
		}
		count++
	}
	return count, nil
}

// ReadEvents copies the frame's events, and returns how many there are.
func (c *Client) ReadEvents(out Array) (count int, err error) {
	size := c.abi.EventSize
	if err := checkSize("an event", out.Size, size); err != nil {
		return 0, err
	}
	count = len(c.events) / size
	for i := range int(min(uint64(count), out.Capacity)) {
		copy(out.At(i), c.events[i*size:][:size])
	}
	return count, nil
}

// Answer returns one of the frame's answers.
func (c *Client) Answer(index uint32) (Answer, error) {
	if int(index) >= len(c.answers) {
		return Answer{}, Fail(Invalid, "this frame has %d answers, and so none at index %d", len(c.answers), index)
	}
	return c.answers[index], nil
}

// Setting returns one of the match's settings.
func (c *Client) Setting(name string) (string, error) {
	if c.visit == nil || c.visit.stage.Self() == 0 {
		return "", Fail(WrongState, "the client has no match's settings yet; wait until th_update says TH_PLAYING")
	}
	return c.visit.stage.Setting(name), nil
}

// Result returns how the match ended, and this player's line in that, which may be nil.
func (c *Client) Result() (*tickhallv1.Result, *tickhallv1.PlayerResult, error) {
	if c.visit == nil || !c.visit.over {
		return nil, nil, Fail(WrongState, "there is no result; wait until th_update says TH_OVER")
	}
	result := c.visit.match.Result()
	for _, line := range result.Players {
		if line.Player == uint32(c.visit.match.Stats().Player) {
			return result, line, nil
		}
	}
	return result, nil, nil
}
