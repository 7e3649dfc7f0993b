package sessioncore

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

const (
	// maxSeats is the most players and spectators that a match holds at once.
	maxSeats = 1024
	// followTime is how long players have to follow a match that moved before the game hears that they are away.
	followTime = 10 * time.Second
)

// Seat is one player's place in a match. It outlives their connection.
type Seat struct {
	// Player is from 1 to 1,048,575, and is never given twice in a match.
	Player PlayerID
	// Account and Data stay on the server. Name, cut to 64 bytes, goes to every player.
	Account, Name string
	// Team is from 0 to 1,023.
	Team int
	// Data is set by the studio's backend.
	Data      []byte
	Spectator bool
}

func (s Seat) proto() *corev1.Seat {
	return &corev1.Seat{Player: uint32(s.Player), Account: s.Account, Name: s.Name, Team: uint32(s.Team), Data: s.Data, Spectator: s.Spectator}
}

func seatFromProto(s *corev1.Seat) Seat {
	return Seat{PlayerID(s.GetPlayer()), s.GetAccount(), s.GetName(), int(s.GetTeam()), s.GetData(), s.GetSpectator()}
}

type seat struct {
	Seat
	entity  *entity // of the class players
	owned   []*entity
	control control
	caller  caller
	kicked  string // why the seat goes at the end of this tick

	// What follows has no effect on the simulation.
	conn   *conn
	inputs inputRing
	outbox outbox
	eye    geom.Vec3
	hasEye bool
}

func (s *seat) player() *Player   { return global[Player](s.entity) }
func (s *seat) state() *seatState { return (*seatState)(s.entity.root(rootInternal)) }
func (s *seat) status() Status    { return s.player().Status }

func (s *Server) seatIndex(player PlayerID) (int, bool) {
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
		seats = append(seats, seat.Seat)
	}
	for _, h := range s.pending {
		if h.Kind == corev1.Happening_KIND_ADMIT {
			seats = append(seats, seatFromProto(h.Seat))
		}
	}
	return seats
}

func (s *Server) hasSeat(player PlayerID) bool {
	return s.seat(player) != nil || slices.ContainsFunc(s.pending, func(h happening) bool {
		return h.Kind == corev1.Happening_KIND_ADMIT && PlayerID(h.Player) == player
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
	case s.seat(seat.Player) != nil || s.departed[seat.Player]:
		return errSeatTaken(seat.Player)
	case len(s.seats) >= maxSeats:
		return errFull
	}
	return nil
}

func (s *Server) admit(given Seat) {
	seat := s.addSeat(given)
	seat.entity = s.create(s.playerTable(), firstPlayerEntity+EntityID(given.Player), 0)
	*seat.player() = Player{ID: given.Player, Name: given.Name, Team: given.Team, Spectator: given.Spectator}
	seat.state().Deadline = s.now.Number + s.limits.JoinTimeout
	s.now.begin(seat.entity)
}

func (s *Server) addSeat(given Seat) *seat {
	added := &seat{Seat: given, control: newControl(s.game.input), inputs: newInputRing(s.game.input, s.terms.TickRate)}
	i, _ := s.seatIndex(given.Player)
	s.seats = slices.Insert(s.seats, i, added)
	return added
}

// Remove takes a player's seat on the next tick, because they quit or an operator said so.
func (s *Server) Remove(player PlayerID, reason string) {
	s.queue(corev1.Happening_KIND_REMOVE, player).Text = reason
}

func (s *Server) setStatus(seat *seat, status Status) {
	if seat.status() == status {
		return
	}
	s.mark(seat.entity)
	seat.player().Status, seat.state().Deadline = status, 0
	switch status {
	case StatusJoining:
		seat.state().Deadline = s.now.Number + s.limits.JoinTimeout
	case StatusAway:
		seat.state().Deadline = s.now.Number + s.limits.Grace
	}
}

func (s *Server) tell(callback func(*Authority, PlayerID), seat *seat) {
	if callback != nil {
		callback(&s.authority, seat.Player)
	}
}

func (s *Server) connected(seat *seat) {
	s.mark(seat.entity)
	seat.state().Connected = true
	switch seat.status() {
	case StatusExpected:
		s.setStatus(seat, StatusPlaying)
		s.tell(s.game.rules.Join, seat)
	case StatusAway:
		s.setStatus(seat, StatusPlaying)
		s.tell(s.game.rules.Return, seat)
	}
}

func (s *Server) disconnected(seat *seat) {
	s.mark(seat.entity)
	if seat.state().Connected = false; seat.status() == StatusPlaying {
		s.setStatus(seat, StatusAway)
		s.tell(s.game.rules.Disconnect, seat)
	}
}

// disconnectOrphans tells the game of the players who did not follow the match here.
func (s *Server) disconnectOrphans() {
	if s.orphanedAt == 0 || s.now.Number < s.orphanedAt {
		return
	}
	s.orphanedAt = 0
	for _, seat := range s.seats {
		if seat.state().Connected {
			s.lost(seat.Player)
		}
	}
}

// emptySeats removes those who were kicked or whose time is up, and abandons a match that nobody is left in.
func (s *Server) emptySeats() {
	for i := 0; i < len(s.seats); i++ {
		seat := s.seats[i]
		switch deadline := seat.state().Deadline; {
		case seat.kicked != "":
			s.leave(seat, &Refusal{CodePermissionDenied, seat.kicked})
		case deadline != 0 && s.now.Number >= deadline:
			s.leave(seat, &Refusal{CodeDeadlineExceeded, "the seat was not taken in time: queue again"})
		default:
			continue
		}
		i = -1 // Rules.Leave may have kicked anybody
	}
	playing := slices.ContainsFunc(s.seats, func(seat *seat) bool { return !seat.Spectator })
	if !playing && !s.limits.KeepEmpty && (len(s.departed) > 0 || s.now.Number >= s.limits.JoinTimeout) {
		s.authority.End(Result{Abandoned: true, Reason: fmt.Sprintf("no player is left after %d ticks", s.now.Number)})
	}
}

func (s *Server) leave(seat *seat, why *Refusal) {
	s.tell(s.game.rules.Leave, seat)
	// The seat goes first, so that a Despawn callback cannot give the player anything new.
	s.seats = remove(s.seats, seat)
	s.now.destroy(seat.entity)
	for _, e := range seat.owned {
		if e.owner() == seat.Player {
			s.now.destroy(e)
		}
	}
	if seat.conn != nil {
		seat.conn.close(why)
	}
	for i := range s.pending {
		if h := &s.pending[i]; h.link != nil && PlayerID(h.Player) == seat.Player {
			h.link.Close(why)
			h.link = nil
		}
	}
	seat.outbox.acknowledge(s, seat.outbox.next())
	s.departed[seat.Player] = true
	for _, other := range s.seats {
		if other.player().Following == seat.Player {
			s.authority.Follow(other.Player, 0)
		}
	}
}
