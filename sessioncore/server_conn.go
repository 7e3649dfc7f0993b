package sessioncore

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// Link is a server's end of one player's connection. None of its methods may block, or call the server.
// It will never gain a method. One that also has the method "Protocol() uint32" speaks that version of the datagrams, or the newest
// that the server has, and any other speaks version 1. A [Client] learns which from its baseline.
type Link interface {
	// Budget returns how many bytes can be sent now and still arrive fresh. Zero skips this snapshot.
	Budget(interval time.Duration) int
	// SendDatagram sends a copy of p. An error counts as a loss.
	SendDatagram(p []byte) error
	// PollDatagram returns a datagram that has arrived, which is read before the next call.
	PollDatagram() ([]byte, bool)
	// SendBaseline delivers p reliably, to [Game.OpenBaseline]. At most one is on its way.
	SendBaseline(p []byte)
	// Close says that the server has dropped the link, and why: [CodeAborted] for a newer connection,
	// [CodePermissionDenied] for a kick, [CodeDeadlineExceeded] for a seat that timed out,
	// [CodeResourceExhausted] for own entities that outgrow a snapshot or a view that outgrows a baseline,
	// [CodeOutOfRange] for a [Move], and [CodeUnavailable] for silence, after which the player may connect again.
	Close(why *Refusal)
}

func protocolOf(link Link) uint32 {
	if versioned, ok := link.(interface{ Protocol() uint32 }); ok {
		return min(max(versioned.Protocol(), 1), engine.Protocol)
	}
	return 1
}

// Connect gives a seat a link on the next tick, in place of any that it has. A baseline follows.
func (s *Server) Connect(player PlayerID, link Link) error {
	if s.stopped != nil {
		return s.stopped
	}
	if slices.Contains(s.movedOn, player) {
		return errMovedOn
	}
	if seat := s.seat(player); !s.hasSeat(player) || seat != nil && seat.forsaken() {
		return errNoSeat
	}
	s.queue(corev1.Happening_KIND_CONNECT, player).link = link
	return nil
}

// Disconnect says that a link has ended. Its seat waits for [ServerConfig.Grace]. A link that the server has
// dropped already is ignored.
func (s *Server) Disconnect(link Link) {
	if i := slices.IndexFunc(s.connected, func(seat *seat) bool { return seat.link == link }); i >= 0 {
		seat := s.connected[i]
		s.detach(seat)
		s.queueDisconnect(seat.Player)
	}
	if i := slices.IndexFunc(s.farewells, func(f farewell) bool { return f.seat.link == link }); i >= 0 {
		s.farewells[i].closeAt = 0
	}
	if i := slices.IndexFunc(s.pending, func(c command) bool { return c.link == link }); i >= 0 {
		s.pending[i].link = nil
		s.queueDisconnect(PlayerID(s.pending[i].Player))
	}
}

// queueDisconnect tells the game on the next tick that a player is away, unless they have another link.
func (s *Server) queueDisconnect(player PlayerID) {
	if seat := s.seat(player); seat != nil && seat.conn != nil {
		return
	}
	if !slices.ContainsFunc(s.pending, func(c command) bool { return c.link != nil && PlayerID(c.Player) == player }) {
		s.queue(corev1.Happening_KIND_DISCONNECT, player)
	}
}

func (s *Server) attach(player PlayerID, link Link) {
	seat := s.seat(player)
	if seat == nil {
		link.Close(errNoSeat)
		return
	}
	if seat.conn != nil {
		s.closeLink(seat, &Refusal{CodeAborted, "a newer connection has taken this seat"})
	}
	interval := s.terms.SendInterval
	if _, local := link.(*localLink); local {
		interval = 1
	}
	s.connectSeat(seat, link, interval)
}

func (s *Server) connectSeat(seat *seat, link Link, interval uint32) {
	seat.link = link
	seat.conn = s.replicator.Connect(seat.viewer, link, protocolOf(link), interval)
	s.connected = append(s.connected, seat)
}

// detach forgets a seat's link.
func (s *Server) detach(seat *seat) {
	seat.conn.Close()
	seat.link, seat.conn = nil, nil
	s.connected = remove(s.connected, seat)
}

// closeLink forgets a seat's link, and tells the link why.
func (s *Server) closeLink(seat *seat, why *Refusal) {
	link := seat.link
	s.detach(seat)
	link.Close(why)
}

// dropLink closes a link that no other replaces, and tells the game.
func (s *Server) dropLink(seat *seat, why *Refusal) {
	s.closeLink(seat, why)
	s.queueDisconnect(seat.Player)
}
