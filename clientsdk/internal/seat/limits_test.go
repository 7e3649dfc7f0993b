package seat

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/testkit/testmem"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func framed(message []byte) *bytes.Buffer {
	var stream bytes.Buffer
	_ = transport.WriteFrame(&stream, message)
	return &stream
}

func TestLimitOfAServersMessage(t *testing.T) {
	world, text := make([]byte, 2*maxEnvelope), strings.Repeat("x", maxEnvelope-8) // two tags and two lengths
	for name, c := range map[string]struct {
		message *pb.ServerMessage
		fits    bool
	}{
		"a large baseline":   {&pb.ServerMessage{Kind: &pb.ServerMessage_Baseline{Baseline: world}}, true},
		"a large checkpoint": {&pb.ServerMessage{Kind: &pb.ServerMessage_Checkpoint{Checkpoint: &pb.Checkpoint{MatchId: "m", State: world}}}, true},
		"a large key":        {&pb.ServerMessage{Kind: &pb.ServerMessage_Checkpoint{Checkpoint: &pb.Checkpoint{Key: world}}}, false},
		"at the limit":       {&pb.ServerMessage{Kind: &pb.ServerMessage_Result{Result: &pb.Result{Reason: text}}}, true},
		"past the limit":     {&pb.ServerMessage{Kind: &pb.ServerMessage_Result{Result: &pb.Result{Reason: text + "x"}}}, false},
	} {
		encoded, _ := proto.Marshal(c.message)
		if got, err := readMessage(framed(encoded)); c.fits != proto.Equal(got, c.message) || !c.fits && !final(err) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestLimitOfAServersFrame(t *testing.T) {
	const most = 64<<20 - 5 // a tag and a length
	for size, fits := range map[int]bool{most: true, most + 1: false} {
		encoded, _ := proto.Marshal(&pb.ServerMessage{Kind: &pb.ServerMessage_Baseline{Baseline: make([]byte, size)}})
		if got, err := readMessage(framed(encoded)); fits != (len(got.GetBaseline()) == size) || !fits && !final(err) {
			t.Errorf("a frame of %d bytes gave %v", len(encoded), err)
		}
	}
}

func FuzzServerMessage(f *testing.F) {
	f.Add([]byte("\x22\x03abc"))
	f.Add([]byte("\x42\x07\x0a\x01m\x2a\x02ab"))
	f.Add([]byte("\x2a\x06\x0a\x00\x12\x02\x0a\x00"))
	f.Fuzz(func(t *testing.T, frame []byte) {
		testmem.Within(t, 1<<20+200*len(frame), func() {
			if _, err := readMessage(framed(frame)); (err == nil) != (proto.Unmarshal(frame, new(pb.ServerMessage)) == nil) {
				t.Errorf("got %v", err)
			}
		})
	})
}

func TestLimitOfRequests(t *testing.T) {
	s := AtHome(nil, stalled{}, Stats{})
	answers := 0
	request := func(method, body int) sessioncore.Code {
		return sessioncore.CodeOf(s.Request(strings.Repeat("m", method), make([]byte, body), func(_ []byte, err error) {
			if errors.Is(err, ErrClosed) {
				answers++
			}
		}))
	}
	if request(513, 0) != sessioncore.CodeInvalidArgument || request(1, 16<<10+1) != sessioncore.CodeInvalidArgument {
		t.Error("a request that is too large was taken")
	}
	for i := range 64 {
		if code := request(512, 16<<10); code != 0 {
			t.Fatalf("request %d has code %d", i, code)
		}
	}
	if code := request(1, 0); code != sessioncore.CodeResourceExhausted {
		t.Errorf("one more has code %d", code)
	}
	s.Close(true)
	if err := s.Update(0); !errors.Is(err, ErrClosed) || answers != 64 {
		t.Errorf("%d were answered, and the seat ended with %v", answers, err)
	}
}

// stalled is a match that answers nothing.
type stalled struct{ Home }

func (stalled) Request(ctx context.Context, _ *pb.Request) (*pb.Response, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestLimitOfPatience(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		away := func(context.Context) (*pb.Assignment, error) { return nil, errors.New("the lobby is away") }
		_, err := Join(t.Context(), nil, &pb.Route{}, &pb.Hello{}, Config{Find: away})
		if took := time.Since(began); took.Truncate(time.Second) != 30*time.Second || !strings.Contains(err.Error(), "within 30s") {
			t.Errorf("it gave up after %v, with %v", took, err)
		}
	})
}
