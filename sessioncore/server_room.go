package sessioncore

import (
	"fmt"
	"maps"
	"unicode/utf8"
)

const (
	maxProperties                         = 8
	maxPropertyKeyBytes, maxPropertyBytes = 32, 128
)

// RoomID is empty unless the match is a room. A [Destination] with it leads back here.
func (a *Authority) RoomID() string { return a.server.roomID }

// SetProperty publishes a fact about the match in the lobby's list of rooms, within about a second. An empty value
// removes it. It fails past 8 properties, a key of 32 bytes or a value of 128.
func (a *Authority) SetProperty(key, value string) error {
	s := a.server
	_, known := s.properties[key]
	switch {
	case s.properties[key] == value:
		return nil
	case key == "" || len(key) > maxPropertyKeyBytes || len(value) > maxPropertyBytes || !utf8.ValidString(key) || !utf8.ValidString(value):
		return fmt.Errorf("property %.40q: give UTF-8, with a key of 1 to %d bytes and a value of up to %d", key, maxPropertyKeyBytes, maxPropertyBytes)
	case !known && len(s.properties) == maxProperties:
		return fmt.Errorf("property %q: a match has at most %d: remove one", key, maxProperties)
	}
	// The map is replaced and never altered, since a checkpoint may be reading it.
	next := map[string]string{}
	maps.Copy(next, s.properties)
	next[key] = value
	if value == "" {
		delete(next, key)
	}
	s.properties = next
	return nil
}
