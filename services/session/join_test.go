package session_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

// try joins with no lobby to fall back on, and leaves again.
func (f *fleet) try(game *sessioncore.Game, a *pb.Assignment, edit func(*pb.Assignment)) error {
	a = proto.CloneOf(a)
	edit(a)
	match, err := clientsdk.Join(f.ctx, sessioncore.NewStage(game), a, clientsdk.JoinOptions{})
	if err == nil {
		match.Disconnect()
	}
	return err
}

func TestABadTokenIsRefusedWithItsCauseAndRemedy(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	r := must(registry.Open(f.ctx, f.through(f.gate), f.log))
	defer r.Close()
	view := must(r.NewView(f.ctx, "signer"))
	defer view.Close()
	trusted := token.NewSigner()
	if err := view.PublishKey(f.ctx, trusted.ID, trusted.Public, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	with := func(signer *token.Signer, match string, issued time.Time) error {
		return f.try(testgame.Game, s.Assignment, func(a *pb.Assignment) {
			a.JoinToken = must(signer.SignJoin(token.Join{Match: match, Player: s.Player}, issued))
		})
	}
	f.refused(with(token.NewSigner(), s.MatchId, time.Now()), sessioncore.CodeUnauthenticated, "forged", "FindMatch")
	f.refused(with(trusted, s.MatchId, time.Now().Add(-time.Hour)), sessioncore.CodeUnauthenticated, "expired", "FindMatch")
	f.refused(with(trusted, "another", time.Now()), sessioncore.CodeNotFound, "ended or moved")
	err := f.try(testgame.Game, s.Assignment, func(a *pb.Assignment) { a.CertificatePins = [][]byte{make([]byte, 32)} })
	if !errors.Is(err, transport.ErrPinMismatch) {
		t.Errorf("a wrong pin gave %v", err)
	}
	f.join(s, clientsdk.JoinOptions{}).PlaysOn()
}

func TestOneOfFiftyWhoRaceForASeatGetsIt(t *testing.T) {
	f := newFleet(t)
	f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	var won, used atomic.Int32
	var racing sync.WaitGroup
	for range 50 {
		racing.Go(func() {
			switch err := f.try(testgame.Game, s.Assignment, func(*pb.Assignment) {}); {
			case err == nil:
				won.Add(1)
			case strings.Contains(err.Error(), "already used"):
				used.Add(1)
			}
		})
	}
	racing.Wait()
	if won.Load() != 1 || used.Load() != 49 {
		t.Errorf("%d got the seat, and %d were told that the token was used", won.Load(), used.Load())
	}
}

func TestAnotherBuildIsToldWhatDiffers(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	type body struct{ Total int8 }
	older := sessioncore.MustGame(sessioncore.Rules{Name: "test", Version: "1", Parts: []sessioncore.Part{
		testgame.Controls, testgame.Beats, sessioncore.NewClass[body, struct{}]("pawn"),
	}})
	f.refused(f.try(older, s.Assignment, func(*pb.Assignment) {}), sessioncore.CodeFailedPrecondition, "pawn", "Total")
	f.join(s, clientsdk.JoinOptions{}).PlaysOn() // the token was not used up
}

// wire is a connection on which a test speaks the protocol itself.
type wire struct {
	transport.Conn
	stream transport.Stream
}

func tryDial(ctx context.Context, a *pb.Assignment) (w wire, err error) {
	w.Conn, err = quicconn.Dial(ctx, a.Address, must(transport.ParsePins(a.CertificatePins)), quicconn.DialOptions{})
	if err == nil {
		w.stream, err = w.OpenStream(ctx)
	}
	return w, err
}

func (f *fleet) dial(a *pb.Assignment) wire {
	w := must(tryDial(f.ctx, a))
	f.Cleanup(func() { w.Close(transport.CodeNormal, "") })
	return w
}

func hello(a *pb.Assignment) *pb.Hello {
	return &pb.Hello{
		Protocols: []uint32{protocol.Version, 99}, Game: testgame.Game.Name(), Version: testgame.Game.Version(),
		Instance: make([]byte, protocol.InstanceBytes), Proof: &pb.Hello_JoinToken{JoinToken: a.JoinToken},
	}
}

// greet returns the server's first message, or why it closed the connection.
func (w wire) greet(h *pb.Hello) (*pb.Welcome, error) {
	var message pb.ServerMessage
	_ = protocol.Write(w.stream, h)
	err := protocol.Read(w.stream, protocol.MaxServerFrame, &message)
	return message.GetWelcome(), protocol.Cause(err)
}

func (w wire) closed(ctx context.Context) error {
	select {
	case <-w.Done():
	case <-ctx.Done():
	}
	return protocol.Cause(w.Err())
}

func TestAHelloThatBreaksTheProtocolIsRefused(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	a := f.seats("solo", 1)[0].Assignment
	for code, edits := range map[sessioncore.Code][]func(*pb.Hello){
		sessioncore.CodeUnimplemented: {func(h *pb.Hello) { h.Protocols = []uint32{99} }},
		sessioncore.CodeUnavailable:   {func(h *pb.Hello) { h.Epoch = 99 }},
		sessioncore.CodeInvalidArgument: {
			func(h *pb.Hello) { h.Instance = nil },
			func(h *pb.Hello) { h.Game = strings.Repeat("x", protocol.MaxClientFrame) },
		},
		sessioncore.CodeUnauthenticated: {
			func(h *pb.Hello) { h.Proof = nil },
			func(h *pb.Hello) { h.Proof = &pb.Hello_SeatKey{SeatKey: "1.AAAAAAAAAAAAAAAAAAAAAA." + a.MatchId} },
			func(h *pb.Hello) { h.Proof = &pb.Hello_Guest{Guest: &pb.Guest{MatchId: a.MatchId}} },
		},
	} {
		for _, edit := range edits {
			h := hello(a)
			edit(h)
			_, err := f.dial(a).greet(h)
			f.refused(err, code)
		}
	}
	garbage := f.dial(a)
	_ = transport.WriteFrame(garbage.stream, []byte{0xff, 0xff})
	f.refused(garbage.closed(f.ctx), sessioncore.CodeInvalidArgument, "Hello")

	// A client that missed its welcome may use its token again.
	for range 2 {
		if welcome := must(f.dial(a).greet(hello(a))); welcome.Protocol != protocol.Version || welcome.Player != a.Player {
			t.Errorf("the welcome is %v", welcome)
		}
	}
}

func TestMalformedDatagramsAreCountedAndDropped(t *testing.T) {
	f := parallelFleet(t)
	p := f.process(session.Config{})
	seats := f.seats("duel", 2)
	honest, w := f.join(seats[0], clientsdk.JoinOptions{}), f.dial(seats[1].Assignment)
	must(w.greet(hello(seats[1].Assignment)))
	eventually(t, "some are counted", func() bool {
		_ = w.SendDatagram([]byte{0xff})
		return p.Stats().MalformedDatagrams > 10
	})
	honest.PlaysOn()
}

func TestANewConnectionTakesTheSeatFromOneThatStillLives(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	s := f.seats("solo", 1)[0]
	old := f.join(s, clientsdk.JoinOptions{})
	old.Add(7)

	again := testgame.NewPlayer(t, testgame.Game)
	again.Play(s.lobby.Play(f.ctx, again.Stage, clientsdk.QueueOptions{Queue: "solo"}, clientsdk.JoinOptions{}))
	f.refused(old.Ended(), sessioncore.CodeAborted)
	again.Until("the same pawn is back", func() bool { return again.Pawn().Total == 7 && again.Pawns() == 1 })
	if total := again.Add(1); total != 8 {
		t.Errorf("the total is %d", total)
	}
}

func TestAMatchThatNobodyJoinsGivesItsCapacityBack(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Capacity: 1, JoinTimeout: time.Second})
	f.seats("solo", 1)
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_ABANDONED {
		t.Errorf("the result is %v", result)
	}
	f.seats("solo", 1)
}

func TestAPlayerWhoQuitsCanQueueAgainAndTheirSeatIsBackfilled(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Grace: time.Hour})
	seats := f.seats("duel", 2)
	stays, quits := f.join(seats[0], clientsdk.JoinOptions{}), f.join(seats[1], clientsdk.JoinOptions{})
	stays.Add(5)
	stays.Order("backfill")
	stays.Until("both pawns show", func() bool { return stays.Pawns() == 2 })
	quits.Close()
	if err := quits.Ended(); !errors.Is(err, clientsdk.ErrClosed) {
		t.Errorf("the seat ended with %v", err)
	}
	eventually(t, "the seat is free", func() bool {
		_, err := seats[1].lobby.FindMatch(f.ctx)
		return sessioncore.CodeOf(err) == sessioncore.CodeNotFound
	})

	late := f.join(f.seats("duel", 1)[0], clientsdk.JoinOptions{})
	if stats := late.Stats(); stats.MatchID != seats[0].MatchId || stats.Player != 3 {
		t.Fatalf("the late player has %+v", stats)
	}
	late.Until("the world as it stands arrives", func() bool {
		_, theirs, _ := testgame.Pawns.OwnedBy(late.Stage, stays.Stats().Player)
		return late.Pawns() == 2 && theirs.Total == 5
	})
}
