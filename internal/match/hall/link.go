package hall

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// maxUnsent bounds the messages that wait for a client to read. Past it, the connection is closed.
	maxUnsent = 16
	// messagesPerSecond bounds a client's messages of all kinds, known or not. Past it, the connection is closed.
	messagesPerSecond = 250
	// lingerTime is how long a client has to read its last message and close the connection, and closingTime how
	// long once the hall is closing.
	lingerTime, closingTime = 10 * time.Second, 2 * time.Second
)

// link is one client's connection, as a [sessioncore.Link]. Nothing that the tick calls on it waits.
type link struct {
	conn   listener.Conn
	stream transport.Stream
	hello  tickhallv1.Hello
	// match and player are set once it is seated.
	match  *Match
	player sessioncore.PlayerID

	gathered atomic.Uint32
	// stored carries a would-be host's answer to a checkpoint.
	stored chan error
	// superseded means that the same client has connected again, which is no reason for it to give up.
	superseded bool
	// movedOn means that the client has been told of its move.
	movedOn bool
	// sampled is the traffic that samples have counted.
	sampled transport.Stats
	loss    lossMeter
	account string

	mu     sync.Mutex
	unsent []*tickhallv1.ServerMessage // the first is being written
}

func (l *link) Budget(interval time.Duration) int {
	if l.match.concealsEnd() {
		return 0
	}
	return l.conn.Budget(interval)
}

// Protocol is the version that was agreed, or 0 if there is none.
func (l *link) Protocol() uint32 { return protocol.Agree(l.hello.Protocols) }

func (l *link) SendDatagram(p []byte) error  { return l.conn.SendDatagram(p) }
func (l *link) PollDatagram() ([]byte, bool) { return l.conn.PollDatagram() }

func (l *link) SendBaseline(p []byte) {
	l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Baseline{Baseline: p}})
}

func (l *link) Close(reason *sessioncore.Refusal) {
	if l.superseded {
		reason = protocol.Refuse(sessioncore.CodeUnavailable, "the client has connected again")
	}
	hangUp := func() { go protocol.Close(l.conn, seatless(reason)) }
	if reason.Code == sessioncore.CodeUnavailable || reason.Code == sessioncore.CodeAborted {
		hangUp()
	} else {
		l.match.withhold(hangUp) // the player gives the seat up for good, so a recovery must not bring it back
	}
}

// seatless rewords the engine's refusals of a player who has no seat. On a connection, their codes would send the
// client to look elsewhere.
func seatless(err error) error {
	if protocol.Refused(err, sessioncore.CodeNotFound) || protocol.Refused(err, sessioncore.CodeDeadlineExceeded) {
		return protocol.Refuse(sessioncore.CodePermissionDenied, "%v", err)
	}
	return err
}

// send queues a message. A goroutine to write it exists only while there is something to write.
func (l *link) send(message *tickhallv1.ServerMessage) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.unsent) == maxUnsent {
		go protocol.Close(l.conn, protocol.Refuse(sessioncore.CodeUnavailable, "the client has stopped reading its stream"))
		return
	}
	l.unsent = append(l.unsent, message)
	if len(l.unsent) == 1 {
		go l.write(message)
	}
}

func (l *link) write(message *tickhallv1.ServerMessage) {
	for message != nil {
		if err := protocol.Write(l.stream, message); err != nil {
			protocol.Close(l.conn, err)
		}
		l.mu.Lock()
		l.unsent[0] = nil
		l.unsent, message = l.unsent[1:], nil
		if len(l.unsent) > 0 {
			message = l.unsent[0]
		}
		l.mu.Unlock()
	}
}

// read receives the client's next frame.
func (l *link) read(message proto.Message) error {
	err := protocol.Read(l.stream, protocol.MaxClientFrame, message)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return protocol.Refuse(sessioncore.CodeInvalidArgument, "the client has ended its stream; keep it open for as long as the connection")
	}
	return err
}

// linger leaves the closing to the client, because closing from here would abandon what is unsent.
func (h *Hall) linger(l *link) {
	select {
	case <-l.conn.Done():
	case <-time.After(lingerTime - closingTime):
	case <-h.closing.Done():
	}
	select {
	case <-l.conn.Done():
	case <-time.After(closingTime):
	}
}

// readAll reads the client's messages until its connection ends. It takes one at a time, so a flood waits in the client's
// own buffers.
func (l *link) readAll(handle func(*tickhallv1.ClientMessage)) error {
	allowance := rate.NewLimiter(messagesPerSecond, messagesPerSecond)
	for {
		var message tickhallv1.ClientMessage
		if err := l.read(&message); err != nil {
			return err
		}
		if !allowance.Allow() {
			return protocol.Refuse(sessioncore.CodeResourceExhausted, "a client may send %d messages a second on its stream; send fewer", messagesPerSecond)
		}
		if message.GetQuit() != nil {
			return protocol.Refuse(protocol.CodeQuit, "the player has quit") // the tick finds it in the link's Err
		}
		handle(&message)
	}
}

// play looks after a seated client's connection until it ends.
func (m *Match) play(l *link) error {
	defer context.AfterFunc(m.ctx, func() { protocol.Close(l.conn, m.slot.dismiss(l, l.player)) })()
	return l.readAll(func(message *tickhallv1.ClientMessage) {
		switch kind := message.Kind.(type) {
		case *tickhallv1.ClientMessage_Request:
			// An error means that the match has stopped here. The client asks again wherever it goes next.
			if response, err := m.Request(m.ctx, l.player, kind.Request); err == nil {
				l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Response{Response: response}})
			}
		case *tickhallv1.ClientMessage_Gathered:
			l.gathered.Store(kind.Gathered)
		case *tickhallv1.ClientMessage_Stored:
			select {
			case l.stored <- protocol.FromStatus(kind.Stored):
			default:
			}
		}
	})
}
