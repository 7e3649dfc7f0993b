//go:build postgres

// Package leaderboard_test times a lobby's reads of ratings on a large PostgreSQL. docs/performance.md has the figures.
package leaderboard_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

const backendKey = "the-backend-key-of-the-benchmark"

var (
	accounts = flag.Int("accounts", 1_000_000, "how many players are on the leaderboard; an even number")
	storeURL = flag.String("store", "", "the URL of an empty database, or of one that an earlier run has filled (default a new PostgreSQL)")
)

// fill gives every account a rating from a normal distribution, and one duel. The first two have 20,000 more.
// The indexes are there from the start, as they are in use.
const fill = `
	INSERT INTO seasons VALUES (1, 'arena', 'default', '1');
	SELECT setseed(0.5);
	INSERT INTO ratings SELECT 'player:' || i, 1, 'Player ' || i, 1500 + 300 * sqrt(-2 * ln(1 - random())) * cos(2 * pi() * random()),
		60, 1, 0, TRUE, random() * 1e18, 0 FROM generate_series(0, %[1]d - 1) i;
	INSERT INTO rating_counts SELECT 1, round(mean), count(*) FROM ratings GROUP BY 2;
	INSERT INTO past_matches SELECT 'match' || i, 'default', '1', 1, i FROM generate_series(0, %[1]d / 2 + 19999) i;
	INSERT INTO participants SELECT 'match' || i / 2, 'player:' || CASE WHEN i < %[1]d THEN i ELSE i %% 2 END, 'arena', i / 2,
		1 + i %% 2, 'Player', i %% 2, 1 + i %% 2, 0, FALSE, 1500, 1510 FROM generate_series(0, %[1]d + 39999) i;
	ANALYZE`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func as(ctx context.Context, player int) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+backendKey, "tickhall-account", fmt.Sprint("player:", player))
}

// rateDuels rates 100 duels a second until the benchmark ends, in batches as a keeper does. It leaves one player out.
func rateDuels(b *testing.B, writer *store.Store, spared int) {
	for tick := time.Tick(50 * time.Millisecond); b.Context().Err() == nil; <-tick {
		var reports []*record.Report
		for range 5 {
			r := &record.Report{Season: &record.Season{Name: "1"}, Seats: []*record.Seat{{}, {}}, Result: &pb.Result{
				MatchId: registry.NewID(), Game: "arena", Queue: "default", Outcome: pb.Outcome_OUTCOME_FINISHED, EndTime: timestamppb.Now(),
			}}
			for team := range uint32(2) {
				player := (spared + 1 + rand.IntN(*accounts-1)) % *accounts
				r.Result.Players = append(r.Result.Players, &pb.PlayerResult{Player: team + 1, Team: team, Rank: team + 1, Account: fmt.Sprint("player:", player)})
			}
			reports = append(reports, r)
		}
		err := writer.Write(b.Context(), func(tx *store.Tx) error {
			_, _, err := ladder.Record(tx, reports)
			return err
		})
		if err != nil && b.Context().Err() == nil {
			b.Error(err)
		}
	}
}

// startLobby returns a client of a lobby whose store is full, and the player who is last on its leaderboard.
func startLobby(b *testing.B) (client tickhallv1grpc.RatingServiceClient, last int) {
	address := *storeURL
	if address == "" {
		address = teststore.StartPostgres(b).NewDatabase(b)
	}
	writer := teststore.Open(b, address)
	db := must(pgx.Connect(b.Context(), address))
	defer db.Close(b.Context())
	number := func(query string) int {
		return must(pgx.CollectOneRow(must(db.Query(b.Context(), query)), pgx.RowTo[int]))
	}
	if number(`SELECT count(*) FROM seasons`) == 0 {
		must(db.Exec(b.Context(), fmt.Sprintf(fill, *accounts)))
	}
	last = number(`SELECT substr(account, 8)::int FROM ratings WHERE season = 1 AND listed ORDER BY mean LIMIT 1`)
	var rating sync.WaitGroup
	rating.Go(func() { rateDuels(b, writer, last) })
	b.Cleanup(rating.Wait)

	etcd := must(embeddedetcd.Start(embeddedetcd.Config{}))
	b.Cleanup(etcd.Close)
	replica := must(lobby.Start(b.Context(), lobby.Config{
		Listen: "127.0.0.1:0", Etcd: services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, Store: address, BackendKeys: []string{backendKey},
		Queues: []byte("queues: {default: {teams: 2, team_size: 1, rating: true}}"), Logger: slog.New(slog.DiscardHandler),
	}))
	b.Cleanup(replica.Close)
	conn := must(grpc.NewClient(replica.Addr(), grpc.WithTransportCredentials(insecure.NewCredentials())))
	b.Cleanup(func() { conn.Close() })
	return tickhallv1grpc.NewRatingServiceClient(conn), last
}

func BenchmarkReads(b *testing.B) {
	client, last := startLobby(b)
	ctx, random := b.Context(), rand.New(rand.NewPCG(1, 2))
	board := func(player int, around bool, size uint32) *pb.Leaderboard {
		return must(client.GetLeaderboard(as(ctx, player), &pb.GetLeaderboardRequest{Game: "arena", AroundPlayer: around, PageSize: size})).Leaderboard
	}
	history := func(player int, size uint32) int {
		return len(must(client.GetHistory(as(ctx, player), &pb.GetHistoryRequest{Game: "arena", PageSize: size})).History.Matches)
	}
	// Each read is for a random player, and says whether its answer is right.
	for _, c := range []struct {
		name string
		read func(player int) bool
	}{
		{"top10", func(player int) bool { return board(player, false, 10).Own.Rank > 0 }},
		{"around10", func(player int) bool { return len(board(player, true, 10).Standings) == 10 }},
		{"around100", func(player int) bool { return len(board(player, true, 100).Standings) == 100 }},
		{"aroundLast", func(int) bool { return int(board(last, true, 10).Own.Rank) > *accounts-10 }},
		{"history", func(player int) bool { return history(player, 10) > 0 }},
		{"longHistory100", func(player int) bool { return history(player%2, 100) == 100 }},
		{"pastMatch", func(player int) bool {
			return len(must(client.GetPastMatch(as(ctx, player), &pb.GetPastMatchRequest{MatchId: fmt.Sprint("match", player/2)})).Match.Players) == 2
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				right := c.read(random.IntN(*accounts))
				times = append(times, time.Since(began))
				if !right {
					b.Fatal("a wrong answer")
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
