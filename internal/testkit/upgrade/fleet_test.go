//go:build upgrade && linux

package upgrade

import (
	"context"
	"slices"
	"strconv"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	// key is the fleet's credential for backend and operator.
	key      = "a-key-for-this-run-alone"
	tickRate = 60
	// duelists is the size of a match of the queue "duel".
	duelists = 2
)

// fleet is an etcd of its own, and the processes that a test starts on it. Its lobbies take turns at one address.
type fleet struct {
	t                    *testing.T
	etcd, lobby, replays string

	players  tickhallv1grpc.LobbyServiceClient
	backend  tickhallv1grpc.BackendServiceClient
	operator tickhallv1grpc.OperatorServiceClient
}

func newFleet(t *testing.T) *fleet {
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	must(t, err)
	t.Cleanup(etcd.Close)
	return &fleet{t: t, etcd: etcd.Addr(), lobby: testport.Reserve(t), replays: t.TempDir()}
}

func (f *fleet) startServer(b *build, args ...string) *process {
	f.t.Helper()
	admin := testport.Reserve(f.t)
	p := b.start(f.t, append(args, "--etcd", f.etcd, "--admin-listen", admin)...)
	p.admin = admin
	p.awaitReady()
	return p
}

func (f *fleet) startLobby(b *build) *process {
	f.t.Helper()
	p := f.startServer(b, "lobby", "--listen", f.lobby, "--queues", "testdata/queues.yaml",
		"--guests", "--backend-key", key, "--operator-key", key, "--call-rate", "100")
	conn, err := grpc.NewClient(f.lobby,
		grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithDefaultCallOptions(grpc.WaitForReady(true)))
	must(f.t, err)
	f.t.Cleanup(func() { conn.Close() })
	f.players = tickhallv1grpc.NewLobbyServiceClient(conn)
	f.backend = tickhallv1grpc.NewBackendServiceClient(conn)
	f.operator = tickhallv1grpc.NewOperatorServiceClient(conn)
	return p
}

// startSession returns once the lobby lists the process. Its seats wait for their players for longer than any test.
func (f *fleet) startSession(b *build) *process {
	f.t.Helper()
	name := "session-" + b.name
	p := f.startServer(b, "session", "--listen", testport.Reserve(f.t), "--name", name, "--node", name,
		"--tick-rate", strconv.Itoa(tickRate), "--join-timeout", "10m", "--replays", f.replays)
	await(f.t, "the lobby lists "+name, func() bool {
		return slices.ContainsFunc(f.status().GetProcesses(), func(s *tickhallv1.ProcessStatus) bool { return s.Name == name })
	})
	return p
}

// startBots has bots play duels until stopBots.
func (f *fleet) startBots(b *build, count int) *process {
	f.t.Helper()
	return b.start(f.t, "bots", "--json", "--lobby", f.lobby, "--queue", "duel", "--count", strconv.Itoa(count), "--duration", "0")
}

// as returns the context for a call with a key or an access token.
func (f *fleet) as(credential string) context.Context {
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	f.t.Cleanup(cancel)
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+credential)
}

// status returns nil while the lobby cannot say, so that a wait goes on.
func (f *fleet) status() *tickhallv1.GetStatusResponse {
	status, err := f.operator.GetStatus(f.as(key), &tickhallv1.GetStatusRequest{})
	if err != nil {
		f.t.Log("GetStatus:", err)
	}
	return status
}

func (f *fleet) awaitMatch(what string, wanted func(*tickhallv1.MatchStatus) bool) (found *tickhallv1.MatchStatus) {
	f.t.Helper()
	await(f.t, what, func() bool {
		matches := f.status().GetMatches()
		i := slices.IndexFunc(matches, wanted)
		if i >= 0 {
			found = matches[i]
		}
		return found != nil
	})
	return found
}

// awaitDuel returns the duel that runs on a session process.
func (f *fleet) awaitDuel(session *process) *tickhallv1.MatchStatus {
	f.t.Helper()
	return f.awaitMatch("a duel runs on "+session.name, func(m *tickhallv1.MatchStatus) bool {
		return m.Queue == "duel" && m.Running && m.Process == session.name
	})
}

// endDuel ends the bots' match with an operator's command, and returns once they have queued again.
func (f *fleet) endDuel(command *build, id string) {
	f.t.Helper()
	const reason = "the test is over"
	command.run(f.t, "end", id, "--reason", reason, "--lobby", f.lobby, "--operator-key", key)
	results := f.resultsUpTo(0, id)
	result := results[len(results)-1].Result
	if result.Outcome != tickhallv1.Outcome_OUTCOME_ENDED || len(result.Players) != duelists {
		f.t.Errorf("the duel's result is %v", result)
	}
	f.awaitMatch("the bots are matched again", func(m *tickhallv1.MatchStatus) bool { return m.Queue == "duel" && m.Id != id })
}

// resultsUpTo reads the results after a cursor, up to and including that of a match.
func (f *fleet) resultsUpTo(cursor int64, match string) (results []*tickhallv1.WatchResultsResponse) {
	f.t.Helper()
	ctx, cancel := context.WithCancel(f.as(key))
	defer cancel()
	stream, err := f.backend.WatchResults(ctx, &tickhallv1.WatchResultsRequest{Cursor: cursor})
	must(f.t, err)
	for {
		next, err := stream.Recv()
		if err != nil {
			f.t.Fatalf("match %s has no result: %v", match, err)
		}
		results = append(results, next)
		if next.Result.MatchId == match {
			return results
		}
	}
}
