package lobby

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const maxPageSize = 1000

// page returns the items whose keys come next after a token, in order, and the token for those that follow.
func page[T any](items map[string]T, token string, size int) (keys []string, next string, err error) {
	after, err := base64.RawURLEncoding.DecodeString(token)
	if err != nil {
		return nil, "", invalid("page_token %.40q is not one of the lobby's; give the next_page_token of the response before", token)
	}
	for key := range items {
		if key > string(after) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	if len(keys) > size {
		keys, next = keys[:size], base64.RawURLEncoding.EncodeToString([]byte(keys[size-1]))
	}
	return keys, next, nil
}

// ageKey sorts as byAge does.
func ageKey(m *record.Match) string { return fmt.Sprintf("%015d%s", m.CreatedMs, m.Id) }

// slownessKey sorts the match with the longest tick first.
func slownessKey(m *record.Match, stats *record.MatchPulse) string {
	return fmt.Sprintf("%010d%s", math.MaxUint32-stats.GetLongestUs(), m.Id)
}

// answersTo reports whether a search finds a match. An empty one finds all.
func answersTo(m *record.Match, search string) bool {
	return strings.HasPrefix(m.Id, search) || strings.HasPrefix(m.Room.GetId(), search) || search == m.Queue || search == m.OwnerName ||
		strings.EqualFold(search, m.Code) || strings.EqualFold(search, m.Room.GetCode())
}

func (s operatorAPI) GetStatus(ctx context.Context, r *tickhallv1.GetStatusRequest) (*tickhallv1.GetStatusResponse, error) {
	if r.PageSize > maxPageSize {
		return nil, invalid("page_size is %d; keep it to %d, and ask for more with page_token", r.PageSize, maxPageSize)
	}
	statsByProcess, err := s.registry.MatchStats(ctx)
	if err == nil {
		err = s.view.Sync(ctx)
	}
	if err != nil {
		return nil, err
	}
	statsOf := func(m *record.Match) *record.MatchPulse { return statsByProcess[m.Owner].GetMatches()[m.Id] }
	out := &tickhallv1.GetStatusResponse{}
	var matches []*record.Match
	var owners map[string]*record.Process
	s.view.Read(func(state *registry.State) {
		hosted := map[string][]*record.Match{}
		for _, m := range state.Matches {
			if m.Phase != record.Phase_PHASE_FINISHED {
				matches = append(matches, m)
				hosted[m.Owner] = append(hosted[m.Owner], m)
				out.TotalMatches++
				out.TotalPlayers += uint32(m.Players())
			}
		}
		owners = maps.Clone(state.Owners)
		for _, p := range state.Processes {
			out.Processes = append(out.Processes, processStatus(p, state.Load[p.Id], hosted[p.Id], statsByProcess[p.Id]))
		}
		for _, name := range slices.Sorted(maps.Keys(*s.queues.Load())) {
			out.Queues = append(out.Queues, queueStatus(state, name))
		}
		if r.MatchId != "" {
			var m *record.Match
			m, err = state.MatchCalled(r.MatchId)
			matches = []*record.Match{m}
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(out.Processes, func(a, b *tickhallv1.ProcessStatus) int { return cmp.Compare(a.Name, b.Name) })
	listed := map[string]*record.Match{}
	for _, m := range matches {
		switch {
		case !answersTo(m, r.Search):
		case r.SlowestFirst:
			listed[slownessKey(m, statsOf(m))] = m
		default:
			listed[ageKey(m)] = m
		}
	}
	out.FoundMatches = uint32(len(listed))
	var keys []string
	keys, out.NextPageToken, err = page(listed, r.PageToken, int(cmp.Or(r.PageSize, maxPageSize)))
	for _, key := range keys {
		m := listed[key]
		status := matchStatus(m, statsOf(m))
		status.Standby = owners[m.Standby].GetName()
		if r.MatchId != "" {
			addDetails(status, m, statsOf(m))
		}
		out.Matches = append(out.Matches, status)
	}
	return out, err
}

func processStatus(p *record.Process, load int, matches []*record.Match, pulse *record.Pulse) *tickhallv1.ProcessStatus {
	out := &tickhallv1.ProcessStatus{
		Name: p.Name, Address: p.Address, Region: p.Region, Node: p.Node, Game: p.Game, Version: p.Version,
		Capacity: p.Capacity, Load: uint32(load), Matches: uint32(len(matches)), Draining: p.Draining, Overloaded: p.Overloaded,
	}
	for _, m := range matches {
		stats := pulse.GetMatches()[m.Id]
		if stats == nil && m.Phase == record.Phase_PHASE_RUNNING {
			out.UnreportedMatches++
		}
		out.Connected += stats.GetConnected()
		out.TickLoad += float64(stats.GetBusyUs()) / 1e6
	}
	return out
}

func matchStatus(m *record.Match, stats *record.MatchPulse) *tickhallv1.MatchStatus {
	out := &tickhallv1.MatchStatus{
		Id: m.Id, Queue: m.Queue, Process: m.OwnerName, Epoch: m.Epoch, Connected: stats.GetConnected(),
		Running: m.Phase == record.Phase_PHASE_RUNNING, CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)),
		RoomId: m.Room.GetId(), Persistent: m.Persistent(), Properties: m.Properties, Players: uint32(m.Players()), OwnerChangeCount: m.OwnerChangeCount,
	}
	if stats.GetTicks() > 0 {
		out.TickTime = durationpb.New(time.Duration(stats.BusyUs) * time.Microsecond / time.Duration(stats.Ticks))
		out.LongestTickTime = durationpb.New(time.Duration(stats.LongestUs) * time.Microsecond)
	}
	return out
}

// addDetails adds what would make a list of matches too long.
func addDetails(out *tickhallv1.MatchStatus, m *record.Match, stats *record.MatchPulse) {
	for seat := range m.Taken() {
		out.Seats = append(out.Seats, seatStatus(seat, stats))
	}
	for _, move := range m.OwnerChanges {
		out.OwnerChanges = append(out.OwnerChanges, &tickhallv1.OwnerChange{
			From: move.From, To: move.To, Recovered: move.Recovered, Time: timestamppb.New(time.UnixMilli(move.MovedMs)),
		})
	}
}

func seatStatus(seat *record.Seat, stats *record.MatchPulse) *tickhallv1.SeatStatus {
	return &tickhallv1.SeatStatus{
		Player: seat.Player, Team: seat.Team, Account: seat.Account, DisplayName: seat.DisplayName, TicketId: seat.Ticket,
		Link: linkStatus(seat.Player, stats),
	}
}

// linkStatus is nil without statistics, or with those of an older process, which only counts its connections.
func linkStatus(player uint32, stats *record.MatchPulse) *tickhallv1.LinkStatus {
	if stats == nil || min(len(stats.Players), len(stats.RoundTripsMs), len(stats.LossesPerMille)) < int(stats.Connected) {
		return nil
	}
	i := slices.Index(stats.Players[:stats.Connected], player)
	if i < 0 {
		return &tickhallv1.LinkStatus{}
	}
	return &tickhallv1.LinkStatus{
		Connected: true, RoundTrip: durationpb.New(time.Duration(stats.RoundTripsMs[i]) * time.Millisecond),
		Loss: float64(stats.LossesPerMille[i]) / 1000,
	}
}

func queueStatus(state *registry.State, name string) *tickhallv1.QueueStatus {
	q := &tickhallv1.QueueStatus{
		Name: name, Writer: state.Roles[writerRole(name)].GetId(),
		Tickets: uint32(len(state.Waiting[name])), UsualWait: durationpb.New(state.UsualWait[name]),
	}
	now := time.Now().UnixMilli()
	oldest := now
	for _, t := range state.Waiting[name] {
		q.Players += uint32(len(t.Entrants))
		oldest = min(oldest, t.CreatedMs)
	}
	q.LongestWait = durationpb.New(time.Duration(now-oldest) * time.Millisecond)
	return q
}
