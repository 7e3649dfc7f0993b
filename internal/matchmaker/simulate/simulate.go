// Package simulate runs the lobby's own matchmaker over a list of tickets on virtual time, so that a queue's rules
// can be tried before they are shipped. Every region has room, and every player accepts.
package simulate

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"sort"
	"time"

	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// horizon stands for the end of time. It leaves room to be doubled.
const horizon = 100 * 365 * 24 * time.Hour

// Config names the rules and the tickets.
type Config struct {
	// Queues is a queue file's YAML. QueuesFile, if set, is read instead.
	Queues     []byte
	QueuesFile string
	// Queue may be empty if there is only one, or one named "default".
	Queue string
	// TicketsFile is a CSV with a row per player.
	TicketsFile string
}

// Run simulates until no further match can form. Tickets expire only if the queue states a timeout.
func Run(cfg Config) (*Report, error) {
	q, err := cfg.queue()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(cfg.TicketsFile)
	if err != nil {
		return nil, fmt.Errorf("%w; check the path of the tickets", err)
	}
	defer file.Close()
	in, err := readTickets(file, q)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cfg.TicketsFile, err)
	}
	return run(q, in), nil
}

func (cfg Config) queue() (_ *rules.Queue, err error) {
	if cfg.QueuesFile != "" {
		cfg.Queues, err = os.ReadFile(cfg.QueuesFile)
		if err != nil {
			return nil, fmt.Errorf("%w; check --queues", err)
		}
	}
	queues, err := rules.Parse(cfg.Queues)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(cfg.QueuesFile, "queues"), err)
	}
	for _, only := range queues {
		if cfg.Queue == "" && len(queues) == 1 {
			return only, nil
		}
	}
	return queues.Find(cmp.Or(cfg.Queue, "default"))
}

type simulation struct {
	q       *rules.Queue
	room    matchmaker.Room
	waiting []*ticket // oldest first
	scratch []matchmaker.Ticket
	report  *Report
}

func run(q *rules.Queue, in *input) *Report {
	regions := map[string]int{}
	for _, region := range in.regions {
		regions[region] = math.MaxInt
	}
	s := &simulation{q: q, room: matchmaker.Room{{}: regions}, report: newReport(q, in)}
	coming := slices.Clone(in.tickets)
	slices.SortStableFunc(coming, func(a, b *ticket) int { return cmp.Compare(a.arrival, b.arrival) })

	for now := time.Duration(0); now < horizon; {
		for ; len(coming) > 0 && coming[0].arrival <= now; coming = coming[1:] {
			s.waiting = append(s.waiting, coming[0])
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(t *ticket) bool { return s.expiry(t) <= now })
		for _, m := range s.pass(now) {
			s.report.add(now, m, s.waiting)
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(t *ticket) bool { return t.matched })

		change := horizon
		if len(coming) > 0 {
			change = coming[0].arrival
		}
		if len(s.waiting) > 0 {
			change = min(change, s.expiry(s.waiting[0]))
		}
		now = s.nextMatch(now, (change + matchmaker.Interval - 1).Truncate(matchmaker.Interval))
	}
	s.report.finish(in)
	return s.report
}

func (s *simulation) expiry(t *ticket) time.Duration { return t.arrival + cmp.Or(s.q.Timeout, horizon) }

func (s *simulation) pass(now time.Duration) []matchmaker.Match {
	s.scratch = s.scratch[:0]
	for _, t := range s.waiting {
		t.Age = now - t.arrival
		s.scratch = append(s.scratch, t.Ticket)
	}
	start := time.Now()
	matches, _ := matchmaker.Pass(s.q, s.scratch, nil, s.room)
	s.report.LongestPassMs = max(s.report.LongestPassMs, time.Since(start).Seconds()*1000)
	return matches
}

// nextMatch returns the first pass after now that makes a match, or the limit if none before it does.
// While no ticket comes or goes the rules only loosen, so that pass can be found by doubling and then halving.
func (s *simulation) nextMatch(now, limit time.Duration) time.Duration {
	const step = matchmaker.Interval
	matches := func(at time.Duration) bool { return at >= limit || len(s.pass(at)) > 0 }
	if !matches(max(limit-step, now+step)) {
		return limit
	}
	span := step
	for ; !matches(now + span); span *= 2 {
		now += span
	}
	first := sort.Search(int(span/step)-1, func(i int) bool { return matches(now + time.Duration(i+1)*step) })
	return now + time.Duration(first+1)*step
}
