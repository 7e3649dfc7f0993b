package hall

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/testkit/testgame/frozen"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// recorded returns the lines of a section of the recording, whose top says what they are.
func recorded(section string) (lines []string) {
	_, text, _ := strings.Cut(string(must(os.ReadFile("testdata/v1.connections.txt"))), "\n= "+section+"\n")
	text, _, _ = strings.Cut(text, "\n\n")
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(strings.Split(line, " #")[0]))
	}
	return lines
}

func bytesOf(line string) []byte { return must(hex.DecodeString(line[2:])) }

func decode[M proto.Message](line string, m M) M {
	return must(m, protocol.Read(bytes.NewReader(bytesOf(line)), protocol.MaxServerFrame, m))
}

// covers reports whether got has every field of want. Some need only be there, as they differ from run to run.
func covers(got, want protoreflect.Message) bool {
	varying := []protoreflect.Name{"certificate_pins", "instance", "baseline", "state", "tick", "entries"}
	ok := len(want.GetUnknown()) == 0
	for field, value := range want.Range {
		switch {
		case slices.Contains(varying, field.Name()):
			ok = ok && got.Has(field)
		case field.Message() != nil && !field.IsList():
			ok = ok && got.Has(field) && covers(got.Get(field).Message(), value.Message())
		default:
			ok = ok && got.Get(field).Equal(value)
		}
	}
	return ok
}

type oneKey ed25519.PublicKey

func (k oneKey) PublicKey(context.Context, string) (ed25519.PublicKey, error) {
	return ed25519.PublicKey(k), nil
}

// converse says a client's recorded lines to today's server. For each of the server's lines, it gives the server
// the same cause to speak, and calls heard with what it says.
func converse(t *testing.T, section string, lines []string, key ed25519.PublicKey, heard func(line string, got *pb.ServerMessage)) error {
	table := tableOf(t, frozen.Game)
	h := table.hall
	h.config.Keys, h.config.GRPC, table.recovered = oneKey(key), true, 1
	if section == "parked" {
		h = newHall(t, frozen.Game)
		h.Expect(table.saved())
	}
	says, say := io.Pipe()
	c := newClient(says)
	c.connect(h)
	defer say.Close()
	defer clientConn{c}.Close(transport.CodeNormal, "")
	var count int
	stored := make(chan error, 1)
	for _, line := range lines {
		if line[0] == '>' {
			must(say.Write(bytesOf(line)))
			if line != lines[0] && decode(line, &pb.ClientMessage{}).GetStored() != nil {
				if err := <-stored; !protocol.Refused(err, sessioncore.CodeFailedPrecondition) || table.links[3].gathered.Load() != 1 {
					t.Errorf("the client's answers were read as %v and %d", err, table.links[3].gathered.Load())
				}
			}
			continue
		}
		switch want := decode(line, &pb.ServerMessage{}); {
		case want.GetDirections().GetStandby() != nil:
			table.Announce(want.GetDirections().Standby, true)
			table.tick()
		case want.GetCheckpoint() != nil:
			checkpoint, guest := table.saved(), &Guest{link: table.links[3]}
			checkpoint.Purpose = pb.Checkpoint_PURPOSE_PREPARE
			go func() { stored <- guest.Store(t.Context(), checkpoint) }()
		case want.GetResult() != nil:
			table.End("closing time")
			for table.Result() == nil {
				table.tick()
			}
		}
		table.until("the server speaks", func() bool { return len(c.messages()) > count })
		heard(line, c.messages()[count])
		count++
	}
	if section == "token" {
		table.until("the server closes", func() bool { return c.err() != nil })
	}
	return c.err()
}

func TestTodaysServerUnderstandsAClientOfVersion1(t *testing.T) {
	key := must(hex.DecodeString(recorded("lobby's key")[0]))
	for _, section := range []string{"guest", "token", "parked", "mismatch"} {
		var compared int
		ended := converse(t, section, recorded(section), key, func(line string, got *pb.ServerMessage) {
			want := decode(line, &pb.ServerMessage{})
			compared++
			if !covers(got.ProtoReflect(), want.ProtoReflect()) {
				t.Errorf("%s: got %v, want %v", section, got, want)
			}
			if checkpoint := want.GetCheckpoint(); checkpoint != nil {
				if err := newHall(t, frozen.Game).Rehearse(checkpoint); err != nil {
					t.Errorf("the recorded checkpoint cannot be taken over: %v", err)
				}
			}
		})
		if closed, _ := errors.AsType[*transport.CloseError](ended); compared == 0 || section == "token" && closed.Code != 17 {
			t.Errorf("%s: after %d messages, the connection ended with %#v", section, compared, ended)
		}
	}
}

// The server is the recorded one, with all that a later release could add: fields, messages, a stream and codes.
func TestTodaysClientUnderstandsAServerOfVersion1AndOfALaterRelease(t *testing.T) {
	tcp, udp, err := listener.Bind("127.0.0.1:0")
	must(tcp, err).Close()
	port := must(listener.Listen(udp, certificate, listener.Config{}))
	defer port.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	invite := must(protocol.ParseInvite(recorded("invite")[0]))
	invite.Route = &pb.Route{Addresses: []string{port.Addr().String()}, CertificatePins: transport.PinBytes(certificate.Pins())}

	stage, joined := sessioncore.NewStage(frozen.Game), make(chan *clientsdk.Match, 1)
	go func() {
		match, err := clientsdk.JoinInvite(ctx, stage, clientsdk.Invitee{Invite: protocol.FormatInvite(later(invite)), DisplayName: "Ann"}, clientsdk.JoinOptions{UDPOnly: true})
		joined <- match
		if err != nil {
			t.Error(err)
		}
	}()
	lines := recorded("guest")
	seat := func(want *pb.Hello) (transport.Conn, transport.Stream) {
		conn := must(port.Accept(ctx))
		stream := must(conn.AcceptStream(ctx))
		var hello pb.Hello
		want.HostOffer, want.Protocols = nil, append(want.Protocols, 2)
		if err := protocol.Read(stream, protocol.MaxClientFrame, &hello); err != nil || !covers(hello.ProtoReflect(), want.ProtoReflect()) {
			t.Fatalf("got %v, %v; want %v", &hello, err, want)
		}
		must(must(conn.OpenStream(ctx)).Write([]byte("a later kind of stream")))
		directions := decode(lines[2], &pb.ServerMessage{})
		directions.GetDirections().CertificatePins = invite.Route.CertificatePins
		must(stream.Write(slices.Concat(bytesOf(lines[1]), frames(later(&pb.ServerMessage{}), later(directions)), bytesOf(lines[3]))))
		return conn, stream
	}
	conn, stream := seat(decode(lines[0], &pb.Hello{}))
	match := <-joined
	defer match.Disconnect()
	until := func(done func(error) bool) {
		for !done(match.Update(time.Millisecond)) && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
	}

	var total int32
	_ = clientsdk.Request(match, frozen.Add, wrapperspb.Int32(5), func(r *wrapperspb.Int32Value, _ error) { total = r.GetValue() })
	var asked pb.ClientMessage
	must(0, protocol.Read(stream, protocol.MaxClientFrame, &asked))
	want, answer := decode(lines[4], &pb.ClientMessage{}), decode(lines[5], &pb.ServerMessage{})
	want.GetRequest().Id, answer.GetResponse().Id = asked.GetRequest().GetId(), asked.GetRequest().GetId()
	must(stream.Write(frames(answer)))
	until(func(error) bool { return total != 0 })
	if _, _, spawned := frozen.Counters.OwnedBy(stage, 3); total != 5 || !spawned || !covers(asked.ProtoReflect(), want.ProtoReflect()) {
		t.Errorf("the request %v was answered with %d; the player's entity shows: %v", &asked, total, spawned)
	}

	// It comes back after an unknown code below 17, and gives up at an unknown one above.
	conn.Close(transport.FirstProtocolCode-1, "a later reason to retry")
	again := decode(lines[0], &pb.Hello{})
	again.Epoch, again.Proof = 1, &pb.Hello_SeatKey{SeatKey: decode(lines[1], &pb.ServerMessage{}).GetWelcome().SeatKey}
	conn, _ = seat(again)
	until(func(error) bool { return match.Stats().Reconnects == 1 })
	conn.Close(99, "a later reason to give up")
	until(func(err error) bool { return err != nil })
	if err := match.Update(0); err == nil || !strings.Contains(err.Error(), "a later reason to give up") {
		t.Errorf("the seat ended with %v", err)
	}
}
