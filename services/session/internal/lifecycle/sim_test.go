// The simulation has one goroutine, and so nothing for the race detector to find.

//go:build !race

package lifecycle_test

// The simulation runs real machines in a fleet of pretend processes, with a pretend etcd, lobby, game and players,
// on one goroutine and on virtual time. One seed decides every delay and fault.

import (
	"container/heap"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

var (
	seeds = flag.Uint64("seeds", 300, "how many seeds each simulation runs")
	seed  = flag.Uint64("seed", 0, "run only this seed, and print all that happens")
)

const (
	// faultTime is how long matches start and faults happen, and healTime how long the fleet then has to come to rest.
	faultTime, healTime = 20 * time.Second, 2 * time.Minute
	ms                  = time.Millisecond
)

func TestNothingSeenIsUndoneWhenFaultsOverlap(t *testing.T) {
	simulate(t, func(s *sim) {
		s.start(3+s.rand.IntN(2), 0.15)
		for range 2 + s.rand.IntN(14) {
			s.after(s.upTo(faultTime), func() { s.fault(s.upTo(10 * time.Second)) })
		}
		for range s.rand.IntN(2) {
			s.after(s.upTo(faultTime), func() { s.etcd.orderEnd(pick(s, s.stories).id) })
		}
		s.slowAssets, s.etcd.flaky = s.chance(0.3), s.chance(0.5)
		s.run()
	})
}

func TestNoMatchIsLostToOneFaultAtATime(t *testing.T) {
	simulate(t, func(s *sim) {
		s.start(3, 0)
		for at := 2 * time.Second; at < faultTime; at += 6 * time.Second {
			s.after(at+s.upTo(time.Second), func() { s.fault(s.upTo(3 * time.Second)) })
		}
		s.run()
		s.wantNoneLost()
	})
}

func TestLimitAMatchThatFellsItsProcessDoesNotFellTheFleet(t *testing.T) {
	simulate(t, func(s *sim) {
		fleet := 3 + s.rand.IntN(4)
		s.start(fleet, 0)
		poison := s.stories[0]
		poison.recovery, poison.lastTick, poison.fatalTick = true, 1000, 20+s.rand.Uint32N(100)
		s.run()
		if poison.felled > min(3, fleet-1) || poison.recorded.Outcome != pb.Outcome_OUTCOME_LOST {
			s.fail("it felled %d of %d processes, and its result is %v", poison.felled, fleet, poison.recorded)
		}
	})
}

func simulate(t *testing.T, scenario func(*sim)) {
	t.Parallel()
	first, last := uint64(1), *seeds
	if *seed != 0 {
		first, last = *seed, *seed
	}
	seen := map[string]int{}
	for n := first; n <= last; n++ {
		s := &sim{t: t, seed: n, rand: rand.New(rand.NewPCG(n, 0)), cuts: map[[2]string]int{}, seen: seen}
		scenario(s)
	}
	t.Log(seen)
}

type sim struct {
	t    *testing.T
	seed uint64
	rand *rand.Rand
	// seen counts what the seeds have come across, to show that they are no idle runs.
	seen map[string]int

	now    time.Duration
	agenda agenda
	serial int

	etcd *etcd
	// fleet has the latest process on each machine, and everyone each that there has been, by id.
	fleet    []*process
	everyone map[string]*process
	stories  []*story
	// cuts counts the faults that hold back what one machine sends to another.
	cuts       map[[2]string]int
	slowAssets bool
}

// start makes a fleet, of which a share is of a release that takes only checkpoints, and plans its matches.
func (s *sim) start(machines int, unstreamed float64) {
	s.etcd, s.everyone = newEtcd(s), map[string]*process{}
	for i := range machines {
		s.fleet = append(s.fleet, s.boot(i, !s.chance(unstreamed)))
	}
	for i := range 4 {
		story := &story{sim: s, id: fmt.Sprint("match", i), recovery: s.chance(0.9), lastTick: 20 + s.rand.Uint32N(300)}
		s.stories = append(s.stories, story)
		s.after(s.upTo(faultTime/2), story.begin)
	}
	s.stories[3].persistent = &persistentWorld{}
	every(s.after, 100*ms, s.stories[3].wakeAgain)
}

// run goes on until the fleet is at rest, and then judges each match.
func (s *sim) run() {
	for s.now < faultTime || s.restless() != "" {
		if s.now > faultTime+healTime {
			s.fail("orphaned: %s", s.restless())
		}
		for until := s.now + time.Second; s.now < until; {
			next := heap.Pop(&s.agenda).(appointment)
			s.now = next.at
			next.do()
		}
	}
	for _, story := range s.stories {
		story.judge()
	}
}

func (s *sim) restless() string {
	for _, story := range s.stories {
		if story.recorded == nil {
			return fmt.Sprintf("%s has no result, and its record is %v", story.id, s.etcd.matches[story.id])
		}
	}
	for _, p := range s.fleet {
		for _, m := range p.each() {
			if !p.dead {
				return fmt.Sprintf("%s is still %v for %s", p.id, m.machine.State(), m.id)
			}
		}
	}
	return ""
}

// fault does one kind of harm for so long.
func (s *sim) fault(lasting time.Duration) {
	p := pick(s, s.fleet)
	others := []string{"etcd", "players"}
	for _, other := range s.fleet {
		others = append(others, other.Name)
	}
	kind := pick(s, []string{"kill", "kill", "vanish", "pause", "drain", "one-way cut", "cut from the fleet", "etcd outage"})
	s.note("%s of %s for %v", kind, p.id, lasting)
	switch kind {
	case "kill":
		p.die(true)
		s.after(lasting/4, p.restart)
	case "vanish":
		p.die(false)
		s.after(lasting, p.restart)
	case "pause":
		p.pause(lasting)
	case "drain":
		p.drain(5*time.Second + lasting)
	case "one-way cut":
		ends := []string{p.Name, pick(s, others)}
		s.rand.Shuffle(2, func(i, j int) { ends[i], ends[j] = ends[j], ends[i] })
		s.cut(ends[0], ends[1], lasting)
	case "cut from the fleet":
		for _, other := range others {
			if other != "players" {
				s.cut(p.Name, other, lasting)
				s.cut(other, p.Name, lasting)
			}
		}
	case "etcd outage":
		s.etcd.stop(lasting)
	}
}

func (s *sim) cut(from, to string, lasting time.Duration) {
	s.cuts[[2]string{from, to}]++
	s.after(lasting, func() { s.cuts[[2]string{from, to}]-- })
}

func (s *sim) open(from, to string) bool { return s.cuts[[2]string{from, to}] == 0 }

// send delivers a message as TCP would: after a short while, or once the path has healed.
func (s *sim) send(from, to string, deliver func()) {
	s.after(ms+s.upTo(4*ms), func() {
		if s.open(from, to) {
			deliver()
		} else {
			s.after(100*ms, func() { s.send(from, to, deliver) })
		}
	})
}

func (s *sim) note(format string, args ...any) {
	if *seed != 0 {
		s.t.Logf("%8v %s", s.now.Truncate(ms), fmt.Sprintf(format, args...))
	}
}

func (s *sim) fail(format string, args ...any) {
	name, _, _ := strings.Cut(s.t.Name(), "/")
	s.t.Fatalf("at %v: %s\nto see why: go test -run %s -seed %d", s.now, fmt.Sprintf(format, args...), name, s.seed)
}

func (s *sim) chance(p float64) bool              { return s.rand.Float64() < p }
func (s *sim) upTo(d time.Duration) time.Duration { return time.Duration(s.rand.Int64N(int64(d))) }
func pick[T any](s *sim, from []T) T              { return from[s.rand.IntN(len(from))] }

func (s *sim) after(d time.Duration, do func()) {
	s.serial++
	heap.Push(&s.agenda, appointment{s.now + d, s.serial, do})
}

// every repeats do for as long as it returns true.
func every(after func(time.Duration, func()), d time.Duration, do func() bool) {
	var again func()
	again = func() {
		if do() {
			after(d, again)
		}
	}
	after(d, again)
}

type appointment struct {
	at     time.Duration
	serial int
	do     func()
}

type agenda []appointment

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(x any)   { *a = append(*a, x.(appointment)) }

func (a agenda) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].serial < a[j].serial
}

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func TestNoMatchIsLostWhenAProcessIsKilledEveryFiveSeconds(t *testing.T) {
	simulate(t, func(s *sim) {
		s.start(3, 0)
		for at := 2 * time.Second; at < faultTime; at += 5 * time.Second {
			s.after(at, func() {
				p := pick(s, s.fleet)
				p.die(true)
				s.after(s.upTo(100*ms), p.restart)
			})
		}
		s.run()
		s.wantNoneLost()
	})
}

func (s *sim) wantNoneLost() {
	for _, story := range s.stories {
		if story.recorded.Outcome == pb.Outcome_OUTCOME_LOST && story.recovery {
			s.fail("%s is lost: %s", story.id, story.recorded.Reason)
		}
	}
}
