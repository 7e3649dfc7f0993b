package misbehave

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"runtime"
	"strings"
	"time"

	"github.com/quic-go/quic-go"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// line is a game connection and its first stream.
type line struct {
	transport.Conn
	stream transport.Stream
}

func (l line) read() (*tickhallv1.ServerMessage, error) {
	var message tickhallv1.ServerMessage
	return &message, protocol.Read(l.stream, protocol.MaxServerFrame, &message)
}

// repeat writes p again and again, until the connection ends.
func (l line) repeat(p []byte, pause time.Duration) error {
	for l.Err() == nil {
		_, _ = l.stream.Write(p) // Err says why
		time.Sleep(pause)
	}
	return l.Err()
}

func frame(m proto.Message) []byte {
	var p bytes.Buffer
	_ = protocol.Write(&p, m) // a buffer takes anything
	return p.Bytes()
}

// connect calls use with a connection, which it closes when use returns or ctx ends.
func (c *Client) connect(ctx context.Context, use func(line) error) error {
	secure := identity.ClientConfig(c.trust)
	secure.NextProtos, secure.CurvePreferences = []string{transport.ALPN}, []tls.CurveID{tls.X25519}
	config := quicconn.Config(quicconn.DefaultIdleTimeout)
	config.InitialStreamReceiveWindow, config.MaxStreamReceiveWindow = 4<<10, 4<<10 // so that not reading shows soon
	select {
	case c.dialing <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	// A handshake that is given up tells the server nothing, and so would outlast the run.
	dialing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	qc, err := c.endpoint.Dial(dialing, net.UDPAddrFromAddrPort(c.address), secure, config)
	if <-c.dialing; err != nil {
		return err
	}
	l := line{Conn: quicconn.Raw(qc)}
	hangUp := func() { _ = qc.CloseWithError(quic.ApplicationErrorCode(transport.CodeNormal), "") }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	if l.stream, err = l.OpenStream(ctx); err != nil {
		return err
	}
	return use(l)
}

func (c *Client) hello() *tickhallv1.Hello {
	return &tickhallv1.Hello{
		Protocols: []uint32{protocol.Version}, Game: c.Game.Name(), Version: c.Game.Version(),
		Instance: make([]byte, protocol.InstanceBytes), Proof: &tickhallv1.Hello_SeatKey{SeatKey: c.seatKey},
	}
}

// join calls use once the hello has been welcomed.
func (c *Client) join(ctx context.Context, hello *tickhallv1.Hello, use func(line, *tickhallv1.Welcome) error) error {
	return c.connect(ctx, func(l line) error {
		_, _ = l.stream.Write(frame(hello)) // the read says why
		first, err := l.read()
		if err != nil {
			return err
		}
		return use(l, first.GetWelcome())
	})
}

func (c *Client) seated(ctx context.Context, use func(line) error) error {
	return c.join(ctx, c.hello(), func(l line, _ *tickhallv1.Welcome) error { return use(l) })
}

// floodInputs plays, but sends each upload a thousand times, and once more with noise after it.
func (c *Client) floodInputs(ctx context.Context) error {
	return c.seated(ctx, func(l line) error {
		client := sessioncore.NewClient(sessioncore.NewStage(c.Game), func(upload []byte) {
			for sent := 0; sent < 1000 && l.Err() == nil; runtime.Gosched() {
				if l.SendDatagram(upload) == nil {
					sent++
				}
			}
			c.note(nil)
			_ = l.SendDatagram([]byte(string(upload) + rand.Text()))
		})
		for {
			message, err := l.read()
			if err != nil {
				return err
			}
			if baseline, err := c.Game.OpenBaseline(message.GetBaseline()); err == nil {
				client.Apply(baseline)
				break
			}
		}
		for last := time.Now(); l.Err() == nil; runtime.Gosched() {
			for p, ok := l.PollDatagram(); ok; p, ok = l.PollDatagram() {
				_ = client.Receive(p) // it plays on without
			}
			elapsed := time.Since(last)
			last = last.Add(elapsed)
			client.Update(elapsed)
		}
		return l.Err()
	})
}

func request(method string) []byte {
	return frame(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Request{Request: &tickhallv1.Request{Method: method}}})
}

func (c *Client) floodRequests(ctx context.Context) error {
	return c.seated(ctx, func(l line) error {
		go l.repeat(bytes.Repeat(request(c.Method), 100), 0) //nolint:errcheck // the read has the same error
		for {
			message, err := l.read()
			if err != nil {
				return err
			}
			if response := message.GetResponse(); response != nil {
				c.note(protocol.FromStatus(response.Refusal))
			}
		}
	})
}

func (c *Client) floodMessages(ctx context.Context) error {
	return c.seated(ctx, func(l line) error { return l.repeat(bytes.Repeat(frame(&tickhallv1.ClientMessage{}), 1000), 0) })
}

// stallStream asks for a method that does not exist, whose refusal is long, and reads no answer.
func (c *Client) stallStream(ctx context.Context) error {
	return c.seated(ctx, func(l line) error { return l.repeat(request("/"+strings.Repeat("x", 100)+"/x"), 0) })
}

func (c *Client) shakeHands(ctx context.Context) error {
	return c.connect(ctx, func(line) error { return nil })
}

func (c *Client) rejoin(ctx context.Context) error {
	return c.seated(ctx, func(line) error { return nil })
}

func (c *Client) loiter(ctx context.Context) error {
	return c.connect(ctx, func(l line) error {
		<-l.Done()
		return l.Err()
	})
}

// trickle announces the largest hello, and sends it a byte at a time.
func (c *Client) trickle(ctx context.Context) error {
	return c.connect(ctx, func(l line) error {
		_, _ = l.stream.Write(binary.BigEndian.AppendUint32(nil, protocol.MaxClientFrame)) // repeat says why
		return l.repeat([]byte{0}, 200*time.Millisecond)
	})
}

// stuffStreams opens every stream that it may, and fills all but the first, on which the server waits.
func (c *Client) stuffStreams(ctx context.Context) error {
	return c.connect(ctx, func(l line) error {
		for {
			stream, err := l.OpenStream(ctx)
			if err != nil {
				return err
			}
			go stream.Write(stuffing[:]) //nolint:errcheck // it waits until the connection ends
		}
	})
}

var stuffing [1 << 20]byte

func (c *Client) oversize(ctx context.Context) error {
	return c.connect(ctx, func(l line) error { return l.repeat(bytes.Repeat([]byte{0xff}, 4096), 0) })
}

// replayToken shows the join token as another client.
func (c *Client) replayToken(ctx context.Context) error {
	hello := c.hello()
	hello.Instance[0], hello.Proof = 1, &tickhallv1.Hello_JoinToken{JoinToken: c.Assignment.JoinToken}
	return c.join(ctx, hello, func(line, *tickhallv1.Welcome) error { return nil })
}

func (c *Client) loiterOnTCP(ctx context.Context) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", c.address.String())
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	// After ten seconds the server would close it for its silence, which is no eviction.
	_ = conn.SetDeadline(time.Now().Add(9 * time.Second))
	if _, err = conn.Read(make([]byte, 1)); errors.Is(err, io.EOF) {
		return errEvicted
	}
	return err
}
