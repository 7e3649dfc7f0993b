package sessioncore

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

const (
	// maxSeats is the most players and spectators that a match holds at once.
	maxSeats = 1024
	// reconnectTime is how long players have to follow a match that moved before the game hears that they are away.
	reconnectTime = 10 * time.Second
)

// Seat is one player's place in a match. It outlives their connection.
type Seat struct {
	// Player is from 1 to 1,048,575, and is never given twice in a match. Give them in rising order: once 1,024 players
	// have left, an id below one of theirs is refused.
	Player PlayerID
	// Account and Data stay on the server. Name, cut to 64 bytes, goes to every player.
	Account, Name string
	// Team is from 0 to 1,023.
	Team int
	// Data is set by the studio's backend.
	Data      []byte
	Spectator bool
	// Role is the one that the lobby gave the player, in a queue with roles. It stays on the server.
	Role string
	// Carried is what the player has brought from another match. Read it with [Move.Carried].
	Carried []byte
}

func (s Seat) proto() *corev1.Seat {
	return &corev1.Seat{
		Player: uint32(s.Player), Account: s.Account, Name: s.Name, Team: uint32(s.Team), Data: s.Data, Spectator: s.Spectator,
		Role: s.Role, Luggage: s.Carried,
	}
}

func seatFromProto(s *corev1.Seat) Seat {
	return Seat{PlayerID(s.GetPlayer()), s.GetAccount(), s.GetName(), int(s.GetTeam()), s.GetData(), s.GetSpectator(), s.GetRole(), s.GetLuggage()}
}

type seat struct {
	Seat
	entity *store.Entity // of the class players
	owned  []*store.Entity
	input  appliedInput
	caller caller
	saved  *saved.Copy
	// dismissal is why the seat goes at the end of this tick, or once its move has an outcome.
	dismissal string
	transit   transit

	// What follows has no effect on the simulation.
	inputBuffer inputBuffer
	viewer      *replicate.Viewer
	link        Link            // nil while the player is not connected
	conn        *replicate.Conn // nil when link is
}

// transit is how far a seat's [Move] has come.
type transit uint8

const (
	staying transit = iota
	underWay
	arrived // on this tick
)

func (s *seat) player() *Player   { return global[Player](s.entity) }
func (s *seat) state() *seatState { return (*seatState)(s.entity.Root(rootInternal)) }
func (s *seat) status() Status    { return s.player().Status }

func (s *Server) seatIndex(player PlayerID) (int, bool) {
	// Most matches number their players from 1 without a gap.
	if i := int(player) - 1; i >= 0 && i < len(s.seats) && s.seats[i].Player == player {
		return i, true
	}
	return slices.BinarySearchFunc(s.seats, player, func(s *seat, p PlayerID) int { return cmp.Compare(s.Player, p) })
}

func (s *Server) seat(player PlayerID) *seat {
	if i, ok := s.seatIndex(player); ok {
		return s.seats[i]
	}
	return nil
}

// Seats returns the seats that are held or admitted.
func (s *Server) Seats() []Seat {
	var seats []Seat
	for _, seat := range s.seats {
		if !seat.forsaken() {
			seats = append(seats, seat.Seat)
		}
	}
	for _, c := range s.pending {
		if c.Kind == corev1.Happening_KIND_ADMIT {
			seats = append(seats, seatFromProto(c.Seat))
		}
	}
	return seats
}

func (s *Server) hasSeat(player PlayerID) bool {
	return s.seat(player) != nil || slices.ContainsFunc(s.pending, func(c command) bool {
		return c.Kind == corev1.Happening_KIND_ADMIT && PlayerID(c.Player) == player
	})
}

// Admit adds a seat on the next tick. Its player may [Server.Connect] at once.
func (s *Server) Admit(seat Seat) error {
	switch {
	case s.stopped != nil:
		return s.stopped
	case s.result != nil:
		return errEnded
	case s.hasSeat(seat.Player):
		return errSeatTaken(seat.Player)
	case len(s.Seats()) >= maxSeats:
		return errFull
	}
	if err := s.checkSeat(seat); err != nil {
		return err
	}
	s.queue(corev1.Happening_KIND_ADMIT, seat.Player).Seat = seat.proto()
	return nil
}

var errFull = Refuse(CodeResourceExhausted, "the match is full: it holds at most %d seats", maxSeats)

func errSeatTaken(player PlayerID) error {
	return Refuse(CodeAlreadyExists, "player %d has or had a seat in this match: give the new seat a new id", player)
}

func (s *Server) checkSeat(seat Seat) error {
	switch {
	case seat.Player < 1 || seat.Player > maxPlayerID || seat.Team < 0 || seat.Team >= maxSeats:
		return Refuse(CodeInvalidArgument, "player %d of team %d: a player is from 1 to %d, and a team from 0 to %d", seat.Player, seat.Team, maxPlayerID, maxSeats-1)
	case s.seat(seat.Player) != nil || s.departed.has(seat.Player):
		return errSeatTaken(seat.Player)
	case len(s.seats) >= maxSeats:
		return errFull
	}
	return nil
}

func (s *Server) admit(given Seat) {
	seat := s.addSeat(given)
	seat.entity = s.create(players.compiled(s.World), firstPlayerEntity+EntityID(given.Player), 0)
	*seat.player() = Player{ID: given.Player, Name: given.Name, Team: given.Team, Spectator: given.Spectator}
	seat.state().Deadline = s.now.Number + s.limits.JoinTimeout
	s.now.finishSpawn(seat.entity)
	s.startLoad(seat)
}

func (s *Server) addSeat(given Seat) *seat {
	added := &seat{Seat: given, input: newAppliedInput(s.game.input), inputBuffer: newInputBuffer(s.game.input, s.terms.TickRate)}
	identity := replicate.Identity{Player: store.PlayerID(given.Player), Team: given.Team, Spectator: given.Spectator}
	added.viewer = s.replicator.AddViewer(identity, added)
	i, _ := s.seatIndex(given.Player)
	s.seats = slices.Insert(s.seats, i, added)
	return added
}

// Remove takes a player's seat on the next tick, because they quit or an operator said so.
func (s *Server) Remove(player PlayerID, reason string) {
	s.queue(corev1.Happening_KIND_REMOVE, player).Text = reason
}

// dismiss has the seat go at the end of this tick. The first reason stands.
func (s *seat) dismiss(reason string) {
	s.dismissal = cmp.Or(s.dismissal, reason, "you were removed from the match")
}

// forsaken reports whether the player is gone, and their seat only awaits the outcome of their move.
func (s *seat) forsaken() bool { return s.transit == underWay && s.dismissal != "" }

func (s *Server) setStatus(seat *seat, status Status) {
	if seat.status() == status {
		return
	}
	s.entities.Mark(seat.entity)
	seat.player().Status, seat.state().Deadline = status, 0
	switch status {
	case StatusJoining:
		seat.state().Deadline = s.now.Number + s.limits.JoinTimeout
	case StatusAway:
		seat.state().Deadline = s.now.Number + s.limits.Grace
	}
}

func (s *Server) notify(callback func(*Authority, PlayerID), seat *seat) {
	if callback != nil {
		callback(&s.authority, seat.Player)
	}
}

func (s *Server) onConnect(seat *seat) {
	s.entities.Mark(seat.entity)
	seat.state().Connected = true
	if s.awaitsLoad(seat) {
		return
	}
	switch seat.status() {
	case StatusExpected:
		s.setStatus(seat, StatusPlaying)
		s.notify(s.game.rules.Join, seat)
	case StatusAway:
		s.setStatus(seat, StatusPlaying)
		s.notify(s.game.rules.Return, seat)
	}
}

func (s *Server) onDisconnect(seat *seat) {
	s.entities.Mark(seat.entity)
	seat.state().Connected = false
	if seat.status() == StatusPlaying {
		s.setStatus(seat, StatusAway)
		s.notify(s.game.rules.Disconnect, seat)
	}
}

// expireReconnects tells the game of the players who did not follow the match here.
func (s *Server) expireReconnects() {
	if s.reconnectDeadline == 0 || s.now.Number < s.reconnectDeadline {
		return
	}
	s.reconnectDeadline = 0
	for _, seat := range s.seats {
		if seat.state().Connected {
			s.queueDisconnect(seat.Player)
		}
	}
}

var errOverdue = &Refusal{CodeDeadlineExceeded, "the seat was not taken in time: queue again"}

// vacateSeats removes those who were kicked or whose time is up, and abandons a match that nobody is left in.
func (s *Server) vacateSeats() {
	for i := 0; i < len(s.seats); i++ {
		seat := s.seats[i]
		deadline := seat.state().Deadline
		overdue := deadline != 0 && s.now.Number >= deadline
		switch {
		case seat.transit == arrived:
			s.leave(seat, errMovedOn)
		case seat.transit == underWay: // if the move fails, the game needs the seat to give back what was carried
			if overdue {
				seat.dismiss(errOverdue.Reason)
			}
			continue
		case seat.dismissal != "":
			s.leave(seat, &Refusal{CodePermissionDenied, seat.dismissal})
		case overdue:
			s.leave(seat, errOverdue)
		default:
			continue
		}
		i = -1 // Rules.Leave may have kicked anybody
	}
	playing := slices.ContainsFunc(s.seats, func(seat *seat) bool { return !seat.Spectator })
	if !playing && !s.limits.KeepEmpty && (s.departed.any() || s.now.Number >= s.limits.JoinTimeout) {
		s.authority.End(Result{Abandoned: true, Reason: fmt.Sprintf("no player is left after %d ticks", s.now.Number)})
	}
}

func (s *Server) leave(seat *seat, why *Refusal) {
	s.notify(s.game.rules.Leave, seat)
	// The seat goes first, so that a Despawn callback cannot give the player anything new.
	s.seats = remove(s.seats, seat)
	s.replicator.RemoveViewer(seat.viewer)
	s.now.destroy(seat.entity)
	for _, e := range seat.owned {
		if ownerOf(e) == seat.Player {
			s.now.destroy(e)
		}
	}
	s.seeOff(seat, why)
	for i := range s.pending {
		if c := &s.pending[i]; c.link != nil && PlayerID(c.Player) == seat.Player {
			c.link.Close(why)
			c.link = nil
		}
	}
	s.departed.add(seat.Player)
	for _, other := range s.seats {
		if other.player().Following == seat.Player {
			s.authority.Follow(other.Player, 0)
		}
	}
}
