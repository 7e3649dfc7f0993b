package lobby_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

// burst queues n players at once, and counts their seats by address.
func (r *replica) burst(queue string, n int, meanwhile func()) map[string]int {
	together(n, func(i int) { r.queue(queue, fmt.Sprint(queue, i)) })
	meanwhile()
	seats := map[string]int{}
	for i := range n {
		seats[r.seat(fmt.Sprint(queue, i)).Address]++
	}
	return seats
}

func TestTwoHundredMatchesAtOnceFitRoomForExactlyTwoHundred(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	// Four queues have several writers, who draw on the same room without knowing of each other.
	four := func(c *lobby.Config) {
		c.Queues = []byte("queues: {a: &q {teams: 1, team_size: 1}, b: *q, c: *q, d: *q}")
	}
	replicas := []*replica{f.lobby(four), f.lobby(four), f.lobby(four)}
	for i, capacity := range []uint32{10, 40, 50, 100} {
		f.host(process(fmt.Sprint("s", i), capacity), 0)
	}
	together(4, func(i int) { replicas[i%3].burst(string(rune('a'+i)), 50, func() {}) })
	for _, p := range replicas[0].status().Processes {
		if p.Matches != p.Capacity {
			t.Errorf("%v is not exactly full", p)
		}
	}
}

func TestAMatchOfAHundredPlayersIsPlaced(t *testing.T) {
	f := newFleetAlone(t, embeddedetcd.Config{})
	r := f.lobby()
	f.host(process("s1", 100), 0)
	r.burst("royale", 100, func() {})
	if matches := r.status().Matches; len(matches) != 1 || matches[0].Players != 100 {
		t.Errorf("the matches are %v", matches)
	}
}

func TestPlacementSpreadsOrPacks(t *testing.T) {
	t.Parallel()
	for placement, want := range map[lobby.Placement][]int{lobby.Spread: {4, 4, 4}, lobby.Pack: {2, 10}} {
		t.Run(string(placement), func(t *testing.T) {
			f := newFleet(t)
			for i := range 3 {
				f.host(process(fmt.Sprint("s", i), 10), 0)
			}
			seats := f.lobby(func(c *lobby.Config) { c.Placement = placement }).burst("solo", 12, func() {})
			if !slices.Equal(slices.Sorted(maps.Values(seats)), want) {
				t.Errorf("got %v, want %v", seats, want)
			}
		})
	}
}

func TestTwoVersionsRunSideBySideAndAThirdIsToldToUpdate(t *testing.T) {
	f := newFleet(t)
	next := process("new", 8)
	next.Version = "2"
	old := f.host(process("old", 8), 0)
	f.host(next, 0)
	r := f.lobby()
	of := func(version string) *pb.TicketSpec { return &pb.TicketSpec{Game: "arena", Version: version} }
	for i := range 5 {
		must(r.try(fmt.Sprint("p", i), of(fmt.Sprint(1+i%2))))
	}
	for i, want := range []string{"old.invalid:7777", "new.invalid:7777", "old.invalid:7777", "new.invalid:7777"} {
		if got := r.seat(fmt.Sprint("p", i)).Address; got != want {
			t.Errorf("p%d is on %s", i, got)
		}
	}
	_, err := r.try("ancient", of("0"))
	f.refused(err, codes.FailedPrecondition, "update the game")
	old.Close()
	r.awaitReason("p4", pb.WaitReason_WAIT_REASON_UPDATE_REQUIRED)
}

func TestAMatchGoesToTheBestRegionWithRoom(t *testing.T) {
	f := newFleet(t)
	for _, region := range []string{"eu", "us", "sa"} {
		self := process(region, 2)
		self.Region = region
		f.host(self, 0)
	}
	r := f.lobby()
	near := spec("near")
	near.PingsMs = map[string]uint32{"eu": 40, "us": 20, "sa": 500}
	for _, want := range []string{"us", "eu"} {
		must(r.try("a"+want, near))
		must(r.try("b"+want, near))
		if got := r.seat("a" + want).Region; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	must(r.try("late", near))
	must(r.try("later", near))
	r.awaitReason("late", pb.WaitReason_WAIT_REASON_NO_CAPACITY)
}

func TestTheCapacityOfAMatchThatNobodyJoinsComesBack(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 1), 0)
	r.queue("solo", "absent")
	empty := host.Match(r.seat("absent").MatchId)
	r.queue("solo", "next")
	r.awaitReason("next", pb.WaitReason_WAIT_REASON_NO_CAPACITY)
	f.ok(host.Finish(f.ctx, empty, &pb.Result{Outcome: pb.Outcome_OUTCOME_ABANDONED}))
	r.seat("next")
	r.queue("default", "absent")
}

func TestNothingStaysOnAProcessThatStopsInABurstOfPlacements(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("staying", 100), 0)
	// It is told to stop as the first offer arrives, refuses that one, and exits with the rest unanswered.
	leaving := standin.Member{Member: must(f.registry.Join(f.ctx, process("leaving", 1000)))}
	t.Cleanup(leaving.Close)
	seats := r.burst("solo", 100, func() {
		offer := <-leaving.Events()
		leaving.Update(func(p *record.Process) { p.Draining = true })
		f.ok(leaving.Refuse(f.ctx, offer.Match))
		leaving.Close()
	})
	if seats["staying.invalid:7777"] != 100 || f.count("live/matches/"+leaving.Self().Id) != 0 {
		t.Errorf("the seats are %v", seats)
	}
}

func TestAnOfferThatIsNotAnsweredGoesElsewhere(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	stuck := standin.Member{Member: must(f.registry.Join(f.ctx, process("a-stuck", 10)))}
	t.Cleanup(stuck.Close)
	r.queue("solo", "ann")
	offer := <-stuck.Events()
	f.host(process("b", 10), 0)
	if seat := r.seat("ann"); seat.Address != "b.invalid:7777" || seat.Epoch <= offer.Match.Epoch {
		t.Errorf("the seat is %v", seat)
	}
	if err := stuck.Accept(f.ctx, offer.Match); !errors.Is(err, standin.ErrNotOwner) {
		t.Errorf("a late acceptance gave %v", err)
	}
}

func TestAProcessThatReturnsUnderItsNameIsFoundAtItsNewAddress(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	crashed := must(f.registry.Join(f.ctx, process("s1", 8))) // its lease lives on
	t.Cleanup(crashed.Close)
	reborn := process("s1", 8)
	reborn.Address = "elsewhere.invalid:7777"
	f.host(reborn, 0)
	r.queue("solo", "ann")
	if got := r.seat("ann").Address; got != reborn.Address {
		t.Errorf("the address is %s", got)
	}
	crashed.Close()
	if processes := r.status().Processes; len(processes) != 1 || processes[0].Address != reborn.Address {
		t.Errorf("after the old lease ended, the processes are %v", processes)
	}
}
