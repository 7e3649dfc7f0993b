package lobby

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/registry"
	"github.com/tickhall/tickhall/internal/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const maxMatchesListed = 1000

func (s operatorAPI) GetStatus(ctx context.Context, r *tickhallv1.GetStatusRequest) (*tickhallv1.GetStatusResponse, error) {
	pulses, err := s.registry.Pulses(ctx)
	if err == nil {
		err = s.view.Sync(ctx)
	}
	if err != nil {
		return nil, err
	}
	out := &tickhallv1.GetStatusResponse{}
	var matches []*record.Match
	s.view.Read(func(state *registry.State) {
		hosted := map[string][]*record.MatchPulse{}
		for _, m := range state.Matches {
			if m.Phase != record.Phase_PHASE_FINISHED {
				matches = append(matches, m)
				hosted[m.Owner] = append(hosted[m.Owner], pulses[m.Owner].GetMatches()[m.Id])
			}
		}
		for _, p := range state.Processes {
			out.Processes = append(out.Processes, processStatus(p, state.Load[p.Id], hosted[p.Id]))
		}
		for _, name := range slices.Sorted(maps.Keys(*s.queues.Load())) {
			out.Queues = append(out.Queues, queueStatus(state, name))
		}
		if r.MatchId != "" {
			matches = make([]*record.Match, 1)
			matches[0], err = state.LiveMatch(r.MatchId)
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(out.Processes, func(a, b *tickhallv1.ProcessStatus) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(matches, byAge)
	for _, m := range matches[:min(len(matches), maxMatchesListed)] {
		out.Matches = append(out.Matches, matchStatus(m, pulses[m.Owner].GetMatches()[m.Id], r.MatchId != ""))
	}
	return out, nil
}

// processStatus takes a pulse, which may be nil, for each of the process's matches.
func processStatus(p *record.Process, load int, matches []*record.MatchPulse) *tickhallv1.ProcessStatus {
	out := &tickhallv1.ProcessStatus{
		Name: p.Name, Address: p.Address, Region: p.Region, Node: p.Node, Game: p.Game, Version: p.Version,
		Capacity: p.Capacity, Load: uint32(load), Matches: uint32(len(matches)), Draining: p.Draining, Overloaded: p.Overloaded,
	}
	for _, pulse := range matches {
		out.Players += pulse.GetConnected()
		out.TickLoad += float64(pulse.GetBusyUs()) / 1e6
	}
	return out
}

func matchStatus(m *record.Match, pulse *record.MatchPulse, withSeats bool) *tickhallv1.MatchStatus {
	out := &tickhallv1.MatchStatus{
		Id: m.Id, Queue: m.Queue, Process: m.OwnerName, Epoch: m.Epoch, Connected: pulse.GetConnected(),
		Running: m.Phase == record.Phase_PHASE_RUNNING, CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)),
	}
	if pulse.GetTicks() > 0 {
		out.TickTime = durationpb.New(time.Duration(pulse.BusyUs) * time.Microsecond / time.Duration(pulse.Ticks))
		out.LongestTickTime = durationpb.New(time.Duration(pulse.LongestUs) * time.Microsecond)
	}
	for seat := range m.Taken() {
		if out.Players++; withSeats {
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
