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

func (s operatorAPI) GetStatus(ctx context.Context, _ *tickhallv1.GetStatusRequest) (*tickhallv1.GetStatusResponse, error) {
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	out := &tickhallv1.GetStatusResponse{}
	var matches []*record.Match
	s.view.Read(func(state *registry.State) {
		hosted := map[string]uint32{}
		for _, m := range state.Matches {
			if m.Phase != record.Phase_PHASE_FINISHED {
				matches = append(matches, m)
				hosted[m.Owner]++
			}
		}
		for _, p := range state.Processes {
			out.Processes = append(out.Processes, &tickhallv1.ProcessStatus{
				Name: p.Name, Address: p.Address, Region: p.Region, Node: p.Node, Game: p.Game, Version: p.Version,
				Capacity: p.Capacity, Load: uint32(state.Load[p.Id]), Matches: hosted[p.Id], Draining: p.Draining, Overloaded: p.Overloaded,
			})
		}
		for _, name := range slices.Sorted(maps.Keys(*s.queues.Load())) {
			out.Queues = append(out.Queues, queueStatus(state, name))
		}
	})
	slices.SortFunc(out.Processes, func(a, b *tickhallv1.ProcessStatus) int { return cmp.Compare(a.Name, b.Name) })
	slices.SortFunc(matches, byAge)
	for _, m := range matches[:min(len(matches), maxMatchesListed)] {
		out.Matches = append(out.Matches, &tickhallv1.MatchStatus{
			Id: m.Id, Queue: m.Queue, Process: m.OwnerName, Epoch: m.Epoch, Players: uint32(len(slices.Collect(m.Taken()))),
			Running: m.Phase == record.Phase_PHASE_RUNNING, CreateTime: timestamppb.New(time.UnixMilli(m.CreatedMs)),
		})
	}
	return out, nil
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
