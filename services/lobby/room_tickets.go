package lobby

import (
	"cmp"
	"context"
	"errors"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const maxFriends = 32

var errNoRoom = refuse(codes.NotFound, "there is no such room, or it has closed; choose another")

func checkRoomChoice(spec *tickhallv1.TicketSpec) error {
	switch choice := spec.Room; {
	case choice == nil:
		return nil
	case spec.Private != nil || choice.Create && choice.Id != "":
		return invalid("the ticket asks for more than one of a room's id, a new room, a code and a private match; give one")
	case !choice.Create && (choice.Unlisted || len(choice.Settings) > 0):
		return invalid("unlisted and settings are for a new room; set create, or leave them out")
	case len(choice.Friends) > maxFriends:
		return invalid("the ticket names %d friends; keep it to %d", len(choice.Friends), maxFriends)
	}
	err := checkText("room id", spec.Room.Id, maxLabelBytes)
	for _, account := range spec.Room.Friends {
		err = cmp.Or(err, checkText("a friend's account", account, maxAccountBytes))
	}
	return err
}

// findRoom turns an order that names a room, by its id or its code, into one for that room's queue and attributes.
func (s *Server) findRoom(ctx context.Context, o *order) error {
	id, code := o.spec.Room.GetId(), o.spec.GetMatchCode()
	if code != "" {
		id = registry.RoomOf(code).Id
	}
	if id == "" {
		return nil
	}
	var m *record.Match
	err := s.view.Find(ctx, func(state *registry.State) error {
		m = state.Rooms.ByID[id]
		if m == nil && state.PrivateMatch(code) == nil {
			return errNoRoom
		}
		return nil
	})
	if errors.Is(err, errNoRoom) {
		m, err = s.findSleeping(ctx, id)
	}
	switch {
	case err != nil:
		return err
	case m.GetGame() != o.spec.Game && code != "":
		return nil // it is a private match's code, or nobody's
	case m.GetGame() != o.spec.Game:
		return errNoRoom
	}
	o.spec = proto.CloneOf(o.spec)
	o.spec.Queue, o.spec.Attributes, o.spec.Private, o.spec.Room = m.Queue, m.Attributes, nil, &tickhallv1.RoomChoice{Id: id}
	o.room = &record.Room{Id: id, Code: m.Room.Code, Unlisted: m.Room.Unlisted, Settings: m.Room.Settings}
	return nil
}

// findSleeping returns as much of a match as the store has of a persistent world, or nil.
func (s *Server) findSleeping(ctx context.Context, id string) (m *record.Match, err error) {
	if !s.hasWorlds() {
		return nil, nil
	}
	err = s.readStore(ctx, func(tx *store.Tx) error {
		w, err := tx.World(id)
		if w != nil {
			room := &record.Room{Code: w.Code, Unlisted: w.Unlisted, Settings: w.Settings}
			m = &record.Match{Game: w.Game, Queue: w.Queue, Attributes: w.Attributes, Room: room}
		}
		return err
	})
	return m, err
}

// applyRoomChoice completes a ticket for a queue of rooms.
func applyRoomChoice(t *record.Ticket, q *rules.Queue) error {
	choice := t.Spec.Room
	switch {
	case q.Room == nil && choice != nil:
		return refuse(codes.FailedPrecondition, `queue %s has no rooms; choose one with "room: true"`, q.Name)
	case q.Room != nil && t.Spec.GetPrivateMatch() != nil:
		return refuse(codes.FailedPrecondition, "queue %s has rooms; create a room, and not a private match", q.Name)
	case choice == nil:
		return nil
	}
	choice.ProtoReflect().SetUnknown(nil)
	if !choice.Create {
		return nil
	}
	t.Room = registry.NewRoom()
	t.Room.Unlisted, t.Room.Settings = choice.Unlisted, choice.Settings
	return checkOwnMatch(t, q, choice.Settings)
}

// withFreeMembers returns who goes to a room with the caller. A party need not wait for each other: its leader brings
// those who are nowhere else, and any member can follow alone.
func withFreeMembers(state *registry.State, self *record.Entrant, party *record.Party) ([]*record.Entrant, *record.Party) {
	entrants := []*record.Entrant{self}
	if party == nil || party.Members[0].Player.Account != self.Player.Account {
		return entrants, nil
	}
	for _, member := range party.Members[1:] {
		if state.CheckFree(member.Player.Account) == nil {
			entrants = append(entrants, member)
		}
	}
	return entrants, party
}
