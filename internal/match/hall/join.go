package hall

import (
	"cmp"
	"context"
	"crypto/hmac"
	"encoding/hex"
	"errors"
	"math"
	"time"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// helloTimeout is how long a connection may take to prove its right to a seat.
	helloTimeout   = 10 * time.Second
	maxOfferedPins = 8
)

// credential is a client's proven right to a seat.
type credential struct {
	slot *Slot
	// player is 0 for a guest, who has yet to be given one.
	player sessioncore.PlayerID
	// spectator is the account of one who has come to watch, and has no player.
	spectator string
	// entry names a first join, which no other client may repeat until it expires. A seat key has none.
	entry   string
	expires time.Time
}

// serve looks after a connection until it ends.
func (h *Hall) serve(conn listener.Conn) {
	l := &link{conn: conn}
	m, p, err := h.findMatch(l)
	if err == nil && p.spectator == "" {
		err = m.seat(l, p)
	}
	switch {
	case errors.Is(err, errMismatch):
		h.linger(l)
	case err != nil:
		h.log.Debug("turned a connection away", "from", conn.RemoteAddr(), "reason", err)
	case p.spectator != "":
		err = m.watch(l, p.spectator)
		m.log.Info("spectator left", "account", p.spectator, "from", conn.RemoteAddr(), "reason", cmp.Or(conn.Err(), err))
	default:
		log := m.log.With("player", l.player, "account", l.account)
		log.Info("player connected", "from", conn.RemoteAddr())
		err = m.play(l)
		log.Info("player disconnected", "reason", cmp.Or(conn.Err(), err))
	}
	protocol.Close(conn, err)
}

var errMismatch = protocol.Refuse(sessioncore.CodeFailedPrecondition, "the match runs another game or version; update the client")

// findMatch takes a connection from its hello to the match that it is for.
func (h *Hall) findMatch(l *link) (*Match, credential, error) {
	p, err := h.readHello(l)
	if err != nil {
		return nil, p, err
	}
	if game := h.config.Game; l.hello.Game != game.Name() || l.hello.Version != game.Version() {
		l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Mismatch{
			Mismatch: &tickhallv1.Mismatch{Game: game.Name(), Version: game.Version(), Schema: game.Schema()},
		}})
		return nil, p, errMismatch
	}
	m, err := p.slot.await(l, p)
	return m, p, err
}

// seat has the next tick give a link its seat.
func (m *Match) seat(l *link, p credential) error {
	ctx, cancel := context.WithTimeout(m.ctx, helloTimeout)
	defer cancel()
	refusal, err := ask(ctx, m, m.beforeTick, func() error { return m.connect(l, p) })
	return cmp.Or(err, refusal)
}

// readHello reads the hello and checks its proof.
func (h *Hall) readHello(l *link) (credential, error) {
	ctx, cancel := context.WithTimeout(h.closing, helloTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		if h.closing.Err() != nil {
			l.conn.Close(transport.CodeShutdown, "the server is shutting down")
		} else {
			protocol.Close(l.conn, protocol.Refuse(sessioncore.CodeDeadlineExceeded, "no hello came in time; send one at once"))
		}
	})()
	var err error
	if l.stream, err = l.conn.AcceptStream(context.Background()); err != nil {
		return credential{}, err
	}
	if err := l.read(&l.hello); err != nil {
		return credential{}, err
	}
	if l.Protocol() == 0 {
		return credential{}, protocol.Refuse(sessioncore.CodeUnimplemented,
			"the server speaks protocol versions 1 to %d, and the client none of them; update the older of the two", protocol.Version)
	}
	if len(l.hello.Instance) != protocol.InstanceBytes {
		return credential{}, protocol.Refuse(sessioncore.CodeInvalidArgument, "a hello's instance must be %d random bytes", protocol.InstanceBytes)
	}
	if offer := l.hello.HostOffer; offer != nil && !validOffer(offer) {
		return credential{}, protocol.Refuse(sessioncore.CodeInvalidArgument, "an offer to host needs a port, and from 1 to %d pins of 32 bytes", maxOfferedPins)
	}
	switch proof := l.hello.Proof.(type) {
	case *tickhallv1.Hello_SeatKey:
		return h.checkKey(proof.SeatKey)
	case *tickhallv1.Hello_Guest:
		return h.checkGuest(proof.Guest, l.hello.Instance)
	case *tickhallv1.Hello_JoinToken:
		if h.config.Keys != nil {
			return h.checkToken(ctx, proof.JoinToken)
		}
	}
	return credential{}, protocol.Refuse(sessioncore.CodeUnauthenticated, "the hello has no proof that this server takes; join through the lobby, or with the host's invite")
}

// validOffer guards the other players, to whom an offer is passed on.
func validOffer(offer *tickhallv1.HostOffer) bool {
	count := len(offer.CertificatePins)
	if offer.Port == 0 || offer.Port > math.MaxUint16 || count == 0 || count > maxOfferedPins {
		return false
	}
	_, err := transport.ParsePins(offer.CertificatePins)
	return err == nil
}

func (h *Hall) checkGuest(guest *tickhallv1.Guest, instance []byte) (credential, error) {
	r, err := h.slot(guest.MatchId)
	if err != nil {
		return credential{}, err
	}
	if !hmac.Equal(guest.Secret, r.inviteSecret()) {
		return credential{}, protocol.Refuse(sessioncore.CodeUnauthenticated, "the invite is forged or damaged; ask the host for it again")
	}
	return credential{slot: r, entry: hex.EncodeToString(instance), expires: time.Now().Add(token.JoinLifetime)}, nil
}

func (h *Hall) checkToken(ctx context.Context, raw string) (credential, error) {
	join, err := token.VerifyJoin(ctx, h.config.Keys, raw, time.Now())
	if errors.Is(err, token.ErrForged) || errors.Is(err, token.ErrExpired) {
		return credential{}, protocol.Refuse(sessioncore.CodeUnauthenticated, "%v", err)
	} else if err != nil {
		return credential{}, err
	}
	r, err := h.slot(join.Match)
	if join.Player == 0 {
		return credential{slot: r, spectator: join.Account}, err
	}
	return credential{slot: r, player: sessioncore.PlayerID(join.Player), entry: join.ID, expires: join.Expires}, err
}
