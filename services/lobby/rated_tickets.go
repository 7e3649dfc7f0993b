package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// maxStoreWait is how long a call waits for a match that has ended to reach the store. It usually takes a tenth of a second.
const maxStoreWait = 4 * time.Second

var (
	errNotRatedYet = refuse(codes.Unavailable, "a match that has ended is not in the lobby's database yet; try again shortly")
	errBacklogFull = refuse(codes.Unavailable, "too many results wait for the lobby's database, so rated queues are closed; try again later")
	errOvertaken   = refuse(codes.Unavailable, "the ticket's players changed while their ratings were read; try again")
)

// unrateWithoutStore lets one queue file serve a deployment that has a store, and one that has none.
func (s *Server) unrateWithoutStore(queues rules.Queues) {
	for _, q := range queues {
		if q.Rating != nil && s.cfg.Store == "" {
			q.Rating = nil
			s.log.Info("a queue is not rated, because the lobby has no --store", "queue", q.Name)
		}
	}
}

func seasonOf(q *rules.Queue) *record.Season {
	if q.Rating == nil {
		return nil
	}
	return &record.Season{Name: q.Rating.Season, Placement: uint32(q.Rating.Placement)}
}

// ticketRatings is the ratings for one new ticket.
type ticketRatings struct {
	queue string
	who   entrantsFunc
	// moving means that the players still have seats, which their game is taking them from.
	moving bool
	// latestTicket has each player whose rating is needed, and their ticket at a moment when they were in no match.
	// While that stays their latest, they have played no other.
	latestTicket map[string]string
	// unstored is the matches that they had finished by then.
	unstored []string
	skills   map[string]float64
}

// withRatings returns who, with each player's rating as their skill, if the ticket is for a rated queue.
// The ratings include every match that the players have finished.
func (s *Server) withRatings(ctx context.Context, o *order, who entrantsFunc) (entrantsFunc, error) {
	spec := o.spec
	q := (*s.queues.Load())[cmp.Or(spec.Queue, "default")]
	if q == nil || q.Rating == nil || spec.Private != nil {
		return who, nil
	}
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	r := &ticketRatings{queue: q.Name, who: who, moving: o.origin != nil, latestTicket: map[string]string{}}
	var err error
	s.view.Read(func(state *registry.State) {
		if state.Tickets[o.id] == nil { // a repeat needs no rating
			err = r.survey(state)
		}
	})
	if err != nil || len(r.latestTicket) == 0 {
		return r.entrants, err
	}
	if err := s.awaitStored(ctx, r.unstored...); err != nil {
		return nil, err
	}
	err = s.readStore(ctx, func(tx *store.Tx) (err error) {
		season := ladder.Season{Game: spec.Game, Queue: q.Name, Name: q.Rating.Season}
		r.skills, err = ladder.Skills(tx, season, slices.Collect(maps.Keys(r.latestTicket)))
		return err
	})
	return r.entrants, err
}

// needs reports whether a player has no skill from the studio, which would take precedence.
func (r *ticketRatings) needs(p *tickhallv1.Player) bool {
	_, given := p.QueueSkills[r.queue]
	return !given && p.Skill == nil
}

// survey finds what must be waited for and read.
func (r *ticketRatings) survey(state *registry.State) error {
	entrants, _, err := r.who(state)
	if err != nil {
		return err
	}
	for _, e := range entrants {
		account := e.Player.Account
		if err := state.CheckFree(account); err != nil && !r.moving {
			return err
		}
		if r.needs(e.Player) {
			r.latestTicket[account] = state.TicketOf(account).GetId()
			r.unstored = append(r.unstored, state.Backlog.Of(account)...)
		}
	}
	if state.Backlog.Full() {
		return errBacklogFull
	}
	return nil
}

func (r *ticketRatings) entrants(state *registry.State) (rated []*record.Entrant, party *record.Party, err error) {
	entrants, party, err := r.who(state)
	for _, e := range entrants {
		if r.needs(e.Player) {
			account := e.Player.Account
			skill, read := r.skills[account]
			if latest := state.TicketOf(account); !read || latest != nil && latest.Id != r.latestTicket[account] {
				return nil, nil, cmp.Or(state.CheckFree(account), errOvertaken)
			}
			e = proto.CloneOf(e)
			e.Player.Skill = &skill
		}
		rated = append(rated, e)
	}
	return rated, party, err
}

// awaitStored waits for some matches to reach the store, unless that is known to be away.
func (s *Server) awaitStored(ctx context.Context, ids ...string) error {
	if err := s.store.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxStoreWait, errNotRatedYet)
	defer cancel()
	err := s.view.AwaitStored(ctx, ids...)
	if errors.Is(err, context.DeadlineExceeded) {
		return context.Cause(ctx)
	}
	return err
}
