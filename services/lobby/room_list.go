package lobby

import (
	"cmp"
	"context"
	"slices"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	roomService = "tickhall.v1.RoomService"
	// maxFilters is as many attributes as a queue can have.
	maxFilters = 16
)

type roomAPI struct {
	tickhallv1grpc.UnsafeRoomServiceServer
	*Server
}

func (s roomAPI) ListRooms(_ context.Context, r *tickhallv1.ListRoomsRequest) (*tickhallv1.ListRoomsResponse, error) {
	if err := checkList(r.Game, r.PageSize, r.PageToken); err != nil {
		return nil, err
	}
	if count := len(r.Attributes) + len(r.Properties); count > maxFilters {
		return nil, invalid("the request filters on %d attributes and properties; keep it to %d", count, maxFilters)
	}
	q, err := s.queues.Load().Find(cmp.Or(r.Queue, "default"))
	if err != nil {
		return nil, refuse(codes.NotFound, "%v", err)
	}
	if q.Room == nil && q.Spectators == nil {
		return nil, refuse(codes.FailedPrecondition, `queue %s has nothing to list; choose one with "room: true" or "spectators: true"`, q.Name)
	}
	size, page := int(cmp.Or(r.PageSize, defaultRows)), &tickhallv1.RoomPage{}
	s.view.Read(func(state *registry.State) {
		// One more than a page shows whether another follows.
		var first []*record.Match
		for _, m := range state.Rooms.ByQueue[q.Name] {
			id := publicID(m)
			if id <= r.PageToken || len(first) > size && id > publicID(first[size]) || !isListed(m, r) {
				continue
			}
			at, _ := slices.BinarySearchFunc(first, id, func(m *record.Match, id string) int { return cmp.Compare(publicID(m), id) })
			first = slices.Insert(first[:min(len(first), size)], at, m)
		}
		if len(first) > size {
			first, page.NextPageToken = first[:size], publicID(first[size-1])
		}
		for _, m := range first {
			page.Rooms = append(page.Rooms, &tickhallv1.Room{
				Id: publicID(m), Queue: m.Queue, Region: state.Owners[m.Owner].GetRegion(), Players: uint32(m.Players()), Seats: uint32(m.Size()),
				Attributes: m.Attributes, Properties: m.Properties, Joinable: isJoinable(m), Spectatable: m.Gallery != nil,
			})
		}
	})
	return &tickhallv1.ListRoomsResponse{Page: page}, nil
}

func publicID(m *record.Match) string { return cmp.Or(m.Room.GetId(), m.Id) }

func isSecret(m *record.Match) bool { return m.Code != "" || m.Room.GetUnlisted() }

func isJoinable(m *record.Match) bool { return m.Room != nil && m.Backfill && m.Players() < m.Size() }

func isListed(m *record.Match, r *tickhallv1.ListRoomsRequest) bool {
	return m.Phase == record.Phase_PHASE_RUNNING && m.EndReason == "" && m.Game == r.Game && m.Version == r.Version && !isSecret(m) &&
		hasAll(m.Attributes, r.Attributes) && hasAll(m.Properties, r.Properties) && (!r.Joinable || isJoinable(m))
}

func hasAll(have, wanted map[string]string) bool {
	for key, value := range wanted {
		if have[key] != value {
			return false
		}
	}
	return true
}
