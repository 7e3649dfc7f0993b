package hall

import (
	"bytes"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func request(id uint64) *pb.ClientMessage {
	return &pb.ClientMessage{Kind: &pb.ClientMessage_Request{Request: &pb.Request{Id: id, Method: testgame.Add.Name(), Body: []byte{8, 1}}}}
}

// FuzzJoin has a match serve all that a client says on its stream. Unless proof is 0, a sound hello comes first,
// with the fields of changes merged into it.
func FuzzJoin(f *testing.F) {
	seed := newTable(f)
	later := frames(request(1), request(1),
		&pb.ClientMessage{Kind: &pb.ClientMessage_Gathered{Gathered: 1}},
		&pb.ClientMessage{Kind: &pb.ClientMessage_Stored{Stored: &pb.Status{Code: 9, Reason: "no"}}},
		&pb.ClientMessage{Kind: &pb.ClientMessage_Quit{Quit: &pb.Quit{}}})
	offer := must(proto.Marshal(&pb.Hello{HostOffer: &pb.HostOffer{Port: 1, CertificatePins: [][]byte{make([]byte, 32)}}}))
	proofs := []func(*pb.Hello){nil, nil, asGuest(seed.slot), withToken(time.Now().Add(24 * time.Hour))}
	for proof, edit := range proofs {
		f.Add(uint8(proof), offer, later)
		f.Add(uint8(0), []byte(nil), append(frames(seed.hello(edit)), later...))
	}
	f.Fuzz(func(t *testing.T, proof uint8, changes, stream []byte) {
		table := newTable(t)
		var says bytes.Buffer
		proof %= uint8(len(proofs))
		if proof > 0 {
			_ = transport.WriteFrame(&says, append(must(proto.Marshal(table.hello(proofs[proof]))), changes...))
		}
		says.Write(stream)
		var hello pb.Hello
		_ = protocol.Read(bytes.NewReader(says.Bytes()), protocol.MaxClientFrame, &hello)
		c := newClient(&says)
		testmem.Within(t, 2<<20+500*says.Len(), func() {
			c.connect(table.hall)
			table.until("the connection ends", func() bool { return c.err() != nil })
			table.tick()
		})

		proved := hello.GetJoinToken() != "" || bytes.Equal(hello.GetGuest().GetSecret(), table.slot.inviteSecret()) ||
			hello.GetSeatKey() == table.slot.seatKey(1) || hello.GetSeatKey() == table.slot.seatKey(2)
		if heard := c.messages(); len(heard) > 0 && !proved {
			t.Errorf("the hello %v was answered with %v", &hello, heard[0])
		}
		result := table.Report().Result
		if len(table.links) > 0 || result.GetOutcome() == pb.Outcome_OUTCOME_CRASHED && !bytes.Contains(stream, []byte(testgame.Do.Name())) {
			t.Errorf("%d links are left, and the result is %v", len(table.links), result)
		}
		if protocol.Refused(protocol.Cause(c.err()), sessioncore.CodeDeadlineExceeded) {
			t.Error("the server waited for a stream that had ended")
		}
	})
}
