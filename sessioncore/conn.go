package sessioncore

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
)

// Link is a server's end of one player's connection. None of its methods may block, or call the server.
// It will never gain a method.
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
	// [CodeResourceExhausted] for own entities that outgrow a snapshot or a view that outgrows a baseline, and
	// [CodeUnavailable] for silence, after which the player may connect again.
	Close(why *Refusal)
}

// How long a connection may go without acknowledging anything.
const (
	sendBlind    = time.Second      // after a baseline: then snapshots wait for it to arrive
	baselineTime = 15 * time.Second // after a baseline: then it is closed
	pauseTime    = 3 * time.Second  // in play: then it is paused
	silenceTime  = time.Minute      // paused: then it is closed
)

type connState uint8

const (
	wantsBaseline connState = iota
	awaitsBaseline
	live
	paused // it has no views and costs nothing, and gets a new baseline when it speaks again
)

// conn is what a server knows of one connection.
type conn struct {
	server *Server
	seat   *seat
	link   Link
	state  connState
	heard  uint32 // the tick of the last progress

	generation uint32      // counts baselines
	sequence   uint32      // of the last datagram
	acked      uint64      // bit i: datagram sequence-i arrived
	newestAck  uint32      // a sequence
	ticks      [128]uint32 // of recent datagrams, by sequence
	rtt        float64     // smoothed, in ticks
	echo       uint32      // the serial of the newest upload, or 0
	lateAt     uint32      // the last tick whose input was missing

	views [2][]*view // those that stay put and those that roam, in no order
	lanes [2][]*view // those with something to send, by id: the player's own, and the rest
	woken []*view    // those that join the lanes at the next snapshot
	spare fifo.Pool[view]
	found *view // of the entity that noteViews was last called on

	outlook    outlook // as of the last snapshot
	newOutlook bool    // all that it sees must be thought over

	crowd crowd
	mail  mail
}

// Connect gives a seat a link on the next tick, in place of any that it has. A baseline follows.
func (s *Server) Connect(player PlayerID, link Link) error {
	if s.stopped != nil {
		return s.stopped
	}
	if !s.hasSeat(player) {
		return errNoSeat
	}
	s.queue(corev1.Happening_KIND_CONNECT, player).link = link
	return nil
}

// Disconnect says that a link has ended. Its seat waits for [ServerConfig.Grace]. A link that the server has
// dropped already is ignored.
func (s *Server) Disconnect(link Link) {
	if i := slices.IndexFunc(s.conns, func(c *conn) bool { return c.link == link }); i >= 0 {
		player := s.conns[i].seat.Player
		s.conns[i].detach()
		s.lost(player)
	}
	if i := slices.IndexFunc(s.pending, func(h happening) bool { return h.link == link }); i >= 0 {
		s.pending[i].link = nil
		s.lost(PlayerID(s.pending[i].Player))
	}
}

// lost tells the game that a player is away, unless they have another link.
func (s *Server) lost(player PlayerID) {
	if seat := s.seat(player); seat != nil && seat.conn != nil {
		return
	}
	if !slices.ContainsFunc(s.pending, func(h happening) bool { return h.link != nil && PlayerID(h.Player) == player }) {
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
		seat.conn.close(&Refusal{CodeAborted, "a newer connection has taken this seat"})
	}
	seat.conn = &conn{server: s, seat: seat, link: link}
	s.conns = append(s.conns, seat.conn)
}

func (c *conn) detach() {
	c.dropViews()
	c.seat.conn, c.server.conns = nil, remove(c.server.conns, c)
}

func (c *conn) close(why *Refusal) {
	c.detach()
	c.link.Close(why)
}

// drop closes a connection that no other replaces.
func (c *conn) drop(why *Refusal) {
	c.close(why)
	c.server.lost(c.seat.Player)
}

// watching reports whether the connection has views.
func (c *conn) watching() bool { return c.state == awaitsBaseline || c.state == live }

// interval returns the ticks between its snapshots.
func (c *conn) interval() uint32 {
	if _, local := c.link.(*localLink); local {
		return 1
	}
	return c.server.terms.SendInterval
}

// due reports whether it gets a snapshot on this tick.
func (c *conn) due() bool {
	now := c.server.now.Number
	return now%c.interval() == 0 && (c.state == live || c.state == awaitsBaseline && !c.quietFor(sendBlind))
}

func (c *conn) quietFor(d time.Duration) bool {
	return c.server.now.Number-c.heard > c.server.ticksIn(d)+2*c.server.terms.SendInterval
}

// sync brings clients up to date with the tick that has just run.
func (s *Server) sync() {
	if s.now.Number%s.terms.SendInterval == 0 || s.now.Mode.Is(ModeHost) {
		s.updateViews()
		s.sender.sendSnapshots()
	}
	for _, c := range slices.Backward(s.conns) {
		switch {
		case c.state == wantsBaseline && c.seat.status() >= StatusPlaying:
			c.sendBaseline()
		case c.state == live && (c.quietFor(pauseTime) || c.swamped()):
			c.dropViews()
			c.state = paused
		case c.state == awaitsBaseline && c.quietFor(baselineTime), c.state == paused && c.quietFor(silenceTime):
			c.drop(&Refusal{CodeUnavailable, "the client acknowledges nothing that the server sends: check the network, and connect again"})
		}
	}
}

// swamped reports whether unacknowledged removals have piled up far beyond the size of the world.
func (c *conn) swamped() bool { return len(c.lanes[0])+len(c.lanes[1]) > 4*c.server.count+4096 }

// sent notes a datagram, or a baseline, of this tick.
func (c *conn) sent() {
	c.sequence, c.acked = c.sequence+1, c.acked<<1
	c.ticks[c.sequence%uint32(len(c.ticks))] = c.server.now.Number
}

func (c *conn) tickOf(sequence uint32) uint32 { return c.ticks[sequence%uint32(len(c.ticks))] }
