package registry

import (
	"strings"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// State is every live record at one revision of etcd, with indexes. It is valid only inside [View.Read];
// the records in it never change, and may be kept.
type State struct {
	Processes map[string]*record.Process // by name
	Owners    map[string]*record.Process // by id
	Roles     map[string]*record.Claim
	Keys      map[string]*record.Key
	Tickets   map[string]*record.Ticket
	Matches   map[string]*record.Match
	Parties   map[string]*record.Party
	Bans      map[string]*record.Ban // by account

	// Waiting holds each queue's unmatched tickets.
	Waiting map[string]map[string]*record.Ticket
	// Unsettled holds the matches that are not running: each waits for an answer, a process or archiving.
	Unsettled map[string]*record.Match
	// Backfills holds the running public matches, other than rooms, that are open to backfill.
	Backfills map[string]*record.Match
	Rooms     Rooms
	// Load is the number of seats that unfinished matches reserve, by owner.
	Load map[string]int
	// UsualWait is a moving mean, by queue, of how long the tickets that this view saw matched had waited.
	UsualWait map[string]time.Duration
	// Backlog holds the reports.
	Backlog Backlog

	replicas          map[string]*record.Replica
	ticketOf, partyOf map[string]*record.Claim
	absent            map[string]*record.Claim // by ticket
	worlds            map[string]*record.Claim // by room
	unconfirmed       map[string]*record.Ticket
	byCode            map[string]*record.Match
	// superseded holds, by key, the records from a backup of matches that have another record. They wait to be deleted.
	superseded map[string]*record.Match
}

func newState() *State {
	return &State{
		Processes: map[string]*record.Process{}, Owners: map[string]*record.Process{},
		Roles: map[string]*record.Claim{}, Keys: map[string]*record.Key{}, Tickets: map[string]*record.Ticket{},
		Matches: map[string]*record.Match{}, Parties: map[string]*record.Party{}, Bans: map[string]*record.Ban{},
		Waiting: map[string]map[string]*record.Ticket{}, Unsettled: map[string]*record.Match{},
		Backfills: map[string]*record.Match{}, Load: map[string]int{}, UsualWait: map[string]time.Duration{},
		replicas: map[string]*record.Replica{}, ticketOf: map[string]*record.Claim{},
		partyOf: map[string]*record.Claim{}, byCode: map[string]*record.Match{},
		absent: map[string]*record.Claim{}, superseded: map[string]*record.Match{},
		worlds: map[string]*record.Claim{}, unconfirmed: map[string]*record.Ticket{},
		Backlog: newBacklog(), Rooms: newRooms(),
	}
}

// TicketOf returns an account's latest ticket, or nil.
func (s *State) TicketOf(account string) *record.Ticket {
	return s.Tickets[s.ticketOf[account].GetId()]
}

// PartyOf returns an account's party, or nil.
func (s *State) PartyOf(account string) *record.Party { return s.Parties[s.partyOf[account].GetId()] }

// SeatOf returns the seat that an account holds through a ticket, with its match, or nils.
func (s *State) SeatOf(t *record.Ticket, account string) (*record.Match, *record.Seat) {
	m := s.Matches[t.GetMatch()]
	if seat := m.SeatOf(account); seat != nil && seat.Ticket == t.Id {
		return m, seat
	}
	return nil, nil
}

// Open reports whether a ticket is queued, or any of its players still holds the seat that it led to.
func (s *State) Open(t *record.Ticket) bool {
	m := s.Matches[t.GetMatch()]
	for seat := range m.Taken() {
		if seat.Ticket == t.Id {
			return m.Phase != record.Phase_PHASE_FINISHED
		}
	}
	return t.Waiting()
}

// set stores a value, or deletes the key if the value is nil, and returns what was there.
func set[T any](table map[string]*T, key string, value *T) *T {
	was := table[key]
	if value == nil {
		delete(table, key)
	} else {
		table[key] = value
	}
	return was
}

// apply takes in one change, and calls notify with each topic that it concerns.
func (s *State) apply(r *Registry, c change, notify func(topic string)) {
	table, id, _ := strings.Cut(strings.TrimPrefix(c.key, live), "/")
	switch live + table + "/" {
	case tickets:
		s.setTicket(id, decode[record.Ticket](r, c))
		notify(id)
	case ticketOf:
		set(s.ticketOf, id, decode[record.Claim](r, c))
	case absent:
		set(s.absent, id, decode[record.Claim](r, c))
		notify(id)
	case matches:
		owner, id, _ := strings.Cut(id, "/")
		next := decode[record.Match](r, c)
		delete(s.superseded, c.key)
		if other := s.Matches[id]; other != nil && other.Owner != owner {
			if next == nil || supersedes(other, next) {
				set(s.superseded, c.key, next)
				return
			}
			s.superseded[matchKey(other)] = other
		}
		was := s.setMatch(id, next)
		notify(id)
		for seat := range was.Taken() {
			notify(seat.Ticket)
		}
		if was.GetPhase() == record.Phase_PHASE_FINISHED {
			notify(results) // it has been archived
		}
	case worlds:
		set(s.worlds, id, decode[record.Claim](r, c))
	case reports:
		s.Backlog.set(id, decode[record.Report](r, c))
		notify(id)
	case parties:
		set(s.Parties, id, decode[record.Party](r, c))
		notify(id)
	case partyOf:
		set(s.partyOf, id, decode[record.Claim](r, c))
	case processes:
		next := decode[record.Process](r, c)
		was := set(s.Processes, id, next)
		delete(s.Owners, was.GetId())
		set(s.Owners, next.GetId(), next)
	case bans:
		set(s.Bans, id, decode[record.Ban](r, c))
	case keys:
		set(s.Keys, id, decode[record.Key](r, c))
	case roles:
		set(s.Roles, id, decode[record.Claim](r, c))
		notify(roles)
	case replicas:
		set(s.replicas, id, decode[record.Replica](r, c))
		notify(roles)
	}
}

func (s *State) setTicket(id string, next *record.Ticket) {
	was := set(s.Tickets, id, next)
	delete(s.unconfirmed, id)
	if next.GetUnconfirmed() {
		s.unconfirmed[id] = next
	}
	if was.Waiting() {
		queue := was.Spec.GetQueue()
		delete(s.Waiting[queue], id)
		if next.GetMatch() != "" {
			wait := time.Duration(next.LeftMs-next.CreatedMs) * time.Millisecond
			usual, known := s.UsualWait[queue]
			if !known {
				usual = wait
			}
			s.UsualWait[queue] = usual + (wait-usual)/32
		}
	}
	if next.Waiting() {
		queue := next.Spec.GetQueue()
		if s.Waiting[queue] == nil {
			s.Waiting[queue] = map[string]*record.Ticket{}
		}
		s.Waiting[queue][id] = next
	}
}

func (s *State) setMatch(id string, next *record.Match) (was *record.Match) {
	was = set(s.Matches, id, next)
	s.Backlog.index(id, was.GetResult(), next.GetResult())
	s.Rooms.index(was, next)
	s.reserve(was, -1)
	delete(s.Unsettled, id)
	delete(s.Backfills, id)
	delete(s.byCode, was.GetCode())
	s.reserve(next, +1)
	switch {
	case next == nil:
	case next.Phase != record.Phase_PHASE_RUNNING:
		s.Unsettled[id] = next
	case next.Code != "":
		s.byCode[next.Code] = next
	case next.Backfill && next.Room == nil:
		s.Backfills[id] = next
	}
	return was
}

func (s *State) reserve(m *record.Match, sign int) {
	if m.GetOwner() == "" || m.Phase == record.Phase_PHASE_FINISHED {
		return
	}
	s.Load[m.Owner] += sign * m.Size()
	if s.Load[m.Owner] == 0 {
		delete(s.Load, m.Owner)
	}
}
