package hall

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/netip"
	"runtime"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var (
	signer      = token.NewSigner()
	certificate = must(identity.New())
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// table is a hall without a socket, and one match in it that ticks only when the test waits for something. The
// match has the seats 1 and 2, and room for one guest.
type table struct {
	testing.TB
	*Match
}

func newHall(t testing.TB, game *sessioncore.Game) *Hall {
	h := &Hall{Identity: certificate, config: Config{Game: game, Keys: signer}, log: slog.New(slog.DiscardHandler), slots: map[string]*Slot{}}
	h.closing, h.close = context.WithCancel(context.Background())
	t.Cleanup(func() {
		h.close()
		h.running.Wait()
	})
	return h
}

func newTable(t testing.TB) table { return tableOf(t, testgame.Game) }

func tableOf(t testing.TB, game *sessioncore.Game) table {
	server := must(sessioncore.NewServer(game, sessioncore.ServerConfig{
		MatchID: "match", Epoch: 1, Roster: []sessioncore.Seat{{Player: 1}, {Player: 2}}, KeepEmpty: true, JoinTimeout: 100 * time.Hour, Grace: 100 * time.Hour,
	}))
	origin := &pb.Checkpoint{MatchId: "match", Key: []byte("key"), LastPlayer: 2, Seating: &pb.Checkpoint_Seating{Players: 3}}
	return table{t, newHall(t, game).Expect(origin).open(server, origin, sessioncore.RestoreConfig{Epoch: 1})}
}

func (t table) tick() {
	t.Pump(func() { _ = t.server.Step() })
	runtime.Gosched()
}

// until ticks whenever there is work for a tick, until done reports true. It counts its rounds, since the
// clock may be virtual: they take some seconds of CPU.
func (t table) until(what string, done func() bool) {
	t.Helper()
	for rounds := 0; !done(); runtime.Gosched() {
		if len(t.beforeTick)+len(t.afterTick) > 0 {
			t.tick()
		}
		rounds++
		if rounds > 1e8 {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// saved returns a checkpoint of the last tick, with no further tick.
func (t table) saved() *pb.Checkpoint {
	checkpoint := t.wholeHead()
	checkpoint.State = must(t.server.Checkpoint())
	return checkpoint
}

func (t table) hello(edit func(*pb.Hello)) *pb.Hello {
	game := t.hall.config.Game
	hello := &pb.Hello{
		Protocols: []uint32{protocol.Version}, Game: game.Name(), Version: game.Version(),
		Instance: make([]byte, protocol.InstanceBytes), Proof: &pb.Hello_SeatKey{SeatKey: t.slot.seatKey(1)},
	}
	if edit != nil {
		edit(hello)
	}
	return hello
}

func asGuest(r *Slot) func(*pb.Hello) {
	return func(h *pb.Hello) {
		h.Proof = &pb.Hello_Guest{Guest: &pb.Guest{MatchId: r.id, Secret: r.inviteSecret(), DisplayName: "guest"}}
	}
}

func withToken(issued time.Time) func(*pb.Hello) {
	raw := must(signer.SignJoin(token.Join{Match: "match", Player: 1}, issued))
	return func(h *pb.Hello) { h.Proof = &pb.Hello_JoinToken{JoinToken: raw} }
}

func frames(messages ...proto.Message) []byte {
	var stream bytes.Buffer
	for _, m := range messages {
		_ = protocol.Write(&stream, m)
	}
	return stream.Bytes()
}

// client is a connection in memory. The server reads what it was made with, and then waits.
type client struct {
	transport.Conn   // the hall calls no other method
	transport.Stream // nor of this
	says             io.Reader
	stalled          bool // it reads nothing
	done             chan struct{}

	mu     sync.Mutex
	heard  []*pb.ServerMessage
	closed error
}

func newClient(says io.Reader) *client { return &client{says: says, done: make(chan struct{})} }

// call has a hall serve a client that sends these frames and stays.
func call(h *Hall, messages ...proto.Message) *client {
	c := newClient(nil)
	c.says = io.MultiReader(bytes.NewReader(frames(messages...)), silence{c})
	c.connect(h)
	return c
}

func (c *client) connect(h *Hall) {
	h.running.Go(func() { h.serve(listener.Conn{Conn: clientConn{c}, Vouch: func() {}}) })
}

type silence struct{ *client }

func (s silence) Read([]byte) (int, error) {
	<-s.done
	return 0, s.err()
}

func (c *client) err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closed
}

func (c *client) messages() []*pb.ServerMessage {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.heard
}

// answer waits for the server's first message, or its refusal.
func (t table) answer(c *client) (*pb.ServerMessage, error) {
	t.Helper()
	t.until("the server answers", func() bool { return len(c.messages()) > 0 || c.err() != nil })
	if heard := c.messages(); len(heard) > 0 {
		return heard[0], nil
	}
	return nil, protocol.Cause(c.err())
}

func (t table) welcomed(c *client) *pb.Welcome {
	t.Helper()
	first, err := t.answer(c)
	if first.GetWelcome() == nil {
		t.Fatalf("got %v, %v; want a welcome", first, err)
	}
	return first.GetWelcome()
}

func (t table) refused(c *client, code sessioncore.Code, words string) {
	t.Helper()
	t.until("the server closes", func() bool { return c.err() != nil })
	if err := protocol.Cause(c.err()); !protocol.Refused(err, code) || !bytes.Contains([]byte(err.Error()), []byte(words)) {
		t.Fatalf("got %#v; want code %d and %q", err, code, words)
	}
}

// clientConn and clientStream are the server's ends of a client.
type (
	clientConn   struct{ *client }
	clientStream struct{ *client }
)

func (c clientConn) AcceptStream(context.Context) (transport.Stream, error) {
	return clientStream(c), nil
}
func (clientConn) Budget(time.Duration) int       { return 0 }
func (clientConn) PollDatagram() ([]byte, bool)   { return nil, false }
func (clientConn) Stats() transport.Stats         { return transport.Stats{} }
func (clientConn) RemoteAddr() netip.AddrPort     { return netip.MustParseAddrPort("192.0.2.1:1") }
func (c clientConn) Done() <-chan struct{}        { return c.done }
func (c clientConn) Err() error                   { return c.err() }
func (c clientStream) Read(p []byte) (int, error) { return c.says.Read(p) }
func (clientStream) Close() error                 { return nil }

func (c clientConn) Close(code transport.Code, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed == nil {
		c.closed = &transport.CloseError{Code: code, Reason: reason}
		close(c.done)
	}
}

func (c clientStream) Write(frame []byte) (int, error) {
	if c.stalled {
		return silence(c).Read(nil)
	}
	var message pb.ServerMessage
	err := protocol.Read(bytes.NewReader(frame), protocol.MaxServerFrame, &message)
	c.mu.Lock()
	c.heard = append(c.heard, &message)
	c.mu.Unlock()
	if message.GetMismatch() != nil || message.GetResult() != nil {
		clientConn(c).Close(transport.CodeNormal, "")
	}
	return len(frame), err
}
