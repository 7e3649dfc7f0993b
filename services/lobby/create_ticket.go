package lobby

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	defaultTimeout = 10 * time.Minute
	// maxWaiting limits the tickets in one queue.
	maxWaiting = 200_000
	// maxUnsettled is how many matches may be waiting to run before private ones are refused. Each costs time in every round.
	maxUnsettled = 10_000

	// A replica creates maxCreating tickets at a time, and refuses one that has waited maxCreateWait for its turn.
	// Under more load than it can carry, it thus goes on renewing its lease and matching the tickets that it has.
	maxCreating   = 128
	maxCreateWait = 2 * time.Second
)

// order is a request for a ticket.
type order struct {
	id   string
	spec *tickhallv1.TicketSpec
	// room is set if the spec names one, and origin if a match's game is moving its players.
	room   *record.Room
	origin *record.Origin
}

// entrantsFunc names the players of a new ticket.
type entrantsFunc = func(*registry.State) ([]*record.Entrant, *record.Party, error)

func (s lobbyAPI) CreateTicket(ctx context.Context, r *tickhallv1.CreateTicketRequest) (*tickhallv1.CreateTicketResponse, error) {
	account := caller(ctx).Account
	o, err := s.newOrder(ctx, r.Spec, r.RequestId, account)
	if err != nil {
		return nil, err
	}
	err = s.createTicket(ctx, o, func(state *registry.State) ([]*record.Entrant, *record.Party, error) {
		// This comes first, so that any player who comes back learns of their own ticket or seat.
		if err := state.CheckFree(account); err != nil {
			return nil, nil, err
		}
		self, party := &record.Entrant{Player: caller(ctx), PingsMs: r.Spec.PingsMs, Roles: r.Spec.Roles}, state.PartyOf(account)
		switch {
		case party == nil:
			return []*record.Entrant{self}, nil, nil
		case o.spec.Private == nil && s.hasRooms(o.spec.Queue):
			entrants, party := withFreeMembers(state, self, party)
			return entrants, party, checkMembersBuilds(entrants[1:], r.Spec)
		case party.Members[0].Player.Account != account:
			return nil, nil, refuse(codes.FailedPrecondition, "only the party's leader can queue; watch the party for its ticket, or leave it")
		case len(self.Roles) == 0:
			self.Roles = party.Members[0].Roles
		}
		return append([]*record.Entrant{self}, party.Members[1:]...), party, checkMembersBuilds(party.Members[1:], r.Spec)
	})
	if err != nil {
		return nil, err
	}
	ticket, err := s.describe(ctx, account, o.id)
	return &tickhallv1.CreateTicketResponse{Ticket: ticket}, err
}

// newOrder checks a caller's request for a ticket, whose first player is leader.
func (s *Server) newOrder(ctx context.Context, spec *tickhallv1.TicketSpec, requestID, leader string) (*order, error) {
	o := &order{id: digest("ticket", leader, cmp.Or(requestID, registry.NewID())), spec: spec}
	if err := checkText("request_id", requestID, maxLabelBytes); err != nil {
		return nil, err
	}
	return o, s.prepare(ctx, o)
}

// prepare checks all of an order that does not depend on its players, and finds the room that it names.
func (s *Server) prepare(ctx context.Context, o *order) error {
	if err := checkSpec(o.spec); err != nil {
		return err
	}
	return s.findRoom(ctx, o)
}

func (s *Server) hasRooms(queue string) bool {
	q := (*s.queues.Load())[cmp.Or(queue, "default")]
	return q != nil && q.Room != nil
}

// createTicket queues the players that who names.
func (s *Server) createTicket(ctx context.Context, o *order, who entrantsFunc) error {
	// This comes before taking a turn, so that a slow store holds up no other queue.
	who, err := s.withRatings(ctx, o, who)
	if err != nil {
		return err
	}
	select {
	case s.creating <- struct{}{}:
		defer func() { <-s.creating }()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(maxCreateWait):
		return refuse(codes.Unavailable, "this lobby replica is overloaded; try again, and add replicas if it lasts")
	}
	var made *record.Ticket // stays nil for a repeat
	err = s.view.CreateTicket(ctx, o.id, o.spec.GetMatchCode(), func(state *registry.State) (registry.Entry, error) {
		entrants, party, err := who(state)
		if err != nil {
			return registry.Entry{}, err
		}
		e := registry.Entry{Party: party, Ticket: newTicket(o, entrants), Seat: s.seatPrivately}
		made = e.Ticket
		if o.spec.GetMatchCode() != "" {
			return e, applyMatchCode(state, e.Ticket)
		}
		if err := s.checkRoom(state); err != nil {
			return e, err
		}
		e.Private, err = s.applyQueueRules(state, e.Ticket)
		return e, err
	})
	if err != nil || made == nil {
		return err
	}
	s.metrics.tickets.WithLabelValues(made.Spec.Queue).Inc()
	for _, account := range made.Accounts() {
		s.log.Info("player queued", "ticket", o.id, "account", account, "queue", made.Spec.Queue)
	}
	if made.Match != "" {
		s.log.Info("ticket matched", "ticket", o.id, "match", made.Match, "queue", made.Spec.Queue)
	}
	return nil
}

func newTicket(o *order, entrants []*record.Entrant) *record.Ticket {
	t := &record.Ticket{Id: o.id, Spec: proto.CloneOf(o.spec), Room: o.room, Origin: o.origin, CreatedMs: time.Now().UnixMilli()}
	t.Spec.ProtoReflect().SetUnknown(nil) // or a client could store anything
	var pings []map[string]uint32
	for _, e := range entrants {
		pings = append(pings, e.PingsMs)
		t.Entrants = append(t.Entrants, &record.Entrant{Player: e.Player, Data: e.Data, Luggage: e.Luggage, Roles: e.Roles})
	}
	t.Spec.PingsMs, t.Spec.Roles = rules.PartyPings(pings), nil
	return t
}

// applyQueueRules completes a ticket by its queue's rules, and returns the private match that it starts, if any.
func (s *Server) applyQueueRules(state *registry.State, t *record.Ticket) (*record.Match, error) {
	spec := t.Spec
	q, err := s.queues.Load().Find(cmp.Or(spec.Queue, "default"))
	if err != nil {
		return nil, refuse(codes.NotFound, "%v", err)
	}
	if err := cmp.Or(checkForQueue(t, q), applyRoomChoice(t, q), checkRoles(t, q), checkServed(state, spec.Game, spec.Version)); err != nil {
		return nil, err
	}
	if len(state.Waiting[q.Name]) >= maxWaiting {
		return nil, refuse(codes.ResourceExhausted, "queue %s is full at %d tickets; try again later", q.Name, maxWaiting)
	}
	spec.Queue, t.DeadlineMs = q.Name, t.CreatedMs+cmp.Or(q.Timeout, defaultTimeout).Milliseconds()
	if t.Origin != nil && (q.Room != nil || spec.Private != nil) {
		t.DeadlineMs = min(t.DeadlineMs, t.CreatedMs+moveTimeout.Milliseconds())
	}
	for _, e := range t.Entrants {
		skill, own := e.Player.QueueSkills[q.Name]
		if !own {
			skill = *cmp.Or(e.Player.Skill, &q.DefaultSkill)
		}
		t.Skill += skill
	}
	t.Skill /= float64(len(t.Entrants))

	private := spec.GetPrivateMatch()
	if private == nil {
		return nil, nil
	}
	if len(state.Unsettled) >= maxUnsettled {
		return nil, refuse(codes.ResourceExhausted, "%d matches already wait for a session process; try again later", maxUnsettled)
	}
	private.ProtoReflect().SetUnknown(nil)
	m := s.newMatch(q, spec)
	maps.Copy(m.Settings, private.Settings)
	m.DeadlineMs = t.DeadlineMs
	// Friends would rather play far away than not at all, so the queue's ping limit does not apply.
	m.Regions = byPing(slices.Collect(maps.Keys(regionsOf(state, spec.Game, spec.Version))), spec.PingsMs)
	return m, nil
}

// byPing sorts regions, the nearest first.
func byPing(regions []string, pings map[string]uint32) []string {
	ping := func(region string) uint32 {
		if ms, measured := pings[region]; measured {
			return ms
		}
		return math.MaxUint32
	}
	slices.SortFunc(regions, func(a, b string) int { return cmp.Or(cmp.Compare(ping(a), ping(b)), cmp.Compare(a, b)) })
	return regions
}

func applyMatchCode(state *registry.State, t *record.Ticket) error {
	m := state.PrivateMatch(t.Spec.GetMatchCode())
	switch {
	case m == nil || m.Game != t.Spec.Game:
		return refuse(codes.NotFound, "no running match has that code; ask its creator for the code again")
	case m.Version != t.Spec.Version:
		return errOtherVersion(m, t.Spec.Version)
	case state.Owners[m.Owner].GetDraining():
		return refuse(codes.Unavailable, "the match's server is shutting down, and it takes no new player until it has moved; try again shortly")
	}
	t.Spec.Queue, t.Spec.Attributes, t.DeadlineMs = m.Queue, nil, t.CreatedMs
	return nil
}
