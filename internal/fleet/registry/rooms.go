package registry

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Rooms indexes the unfinished matches that are rooms or can be watched.
type Rooms struct {
	// ByID has only rooms, by the room's id.
	ByID map[string]*record.Match
	// ByQueue has both, by queue and then by the match's id.
	ByQueue map[string]map[string]*record.Match
	// Opened counts the rooms of each opener.
	Opened map[string]int
}

func newRooms() Rooms {
	return Rooms{ByID: map[string]*record.Match{}, ByQueue: map[string]map[string]*record.Match{}, Opened: map[string]int{}}
}

func (r *Rooms) index(was, next *record.Match) {
	listed := func(m *record.Match) bool { return m != nil && (m.Room != nil || m.Gallery != nil) && m.Result == nil }
	if listed(was) {
		delete(r.ByQueue[was.Queue], was.Id)
		r.count(was.Room, -1)
		if id := was.Room.GetId(); r.ByID[id] == was {
			delete(r.ByID, id)
		}
	}
	if !listed(next) {
		return
	}
	if r.ByQueue[next.Queue] == nil {
		r.ByQueue[next.Queue] = map[string]*record.Match{}
	}
	r.ByQueue[next.Queue][next.Id] = next
	r.count(next.Room, +1)
	// After etcd has lost data a world can have two matches for a moment. The store lets only the newer save.
	if next.Room != nil && next.CreatedMs >= r.ByID[next.Room.Id].GetCreatedMs() {
		r.ByID[next.Room.Id] = next
	}
}

func (r *Rooms) count(room *record.Room, change int) {
	if opener := room.GetOpener(); opener != "" {
		r.Opened[opener] += change
		if r.Opened[opener] == 0 {
			delete(r.Opened, opener)
		}
	}
}

// NewRoom returns a room with a random code.
func NewRoom() *record.Room { return RoomOf(newCode()) }

// RoomOf returns the room with a code, as a person typed it. The id does not give the code away.
func RoomOf(code string) *record.Room {
	code = cleanCode(code)
	sum := sha256.Sum256([]byte("room " + code))
	return &record.Room{Id: fmt.Sprintf("%x", sum[:10]), Code: code}
}

// WorldCopy returns the room that is a numbered copy of a queue's persistent world. It is the same whenever it wakes. Its
// code is longer than a random one, so the two kinds never meet.
func WorldCopy(game, queue string, attributes map[string]string, number int) *record.Room {
	var name strings.Builder
	fmt.Fprintf(&name, "%q %q %d", game, queue, number)
	for _, key := range slices.Sorted(maps.Keys(attributes)) {
		fmt.Fprintf(&name, " %q %q", key, attributes[key])
	}
	sum := sha256.Sum256([]byte(name.String()))
	return RoomOf(spellCode(sum[:12]))
}

// claimWorld makes the transaction fail unless the match is the only one of its persistent world.
func (t *txn) claimWorld(s *State, m *record.Match) {
	if s.Rooms.ByID[m.Room.Id] != nil {
		t.err = ErrConflict
	}
	t.swap(worlds+m.Room.Id, s.worlds[m.Room.Id], &record.Claim{Id: m.Id})
}

// CloseEmptyRoom tells a room's owner to end it. No seat is given in it from then on, so nobody arrives too late.
func (v *View) CloseEmptyRoom(ctx context.Context, m *record.Match) error {
	next := proto.CloneOf(m)
	next.EndReason, next.Room.Emptied = "the room was empty", true
	t := v.r.begin()
	t.swapMatch(m, next)
	return v.commitGrouped(ctx, t)
}
