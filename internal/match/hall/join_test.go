package hall

import (
	"bytes"
	"io"
	"slices"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/token"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// later adds a field that only a later release knows.
func later[M proto.Message](m M) M {
	m.ProtoReflect().SetUnknown(protowire.AppendString(protowire.AppendTag(nil, 99, protowire.BytesType), "news"))
	return m
}

func responded(c *client) bool {
	return slices.ContainsFunc(c.messages(), func(m *pb.ServerMessage) bool { return m.GetResponse() != nil })
}

func TestAClientOfALaterReleaseIsServedInTheVersionThatBothSpeak(t *testing.T) {
	table := newTable(t)
	hello := later(table.hello(func(h *pb.Hello) { h.Protocols = []uint32{3, 1} }))
	c := call(table.hall, hello, later(&pb.ClientMessage{}), later(request(1)))
	if welcome := table.welcomed(c); welcome.Protocol != 1 {
		t.Errorf("the welcome is %v", welcome)
	}
	table.until("the request after the unknown message is answered", func() bool { return responded(c) })

	table.refused(call(table.hall, table.hello(func(h *pb.Hello) { h.Protocols = []uint32{3} })), sessioncore.CodeUnimplemented, "versions 1 to 2")
	table.refused(call(table.hall, later(table.hello(func(h *pb.Hello) { h.Proof = nil }))), sessioncore.CodeUnauthenticated, "no proof")
}

func TestAUsedTokenCannotWaitUntilItsUseIsForgotten(t *testing.T) {
	onVirtualTime(t, func(t table) {
		hello := t.hello(withToken(time.Now()))
		t.welcomed(call(t.hall, hello))
		thief := proto.CloneOf(hello)
		thief.Instance[0]++
		standby := newHall(t, t.hall.config.Game)
		standby.Expect(t.saved())
		t.refused(call(standby, thief), sessioncore.CodeUnavailable, "does not run here")

		// Nor between the hello and the tick.
		time.Sleep(token.JoinLifetime + token.Leeway - time.Second)
		c := call(t.hall, thief)
		time.Sleep(2 * time.Second)
		forgetExpired(t.entries)
		t.refused(c, sessioncore.CodeUnauthenticated, "expired")
	})
}

func TestAKickedPlayersSeatKeyLearnsNothing(t *testing.T) {
	table := newTable(t)
	table.server.Remove(1, "be kinder")
	table.tick()
	table.Announce(&pb.Route{Addresses: []string{"192.0.2.2:1"}}, false)
	c := call(table.hall, table.hello(nil))
	table.refused(c, sessioncore.CodePermissionDenied, "no seat")
	if len(c.messages()) > 0 {
		t.Errorf("the client was told %v", c.messages())
	}
}

func TestAClientThatEndsItsStreamIsToldToKeepItOpen(t *testing.T) {
	table := newTable(t)
	c := newClient(bytes.NewReader(frames(table.hello(nil))))
	c.connect(table.hall)
	table.refused(c, sessioncore.CodeInvalidArgument, "keep it open")
}

func TestAGuestsUnaskedYesIsNotTakenForItsAnswer(t *testing.T) {
	onVirtualTime(t, func(t table) {
		stored := func(code uint32) *pb.ClientMessage {
			return &pb.ClientMessage{Kind: &pb.ClientMessage_Stored{Stored: &pb.Status{Code: code}}}
		}
		c := newClient(nil)
		c.says = io.MultiReader(bytes.NewReader(frames(t.hello(nil), stored(0))), pause(2*time.Second), bytes.NewReader(frames(stored(9))), silence{c})
		c.connect(t.hall)
		t.welcomed(c)
		time.Sleep(time.Second)
		guest := &Guest{link: t.links[1]}
		if err := guest.Store(t.Context(), t.saved()); !protocol.Refused(err, sessioncore.CodeFailedPrecondition) {
			t.Errorf("got %v", err)
		}
	})
}
