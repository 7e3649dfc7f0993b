package session_test

import (
	"context"
	"net"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

func TestBackfillDoesNotReturnAPlayerToTheMatchThatKickedThem(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	seats := f.seats("duel", 2)
	stays, kicked := f.join(seats[0], clientsdk.JoinOptions{}), f.join(seats[1], clientsdk.JoinOptions{})
	stays.Order("backfill")
	stays.Add(1)
	kicked.Order("kick")
	f.refused(kicked.Ended(), sessioncore.CodePermissionDenied, "told to")
	eventually(t, "the seat is free", func() bool {
		_, err := seats[1].lobby.FindMatch(f.ctx)
		return sessioncore.CodeOf(err) == sessioncore.CodeNotFound
	})

	// Theirs is the older ticket, so the seat would be theirs if it could be.
	ctx, queued := context.WithCancel(f.ctx)
	again := make(chan *pb.Assignment, 1)
	go func() {
		defer queued()
		assignment, _ := seats[1].lobby.Queue(f.ctx, clientsdk.QueueOptions{Queue: "duel", OnStatus: func(*pb.Ticket) { queued() }})
		again <- assignment
	}()
	<-ctx.Done()
	others := f.seats("duel", 2)
	if assignment := <-again; assignment == nil || assignment.MatchId == seats[0].MatchId {
		t.Errorf("the kicked player got %v", assignment)
	}
	if others[0].MatchId != seats[0].MatchId && others[1].MatchId != seats[0].MatchId {
		t.Error("nobody else got the empty seat")
	}
}

// staleLobby goes on listing a seat, as a real one does while the match's process cannot write to etcd.
type staleLobby struct {
	tickhallv1grpc.UnimplementedLobbyServiceServer
	seat *pb.Assignment
}

func (staleLobby) SignIn(context.Context, *pb.SignInRequest) (*pb.SignInResponse, error) {
	return &pb.SignInResponse{Access: &pb.AccessToken{}}, nil
}

func (staleLobby) ListRegions(context.Context, *pb.ListRegionsRequest) (*pb.ListRegionsResponse, error) {
	return &pb.ListRegionsResponse{}, nil
}

func (staleLobby) CreateTicket(context.Context, *pb.CreateTicketRequest) (*pb.CreateTicketResponse, error) {
	return nil, status.Error(codes.AlreadyExists, "seated already")
}

func (l staleLobby) GetTicket(context.Context, *pb.GetTicketRequest) (*pb.GetTicketResponse, error) {
	return &pb.GetTicketResponse{Ticket: &pb.Ticket{State: pb.TicketState_TICKET_STATE_ASSIGNED, Assignment: l.seat}}, nil
}

func (l staleLobby) WatchTicket(_ *pb.WatchTicketRequest, stream grpc.ServerStreamingServer[pb.WatchTicketResponse]) error {
	return stream.Send(&pb.WatchTicketResponse{Ticket: &pb.Ticket{State: pb.TicketState_TICKET_STATE_ASSIGNED, Assignment: l.seat}})
}

func TestPlayStopsAndSaysWhyIfTheSeatThatItReturnsToIsRefused(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	seats := f.seats("duel", 2)
	f.join(seats[0], clientsdk.JoinOptions{})
	kicked := f.join(seats[1], clientsdk.JoinOptions{})
	stale := staleLobby{seat: must(seats[1].lobby.FindMatch(f.ctx))}
	kicked.Order("kick")
	f.refused(kicked.Ended(), sessioncore.CodePermissionDenied)

	server, listener := grpc.NewServer(), must(net.Listen("tcp", "127.0.0.1:0"))
	tickhallv1grpc.RegisterLobbyServiceServer(server, stale)
	go server.Serve(listener) //nolint:errcheck // Stop ends it
	defer server.Stop()
	lobby := must(clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{listener.Addr().String()}}))
	defer lobby.Close()
	_, err := lobby.Play(f.ctx, sessioncore.NewStage(testgame.Game), clientsdk.QueueOptions{}, clientsdk.JoinOptions{})
	f.refused(err, sessioncore.CodePermissionDenied, seats[1].MatchId, "play again")
}
