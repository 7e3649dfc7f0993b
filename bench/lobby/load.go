package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	connsPerReplica = 16
	// coolDown is how long tickets keep coming after those that are measured, so that the last have others to meet.
	coolDown = 5 * time.Second
)

// load is the players. Each has signed in beforehand, and queues once.
type load struct {
	options
	conns  []*grpc.ClientConn
	tokens []string
}

type figures struct {
	Tickets  int `json:"tickets"`
	Assigned int `json:"assigned"`
	Failed   int `json:"failed"`
	// Waiting counts the tickets that had no match at the end. Each counts with its wait until then.
	Waiting   int     `json:"still_waiting"`
	PerSecond float64 `json:"assigned_per_second"`
	P50Ms     int64   `json:"p50_ms"`
	P90Ms     int64   `json:"p90_ms"`
	P99Ms     int64   `json:"p99_ms"`
	MaxMs     int64   `json:"max_ms"`
}

func withBearerToken(ctx context.Context, credential string) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+credential)
}

func newLoad(ctx context.Context, o options, addresses []string, backendKey string) (*load, error) {
	l := &load{options: o, tokens: make([]string, int((o.Duration+coolDown).Seconds())*o.Rate)}
	for _, address := range slices.Repeat(addresses, connsPerReplica) {
		conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			return nil, err
		}
		l.conns = append(l.conns, conn)
	}
	random, run := rand.New(rand.NewPCG(1, 2)), registry.NewID()[:6]
	minting, ctx := errgroup.WithContext(withBearerToken(ctx, backendKey))
	minting.SetLimit(64)
	for i := range l.tokens {
		player := &pb.Player{Account: fmt.Sprint(run, "-", i), DisplayName: "Player", Skill: new(1500 + o.Deviation*random.NormFloat64())}
		minting.Go(func() error {
			minted, err := tickhallv1grpc.NewBackendServiceClient(l.conns[i%len(l.conns)]).MintToken(ctx, &pb.MintTokenRequest{Player: player})
			l.tokens[i] = minted.GetAccess().GetToken()
			return err
		})
	}
	return l, minting.Wait()
}

func (l *load) close() {
	for _, conn := range l.conns {
		conn.Close()
	}
}

func (l *load) run(ctx context.Context) (f figures, firstFailure error) {
	ctx, stop := context.WithCancel(ctx)
	f.Tickets = int(l.Duration.Seconds()) * l.Rate
	var (
		mu      sync.Mutex
		waits   []time.Duration
		players sync.WaitGroup
	)
	start := time.Now()
	for i := 0; i < len(l.tokens) && ctx.Err() == nil; i++ {
		due := start.Add(time.Duration(i) * time.Second / time.Duration(l.Rate))
		time.Sleep(time.Until(due))
		players.Go(func() {
			err := queue(withBearerToken(ctx, l.tokens[i]), tickhallv1grpc.NewLobbyServiceClient(l.conns[i%len(l.conns)]))
			mu.Lock()
			defer mu.Unlock()
			switch {
			case i >= f.Tickets:
				return
			case err == nil:
				f.Assigned++
			case ctx.Err() != nil:
				f.Waiting++
			default:
				f.Failed, firstFailure = f.Failed+1, cmp.Or(firstFailure, err)
			}
			waits = append(waits, time.Since(due))
		})
	}
	stop()
	players.Wait()
	slices.Sort(waits)
	if len(waits) > 0 {
		rank := func(percent int) int64 { return waits[(percent*len(waits)+99)/100-1].Milliseconds() }
		f.P50Ms, f.P90Ms, f.P99Ms, f.MaxMs = rank(50), rank(90), rank(99), rank(100)
	}
	f.PerSecond = float64(f.Assigned) / float64(f.Tickets/l.Rate)
	return f, firstFailure
}

func queue(ctx context.Context, lobby tickhallv1grpc.LobbyServiceClient) error {
	created, err := lobby.CreateTicket(ctx, &pb.CreateTicketRequest{
		Spec: &pb.TicketSpec{Queue: "ranked", Game: game, Version: version}, RequestId: "1",
	})
	if err != nil {
		return err
	}
	stream, err := lobby.WatchTicket(ctx, &pb.WatchTicketRequest{TicketId: created.Ticket.Id})
	if err != nil {
		return err
	}
	var assignment *pb.Assignment
	for {
		update, err := stream.Recv()
		if err != nil && assignment != nil {
			return nil // the stream ends after the assignment
		} else if err != nil {
			return fmt.Errorf("watching a ticket: %w", err)
		}
		assignment = update.Ticket.Assignment
	}
}
