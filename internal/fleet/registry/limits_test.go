package registry

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services"
)

// The rest of this package is tested through the lobby and the session process.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newView(t *testing.T) *View {
	etcd := must(embeddedetcd.Start(embeddedetcd.Config{}))
	t.Cleanup(etcd.Close)
	r := must(Open(t.Context(), services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, slog.New(slog.DiscardHandler)))
	t.Cleanup(r.Close)
	v := must(r.NewView(t.Context(), NewID()))
	t.Cleanup(v.Close)
	return v
}

func TestLimitOnAPartysIdleTime(t *testing.T) {
	v := newView(t)
	must(0, v.CreateParty(t.Context(), &record.Entrant{Player: &tickhallv1.Player{Account: "ann"}}))
	var limit time.Time
	v.Read(func(s *State) { limit = time.UnixMilli(s.PartyOf("ann").ChangedMs).Add(12 * time.Hour) })
	for past, want := range []int{2, 0} { // the party, and ann's claim on it
		must(0, v.Collect(t.Context(), limit.Add(time.Duration(past)*time.Millisecond), time.Minute))
		if kept := len(must(v.r.list(t.Context(), parties)).changes) + len(must(v.r.list(t.Context(), partyOf)).changes); kept != want {
			t.Errorf("%d ms past the limit, etcd has %d keys", past, kept)
		}
	}
}

func TestLimitOnReadsForUnknownSigningKeys(t *testing.T) {
	v := newView(t)
	// Under this context a read of etcd fails at once, which tells it from a refusal.
	ended, end := context.WithCancel(t.Context())
	end()
	began, reads := time.Now(), 0
	for range 1000 {
		if _, err := v.PublicKey(ended, "none"); !errors.Is(err, token.ErrUnknownKey) {
			reads++
		}
	}
	if most := 100 + int(20*time.Since(began).Seconds()); reads < 100 || reads > most {
		t.Errorf("it read %d times; want from 100 to %d", reads, most)
	}
}

func TestLimitsOnBansAndPlayersInParties(t *testing.T) {
	v := newView(t)
	// All but the last of each are put in the view alone, which spares etcd the time.
	v.mu.Lock()
	ban, claim := &record.Ban{}, &record.Claim{}
	for i := range maxBans - 1 {
		v.state.Bans[strconv.Itoa(i)] = ban
	}
	for i := range maxInParties - 1 {
		v.state.partyOf[strconv.Itoa(i)] = claim
	}
	v.mu.Unlock()

	ctx, code := t.Context(), ""
	ann, bob := &record.Entrant{Player: &tickhallv1.Player{Account: "ann"}}, &record.Entrant{Player: &tickhallv1.Player{Account: "bob"}}
	must(0, v.CreateParty(ctx, ann))
	v.Read(func(s *State) { code = s.PartyOf("ann").Code })
	must(0, v.JoinParty(ctx, code, ann))
	must(0, v.Ban(ctx, "cy", ban))
	must(0, v.Ban(ctx, "cy", &record.Ban{Reason: "another"}))
	for i, err := range []error{v.CreateParty(ctx, bob), v.JoinParty(ctx, code, bob), v.Ban(ctx, "dee", ban)} {
		if status.Code(err) != codes.ResourceExhausted {
			t.Errorf("call %d past the limit gave %v", i, err)
		}
	}
}

// These tickets have 2 MB, and etcd takes 1.5 MiB in a request.
func TestLimitOfEtcdOnARequestHoldsWhenLargeTicketsExpireTogether(t *testing.T) {
	v := newView(t)
	for range 20 {
		ticket := &record.Ticket{Id: NewID(), Spec: &tickhallv1.TicketSpec{Queue: "raid"}}
		for range 50 {
			ticket.Entrants = append(ticket.Entrants, &record.Entrant{Player: &tickhallv1.Player{Account: NewID()}, Data: make([]byte, 2<<10)})
		}
		must(0, v.CreateTicket(t.Context(), ticket.Id, "", func(*State) (Entry, error) { return Entry{Ticket: ticket}, nil }))
	}
	if err := v.ExpireTickets(t.Context(), time.Now()); err != nil {
		t.Fatal(err)
	}
	v.Read(func(s *State) {
		for _, ticket := range s.Tickets {
			if ticket.End != tickhallv1.TicketState_TICKET_STATE_EXPIRED {
				t.Errorf("ticket %s is %v", ticket.Id, ticket.End)
			}
		}
	})
}
