package lobby

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tickhall/tickhall/internal/fleet/consolev1"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

const (
	trendInterval = 2 * time.Second
	trendSamples  = int(15 * time.Minute / trendInterval)
	// maxExplained is how many of a queue's tickets are explained for one call, as each takes a search.
	maxExplained = 100
)

// trends holds the recent waits and load, so that an operator who comes late still sees how the trouble began.
type trends struct {
	mu      sync.Mutex
	samples []trendSample
}

type trendSample struct {
	load, capacity uint32
	queues         map[string]queueSample
}

type queueSample struct{ players, longestWaitSeconds uint32 }

func (t *trends) add(sample trendSample) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.samples = append(t.samples, sample)
	t.samples = t.samples[max(len(t.samples)-trendSamples, 0):]
}

func (t *trends) read() []trendSample {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.samples)
}

func (s *Server) noteTrends(context.Context) error {
	sample := trendSample{queues: map[string]queueSample{}}
	s.view.Read(func(state *registry.State) {
		for _, p := range state.Processes {
			load := uint32(state.Load[p.Id])
			sample.load += load
			if p.Open() {
				sample.capacity += p.Capacity
			} else {
				sample.capacity += load
			}
		}
		for name, waiting := range state.Waiting {
			if len(waiting) > 0 {
				q := queueStatus(state, name)
				sample.queues[name] = queueSample{q.Players, uint32(q.LongestWait.Seconds)}
			}
		}
	})
	s.trends.add(sample)
	return nil
}

func (s consoleAPI) ExplainQueues(ctx context.Context, _ *consolev1.ExplainQueuesRequest) (*consolev1.ExplainQueuesResponse, error) {
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	out := &consolev1.ExplainQueuesResponse{Interval: durationpb.New(trendInterval)}
	for _, name := range slices.Sorted(maps.Keys(*s.queues.Load())) {
		out.Queues = append(out.Queues, s.reportQueue(name))
	}
	for _, sample := range s.trends.read() {
		out.Load = append(out.Load, sample.load)
		out.Capacity = append(out.Capacity, sample.capacity)
		for _, q := range out.Queues {
			q.Players = append(q.Players, sample.queues[q.Status.Name].players)
			q.LongestWaitSeconds = append(q.LongestWaitSeconds, sample.queues[q.Status.Name].longestWaitSeconds)
		}
	}
	return out, nil
}

// stalls say what a match that is made, and does not run yet, waits for.
var stalls = map[record.Phase]string{
	record.Phase_PHASE_PROPOSED: "matched, and waiting for everybody to accept",
	record.Phase_PHASE_UNPLACED: "matched, and waiting for a session process that has room",
	record.Phase_PHASE_OFFERED:  "matched, and waiting for the session process to start the match",
}

func (s *Server) reportQueue(name string) *consolev1.QueueReport {
	report := &consolev1.QueueReport{}
	held := map[string]int{} // players, by what holds them up
	var waiting []*record.Ticket
	s.view.Read(func(state *registry.State) {
		report.Status = queueStatus(state, name)
		for _, t := range state.Waiting[name] {
			switch {
			case report.Status.Writer == "":
				held["no lobby replica makes this queue's matches until an election ends"] += len(t.Entrants)
			case state.Absent(t.Id):
				held["gone from the queue, and not matched unless they come back"] += len(t.Entrants)
			default:
				waiting = append(waiting, t)
			}
		}
		for _, m := range state.Unsettled {
			if m.Queue == name && stalls[m.Phase] != "" {
				held[stalls[m.Phase]] += m.Players()
			}
		}
	})
	slices.SortFunc(waiting, olderTicket)
	for _, t := range waiting[:min(len(waiting), maxExplained)] {
		held[s.explain(t).Message] += len(t.Entrants)
	}
	for message, players := range held {
		report.Delays = append(report.Delays, &consolev1.QueueDelay{Message: message, Players: uint32(players)})
	}
	slices.SortFunc(report.Delays, func(a, b *consolev1.QueueDelay) int {
		return cmp.Or(cmp.Compare(b.Players, a.Players), cmp.Compare(a.Message, b.Message))
	})
	return report
}
