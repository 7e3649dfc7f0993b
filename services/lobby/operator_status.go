package lobby

import (
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const pageSize = 1000

// page returns the items whose keys come next after a token, in order, and the token for those that follow.
func page[T any](items map[string]T, token string) (keys []string, next string, err error) {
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
	if len(keys) > pageSize {
		keys, next = keys[:pageSize], base64.RawURLEncoding.EncodeToString([]byte(keys[pageSize-1]))
	}
	return keys, next, nil
}

// ageKey sorts as byAge does.
func ageKey(m *record.Match) string { return fmt.Sprintf("%015d%s", m.CreatedMs, m.Id) }

func (s operatorAPI) GetStatus(ctx context.Context, r *tickhallv1.GetStatusRequest) (*tickhallv1.GetStatusResponse, error) {
	statsByProcess, err := s.registry.MatchStats(ctx)
	if err == nil {
		err = s.view.Sync(ctx)
	}
	if err != nil {
		return nil, err
	}
	out := &tickhallv1.GetStatusResponse{}
	matches := map[string]*record.Match{}
	s.view.Read(func(state *registry.State) {
		hosted := map[string][]*record.MatchPulse{}
		for _, m := range state.Matches {
			if m.Phase != record.Phase_PHASE_FINISHED {
				matches[ageKey(m)] = m
				hosted[m.Owner] = append(hosted[m.Owner], statsByProcess[m.Owner].GetMatches()[m.Id])
			}
		}
		for _, p := range state.Processes {
			out.Processes = append(out.Processes, processStatus(p, state.Load[p.Id], hosted[p.Id]))
		}
		for _, name := range slices.Sorted(maps.Keys(*s.queues.Load())) {
			out.Queues = append(out.Queues, queueStatus(state, name))
		}
		if r.MatchId != "" {
			var m *record.Match
			m, err = state.LiveMatch(r.MatchId)
			matches = map[string]*record.Match{r.MatchId: m}
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(out.Processes, func(a, b *tickhallv1.ProcessStatus) int { return cmp.Compare(a.Name, b.Name) })
	var keys []string
	keys, out.NextPageToken, err = page(matches, r.PageToken)
	for _, key := range keys {
		m := matches[key]
		out.Matches = append(out.Matches, matchStatus(m, statsByProcess[m.Owner].GetMatches()[m.Id], r.MatchId != ""))
	}
	return out, err
}

// processStatus takes the statistics, which may be nil, of each of the process's matches.
func processStatus(p *record.Process, load int, matches []*record.MatchPulse) *tickhallv1.ProcessStatus {
	out := &tickhallv1.ProcessStatus{
		Name: p.Name, Address: p.Address, Region: p.Region, Node: p.Node, Game: p.Game, Version: p.Version,
		Capacity: p.Capacity, Load: uint32(load), Matches: uint32(len(matches)), Draining: p.Draining, Overloaded: p.Overloaded,
	}
	for _, stats := range matches {
		out.Connected += stats.GetConnected()
		out.TickLoad += float64(stats.GetBusyUs()) / 1e6
	}
	return out
}

func matchStatus(m *record.Match, stats *record.MatchPulse, withSeats bool) *tickhallv1.MatchStatus {
	out := &tickhallv1.MatchStatus{
		Id: m.Id, Queue: m.Queue, Process: m.OwnerName, Epoch: m.Epoch, Connected: stats.GetConnected(),
		Running: m.Phase == record.Phase_PHASE_RUNNING, CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)),
		RoomId: m.Room.GetId(), Lasting: m.Lasting(), Properties: m.Properties,
	}
	if stats.GetTicks() > 0 {
		out.TickTime = durationpb.New(time.Duration(stats.BusyUs) * time.Microsecond / time.Duration(stats.Ticks))
		out.LongestTickTime = durationpb.New(time.Duration(stats.LongestUs) * time.Microsecond)
	}
	for seat := range m.Taken() {
		out.Players++
		if withSeats {
			out.Seats = append(out.Seats, &tickhallv1.SeatStatus{
				Player: seat.Player, Team: seat.Team, Account: seat.Account, DisplayName: seat.DisplayName, TicketId: seat.Ticket,
			})
		}
	}
	return out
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
