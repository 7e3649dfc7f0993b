package hall

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// onVirtualTime runs a test whose clock stands still until it sleeps.
func onVirtualTime(t *testing.T, test func(table)) {
	synctest.Test(t, func(t *testing.T) { test(newTable(t)) })
}

func TestLimitTimeForAHello(t *testing.T) {
	onVirtualTime(t, func(t table) {
		hello := frames(t.hello(nil))
		trickle := func(rest time.Duration) *client {
			c := newClient(nil)
			c.says = io.MultiReader(bytes.NewReader(hello[:9]), pause(rest), bytes.NewReader(hello[9:]), silence{c})
			c.connect(t.hall)
			time.Sleep(rest)
			return c
		}
		t.welcomed(trickle(helloTimeout - time.Millisecond))
		t.refused(trickle(helloTimeout+time.Millisecond), sessioncore.CodeDeadlineExceeded, "no hello")
	})
}

type pause time.Duration

func (p pause) Read([]byte) (int, error) {
	time.Sleep(time.Duration(p))
	return 0, io.EOF
}

func TestLimitAFrameFromAClient(t *testing.T) {
	table := newTable(t)
	padded := func(size int) *pb.Hello {
		hello := table.hello(nil)
		hello.Protocols = append(hello.Protocols, make([]uint32, size-proto.Size(hello)-2)...)
		if proto.Size(hello) != size {
			t.Fatalf("the hello has %d bytes", proto.Size(hello))
		}
		return hello
	}
	table.welcomed(call(table.hall, padded(protocol.MaxClientFrame)))
	table.refused(call(table.hall, padded(protocol.MaxClientFrame+1)), sessioncore.CodeInvalidArgument, "limit is 17408")
	table.refused(call(table.hall, table.hello(nil), padded(protocol.MaxClientFrame+1)), sessioncore.CodeInvalidArgument, "limit is 17408")
}

func TestLimitPinsInAnOfferToHost(t *testing.T) {
	table := newTable(t)
	offer := func(port uint32, pins, size int) *client {
		return call(table.hall, table.hello(func(h *pb.Hello) {
			h.HostOffer = &pb.HostOffer{Port: port, CertificatePins: slices.Repeat([][]byte{make([]byte, size)}, pins)}
		}))
	}
	table.welcomed(offer(math.MaxUint16, maxOfferedPins, 32))
	for _, c := range []*client{offer(1, maxOfferedPins+1, 32), offer(1, 0, 32), offer(1, 1, 33), offer(0, 1, 32), offer(1<<16, 1, 32)} {
		table.refused(c, sessioncore.CodeInvalidArgument, "offer to host")
	}
}

func TestLimitMessagesASecond(t *testing.T) {
	onVirtualTime(t, func(t table) {
		burst := bytes.Repeat(frames(&pb.ClientMessage{}), messagesPerSecond)
		c := newClient(nil)
		c.says = io.MultiReader(bytes.NewReader(append(frames(t.hello(nil)), burst...)), pause(time.Second), bytes.NewReader(burst),
			pause(time.Millisecond), bytes.NewReader(burst[:4]), silence{c})
		c.connect(t.hall)
		t.welcomed(c)
		time.Sleep(time.Second)
		synctest.Wait()
		if c.err() != nil {
			t.Fatalf("at the limit: %v", c.err())
		}
		time.Sleep(time.Millisecond)
		t.refused(c, sessioncore.CodeResourceExhausted, "250 messages a second")
	})
}

func TestLimitMessagesThatAClientHasNotRead(t *testing.T) {
	onVirtualTime(t, func(t table) {
		c := newClient(nil)
		c.says, c.stalled = io.MultiReader(bytes.NewReader(frames(t.hello(nil))), silence{c}), true
		c.connect(t.hall)
		t.until("it is seated", func() bool { return len(t.links) == 1 })
		redirect := func() {
			t.Announce(nil, false)
			t.tick()
			synctest.Wait()
		}
		for range maxUnsent - 3 { // after the welcome, the directions and the baseline
			redirect()
		}
		if c.err() != nil {
			t.Fatalf("at the limit: %v", c.err())
		}
		redirect()
		t.refused(c, sessioncore.CodeUnavailable, "stopped reading")
	})
}

func TestLimitJoinsOfASeatInASecond(t *testing.T) {
	table := newTable(t)
	var last *client
	for range maxJoinsPerSecond {
		last = call(table.hall, table.hello(nil))
		table.welcomed(last)
	}
	table.refused(call(table.hall, table.hello(nil)), sessioncore.CodeUnavailable, "8 times within a second")
	for range table.server.TickRate() {
		table.tick()
	}
	if last.err() != nil {
		t.Errorf("the refusal cost the seated client its connection: %v", last.err())
	}
	table.welcomed(call(table.hall, table.hello(nil)))
}

func TestLimitFirstJoinsInAMinute(t *testing.T) {
	onVirtualTime(t, func(t table) {
		for i := range uint32(maxEntries - 1) {
			id := string(binary.BigEndian.AppendUint32(nil, i))
			must(t.enter(t.hello(nil), credential{player: 2, entry: id, expires: time.Now().Add(time.Minute)}))
		}
		t.welcomed(call(t.hall, t.hello(withToken(time.Now()))))
		t.refused(call(t.hall, t.hello(withToken(time.Now()))), sessioncore.CodeUnavailable, "too many players")
		t.welcomed(call(t.hall, t.hello(nil))) // a seat key needs no entry
		time.Sleep(2 * time.Minute)
		for range t.server.TickRate() {
			t.tick()
		}
		t.welcomed(call(t.hall, t.hello(withToken(time.Now()))))
	})
}

func TestLimitParkedConnectionsOfASeat(t *testing.T) {
	table := newTable(t)
	standby := newHall(t, table.hall.config.Game)
	slot := standby.Expect(table.saved())
	for range maxParkedPerSeat {
		if first, err := table.answer(call(standby, table.hello(nil))); first.GetParked() == nil {
			t.Fatalf("got %v, %v", first, err)
		}
	}
	table.refused(call(standby, table.hello(nil)), sessioncore.CodeUnavailable, "too many connections")
	if slot.Waiting() != 1 {
		t.Errorf("%d players wait", slot.Waiting())
	}
}

func TestLimitRequestsUnderWay(t *testing.T) {
	for player, limit := range map[sessioncore.PlayerID]int{1: maxPlayerRequests, 0: maxBackendRequests} {
		onVirtualTime(t, func(t table) {
			refusal := func() error {
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				defer cancel()
				response, _ := t.Request(ctx, player, request(0).GetRequest())
				return protocol.FromStatus(response.GetRefusal())
			}
			// One holds its body back, and the others give up before the tick. All are still under way.
			go Caller{t.Match, player}.Call(t.Context(), &pb.Request{}, func() ([]byte, error) { //nolint:errcheck // it is meant to fail
				<-t.Context().Done()
				return nil, io.EOF
			})
			for range limit - 1 {
				if err := refusal(); err != nil {
					t.Fatalf("within the limit: %v", err)
				}
			}
			if err := refusal(); !protocol.Refused(err, sessioncore.CodeResourceExhausted) {
				t.Errorf("past the limit: %v", err)
			}
			t.tick()
			if refusal() != nil {
				t.Error("a tick made no room")
			}
		})
	}
}

func TestLimitAGuestsNameAndTeam(t *testing.T) {
	table := newTable(t)
	table.seating = &pb.Checkpoint_Seating{Players: math.MaxUint32, Teams: math.MaxUint32} // as a former host could claim
	hello := table.hello(asGuest(table.slot))
	hello.GetGuest().DisplayName = strings.Repeat("é", maxNameRunes+1)
	testmem.Within(t, 2<<20, func() { table.welcomed(call(table.hall, hello)) })
	if seat := table.server.Seats()[2]; seat.Name != strings.Repeat("é", maxNameRunes) || seat.Team != 1 {
		t.Errorf("the seat is %+v", seat)
	}
}

func TestLimitTicksMadeUpAfterAStall(t *testing.T) {
	for stall, skipped := range map[time.Duration]bool{240 * time.Millisecond: false, 300 * time.Millisecond: true} {
		onVirtualTime(t, func(t table) {
			t.beforeTick <- func() { time.Sleep(stall) }
			time.AfterFunc(time.Second, t.Stop)
			t.Run()
			if (t.server.Tick() < 60) != skipped || t.server.Tick() < 42 {
				t.Errorf("%d ticks ran in a second that began with a stall of %v", t.server.Tick(), stall)
			}
		})
	}
}
