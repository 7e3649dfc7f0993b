package lobby_test

import (
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

// rewrite changes the record of a match, as a session process does.
func (f *fleet) rewrite(by standin.Member, owner, id string, edit func(*record.Match)) {
	was := must(by.ReadMatch(f.ctx, owner, id))
	next := proto.CloneOf(was)
	edit(next)
	must(by.Swap(f.ctx, was, next))
}

func TestNobodyIsSeatedOnADrainingProcessUntilTheMatchHasMoved(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(), f.host(process("s1", 8), 0)
	public, private, join := spec("coop"), spec("pairs"), spec("")
	public.StartNow, private.Private = true, &pb.TicketSpec_PrivateMatch{PrivateMatch: &pb.PrivateMatch{}}
	must(r.try("ann", public))
	must(r.try("bob", private))
	open, closed := r.seat("ann"), r.seat("bob")
	join.Private = &pb.TicketSpec_MatchCode{MatchCode: closed.MatchCode}
	f.rewrite(host.Member, host.Self().Id, open.MatchId, func(m *record.Match) { m.Backfill = true })
	host.Update(func(p *record.Process) { p.Draining = true })
	f.until("the drain shows", func() bool { return r.status().Processes[0].Draining })

	_, err := r.try("dee", join)
	f.refused(err, codes.Unavailable, "until it has moved")
	r.queue("coop", "cy")
	next := f.host(process("s2", 16), 0)
	for _, account := range []string{"first", "second"} { // a whole round has passed once both are seated
		r.queue("solo", account)
		r.seat(account)
	}
	if ticket := r.ticket("cy"); ticket.State != searching {
		t.Fatalf("cy has %v", ticket)
	}

	for _, id := range []string{open.MatchId, closed.MatchId} {
		f.rewrite(next.Member, host.Self().Id, id, func(m *record.Match) { m.Owner, m.OwnerName, m.Epoch = next.Self().Id, "s2", m.Epoch+1 })
	}
	must(r.try("dee", join))
	if r.seat("cy").MatchId != open.MatchId || r.seat("dee").MatchId != closed.MatchId {
		t.Errorf("the seats are %v and %v", r.seat("cy"), r.seat("dee"))
	}
}

func TestAMatchIsLeftToADrainingStandbyAndIsLostWithoutOne(t *testing.T) {
	f := newFleet(t)
	r, host := f.lobby(func(c *lobby.Config) { c.LostAfter = 100 * time.Millisecond }), f.host(process("s1", 8), 0)
	present, older := process("present", 0), process("older", 0)
	present.Draining, present.TakesJournal, older.Draining = true, true, true
	standby := f.host(present, 0)
	matches := map[string]string{}
	for account, id := range map[string]string{"ann": standby.Self().Id, "bob": f.host(older, 0).Self().Id, "cy": "gone"} {
		r.queue("solo", account)
		matches[account] = r.seat(account).MatchId
		f.rewrite(host.Member, host.Self().Id, matches[account], func(m *record.Match) { m.Standby = id })
	}
	host.Close()
	r.await("bob", finished)
	r.await("cy", finished)
	r.results(0, 2)
	if ticket := r.ticket("ann"); ticket.State != placing {
		t.Fatalf("ann has %v", ticket)
	}
	f.rewrite(standby.Member, host.Self().Id, matches["ann"], func(m *record.Match) { m.Standby = "" })
	if result := r.results(0, 3)[2].Result; result.MatchId != matches["ann"] || result.Outcome != pb.Outcome_OUTCOME_LOST {
		t.Errorf("the result is %v", result)
	}
}
