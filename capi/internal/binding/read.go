package binding

import (
	"encoding/binary"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Array is a caller's array of structs.
type Array struct {
	Size, Capacity uint64
	// First returns the memory of some structs. It is called only within Capacity, and only if Size is right.
	First func(count int) []byte
}

func checkSize(what string, got uint64, want int) error {
	if got != uint64(want) {
		return Fail(WrongSchema, "the struct of %s has %d bytes, not %d; use the one from the game's header", what, want, got)
	}
	return nil
}

// fill copies the records that fit, and returns how many there are.
func (a Array) fill(what string, records []byte, size int) (count int, err error) {
	if err := checkSize(what, a.Size, size); err != nil {
		return 0, err
	}
	count = len(records) / size
	copy(a.First(int(min(uint64(count), a.Capacity))), records)
	return count, nil
}

// ReadEntities copies the entities of a class, and returns how many there are.
func (c *Client) ReadEntities(kind uint32, out Array) (count int, err error) {
	classes := c.model.Records.Classes
	if int(kind) >= len(classes) {
		return 0, Fail(Invalid, "the game has no class %d; use a constant from its header", kind)
	}
	var records []byte
	if c.bridge.Stage() != nil {
		records = c.bridge.Entities[kind]
	}
	return out.fill(classes[kind].Name, records, classes[kind].Size)
}

// ReadItems copies the items of a large list or map, and returns how many there are.
func (c *Client) ReadItems(version uint32, out Array) (count int, err error) {
	content, ok := c.bridge.Contents.Find(version)
	if !ok {
		return 0, Fail(Invalid, "no list or map has the version %d; read its entity again after each th_update", version)
	}
	return out.fill("an item", content.AppendItems(nil), content.Item.Size)
}

// ReadEvents copies the frame's events, and returns how many there are.
func (c *Client) ReadEvents(out Array) (count int, err error) {
	return out.fill("an event", c.bridge.Events, c.model.Records.EventSize)
}

// ReadDespawns copies the frame's despawns, and returns how many there are.
func (c *Client) ReadDespawns(out Array) (count int, err error) {
	var records []byte
	for _, despawn := range c.bridge.Despawns {
		records = binary.LittleEndian.AppendUint64(records, despawn.Serial)
		records = binary.LittleEndian.AppendUint64(records, uint64(despawn.Reason))
	}
	return out.fill("a despawn", records, c.model.Despawn.Size)
}

// Answer returns one of the frame's answers.
func (c *Client) Answer(index uint32) (Answer, error) {
	if int(index) >= len(c.answers) {
		return Answer{}, Fail(Invalid, "this frame has %d answers, and so none at index %d", len(c.answers), index)
	}
	return c.answers[index], nil
}

// Message returns one of the frame's messages.
func (c *Client) Message(index uint32) (bridge.Message, error) {
	if int(index) >= len(c.messages) {
		return bridge.Message{}, Fail(Invalid, "this frame has %d messages, and so none at index %d", len(c.messages), index)
	}
	return c.messages[index], nil
}

// Setting returns one of the match's settings.
func (c *Client) Setting(name string) (string, error) {
	answer, err := c.call("setting", bridge.SettingOptions{Name: name})
	if err != nil {
		return "", Fail(WrongState, "the client has no match's settings yet; wait until th_update says TH_PLAYING")
	}
	return ValueAt(answer.Value, "value"), nil
}

// Result returns how the match ended, and this player's line in that, which may be nil.
func (c *Client) Result() (*tickhallv1.Result, *tickhallv1.PlayerResult, error) {
	result, _ := c.bridge.Ending()
	if result == nil {
		return nil, nil, Fail(WrongState, "there is no result; wait until th_update says TH_OVER")
	}
	for _, line := range result.Players {
		if line.Player == c.bridge.Player() {
			return result, line, nil
		}
	}
	return result, nil, nil
}
