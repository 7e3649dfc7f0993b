package lobby_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby"
)

const ratedQueues = `
queues:
  default: {teams: 2, team_size: 1, rating: true, private: true}
  pairs: {teams: 2, team_size: 2, rating: {season: spring}}
  casual: {teams: 2, team_size: 1}
`

// ratedFleet is a fleet with a store, whose matches end when the test says.
type ratedFleet struct {
	*fleet
	store   string
	session *standin.Process
}

func newRatedFleet(t *testing.T, store string) *ratedFleet {
	f := newFleet(t)
	if store != "" {
		teststore.Open(t, store) // so that no lobby starts while the schema is being made
	}
	return &ratedFleet{f, store, f.host(process("s1", 100), 0)}
}

func sqliteFile(t *testing.T) string { return filepath.Join(t.TempDir(), "store.db") }

func (f *ratedFleet) lobby() *replica {
	return f.fleet.lobby(func(c *lobby.Config) { c.Store, c.Queues, c.CallRate = f.store, []byte(ratedQueues), 1000 })
}

// skills returns the skill by which each seat of a match was filled.
func (f *ratedFleet) skills(match string) map[string]float64 {
	skills := map[string]float64{}
	for _, seat := range f.session.Match(match).Seats {
		skills[seat.Account] = seat.Skill
	}
	return skills
}

// finish ends a match with the given accounts' ranks.
func (f *ratedFleet) finish(match string, ranks map[string]uint32) {
	m := f.session.Match(match)
	result := &pb.Result{Outcome: pb.Outcome_OUTCOME_FINISHED}
	for _, seat := range m.Seats {
		result.Players = append(result.Players, &pb.PlayerResult{Player: seat.Player, Rank: ranks[seat.Account]})
	}
	f.ok(f.session.Finish(f.ctx, m, result))
}

// enter queues a player. Like the SDK, it tries again while the lobby is unavailable.
func (r *replica) enter(queue, account string) {
	var err error
	r.f.until(account+" is queued", func() bool {
		_, err = r.try(account, spec(queue))
		return !unavailable(err)
	})
	r.f.ok(err)
}

// start returns a new match of two players.
func (r *replica) start(queue, first, second string) (match string) {
	r.enter(queue, first)
	r.enter(queue, second)
	return r.seat(first).MatchId
}

func unavailable(err error) bool { return status.Code(err) == codes.Unavailable }

func (r *replica) ratings() tickhallv1grpc.RatingServiceClient {
	return tickhallv1grpc.NewRatingServiceClient(r.conn)
}

func (r *replica) pastMatch(account, id string) (match *pb.PastMatch) {
	r.f.until("the match is stored", func() bool {
		response, err := r.ratings().GetPastMatch(r.f.as(account), &pb.GetPastMatchRequest{MatchId: id})
		if !unavailable(err) {
			match = must(response, err).Match
		}
		return match != nil
	})
	return match
}

func (r *replica) standing(account string) *pb.Standing {
	return must(r.ratings().GetLeaderboard(r.f.as(account), &pb.GetLeaderboardRequest{Game: "arena"})).Leaderboard.Own
}

func TestATicketMadeAsAMatchEndsHasTheNewRating(t *testing.T) {
	teststore.Each(t, func(t *testing.T, store string) {
		f := newRatedFleet(t, store)
		replicas := []*replica{f.lobby(), f.lobby()}
		match := replicas[0].start("default", "ann", "bob")
		for round := range 4 {
			r := replicas[round%2]
			f.finish(match, map[string]uint32{"ann": 1, "bob": 2})
			next := r.start("default", "ann", "bob")
			for account, skill := range f.skills(next) {
				change := r.pastMatch(account, match).Own.Rating
				if math.Round(skill) != float64(change.After) || (change.After > change.Before) != (account == "ann") {
					t.Errorf("after %v, %s is matched at %v", change, account, skill)
				}
			}
			match = next
		}
	})
}

func TestPlayersSeeTheirChangeTheBoardAndTheirHistory(t *testing.T) {
	f := newRatedFleet(t, sqliteFile(t))
	r := f.lobby()
	ann := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, DisplayName: "Ann"})
	account := must(ann.SignIn(f.ctx))
	if board := must(ann.Leaderboard(f.ctx, clientsdk.LeaderboardOptions{})); board.Own.Rating != 1500 || board.PlacementLeft != 1 || board.Season != "1" {
		t.Errorf("a new player sees %v", board)
	}
	var match string
	for _, queue := range []string{"casual", "default"} {
		r.enter(queue, "bob")
		match = must(ann.Queue(f.ctx, clientsdk.QueueOptions{Queue: queue})).MatchId
		f.finish(match, map[string]uint32{"bob": 1, account: 2})
	}

	past := must(ann.PastMatch(f.ctx, match))
	if past.Own.Rating.After != 1311 || past.Own.Account != account || len(past.Players) != 2 || strings.Contains(past.String(), "bob") {
		t.Errorf("the match is %v", past)
	}
	board := must(ann.Leaderboard(f.ctx, clientsdk.LeaderboardOptions{AroundPlayer: true}))
	if board.Own.Rank != 2 || board.Standings[1].DisplayName != "Ann" || !board.Standings[1].Own || strings.Contains(board.String(), "bob") {
		t.Errorf("the board is %v", board)
	}
	top := must(r.ratings().GetLeaderboard(f.as("cy"), &pb.GetLeaderboardRequest{Game: "arena"})).Leaderboard.Standings[0]
	if top.Account != "bob" || r.pastMatch("bob", match).Players[0].Account == "" {
		t.Errorf("the backend sees %v", top)
	}
	latest := must(ann.History(f.ctx, clientsdk.HistoryOptions{PageSize: 1}))
	earlier := must(ann.History(f.ctx, clientsdk.HistoryOptions{PageToken: latest.NextPageToken})).Matches
	if latest.Matches[0].MatchId != match || len(earlier) != 1 || earlier[0].Queue != "casual" || earlier[0].Own.Rating != nil {
		t.Errorf("the history is %v, and then %v", latest, earlier)
	}
	_, err := f.client(r.Addr()).PastMatch(f.ctx, match)
	f.refused(err, codes.NotFound, "you have played no match")
}

func TestAStudiosSkillTakesPrecedenceAndAPartyHasItsMean(t *testing.T) {
	f := newRatedFleet(t, sqliteFile(t))
	r := f.lobby()
	must(r.JoinParty(f.as("bob"), &pb.JoinPartyRequest{Code: must(r.CreateParty(f.as("ann"), &pb.CreatePartyRequest{})).Party.Code}))
	var match string
	for _, want := range []float64{1500, 1634} {
		r.enter("pairs", "ann")
		must(r.QueuePlayers(f.bearing(backendKey), &pb.QueuePlayersRequest{Spec: spec("pairs"), Players: []*pb.Player{
			{Account: "cy", Skill: new(10.0)}, {Account: "dee", QueueSkills: map[string]float64{"pairs": 30}},
		}}))
		match = r.seat("ann").MatchId
		if got := f.skills(match); math.Round(got["bob"]) != want || got["cy"] != 20 {
			t.Errorf("the skills are %v, want %v for the party", got, want)
		}
		f.finish(match, map[string]uint32{"ann": 1, "bob": 1, "cy": 2, "dee": 2})
	}
	if past := r.pastMatch("cy", match); past.Season != "spring" || past.Own.Rating.Before != 1366 {
		t.Errorf("a player with the studio's skill has %v", past)
	}
}

func TestALeaverLosesAndNeitherALateJoinerNorAPrivateMatchIsRated(t *testing.T) {
	f := newRatedFleet(t, sqliteFile(t))
	r := f.lobby()
	match := r.start("default", "ann", "bob")
	f.ok(f.session.Release(f.ctx, f.session.Match(match), r.seat("bob").Player))
	f.ok(f.session.SetBackfill(f.ctx, f.session.Match(match), true))
	r.enter("default", "cy")
	f.until("cy has the empty seat", func() bool { return len(f.skills(match)) == 3 })
	_, err := r.ratings().GetPastMatch(f.as("bob"), &pb.GetPastMatchRequest{MatchId: match})
	f.refused(err, codes.FailedPrecondition, "has not ended")
	f.finish(match, map[string]uint32{"cy": 1, "ann": 2})
	if cy := r.pastMatch("cy", match).Own; !cy.JoinedLate || cy.Rating != nil || r.standing("ann").Rating != 1689 || r.standing("bob").Rating != 1311 {
		t.Errorf("the match is %v", r.pastMatch("cy", match))
	}

	private := spec("default")
	private.Private = &pb.TicketSpec_PrivateMatch{PrivateMatch: &pb.PrivateMatch{}}
	must(r.try("ann", private))
	seat := r.seat("ann")
	private.Private = &pb.TicketSpec_MatchCode{MatchCode: seat.MatchCode}
	must(r.try("bob", private))
	f.until("bob has a seat", func() bool { return len(f.skills(seat.MatchId)) == 2 })
	f.finish(seat.MatchId, map[string]uint32{"ann": 1, "bob": 2})
	if past := r.pastMatch("ann", seat.MatchId); past.Own.Rating != nil || past.Season != "" {
		t.Errorf("the private match is %v", past)
	}
}

// A lobby that dies between the store's commit and etcd's leaves the report behind, as this does.
func TestAReportOfVersion1CountsOnceThoughItIsLeftBehind(t *testing.T) {
	var stored struct {
		Key   string
		Value []byte
	}
	f := newRatedFleet(t, sqliteFile(t))
	f.ok(json.Unmarshal(must(os.ReadFile("testdata/report-v1.json")), &stored))
	for range 2 {
		must(f.raw.Put(f.ctx, stored.Key, string(stored.Value)))
		r := f.lobby()
		f.until("the report is gone", func() bool { return f.count("live/reports/") == 0 })
		if ann := r.standing("ann"); ann.Matches != 1 || ann.Rating != 1689 || ann.DisplayName != "Ann" || !r.pastMatch("cy", "m1").Own.JoinedLate {
			t.Errorf("the winner has %v", ann)
		}
		r.Close()
	}
}

func TestWithNoStoreARatedQueueIsAPlainOne(t *testing.T) {
	f := newRatedFleet(t, "")
	r := f.lobby()
	f.finish(r.start("default", "ann", "bob"), map[string]uint32{"ann": 1, "bob": 2})
	r.results(0, 1)
	if skills := f.skills(r.start("default", "ann", "bob")); skills["ann"] != 1500 || f.count("live/reports/") != 0 {
		t.Errorf("the skills are %v", skills)
	}
	_, err := f.client(r.Addr()).Leaderboard(f.ctx, clientsdk.LeaderboardOptions{})
	f.refused(err, codes.FailedPrecondition, "--store")
}

func TestLimitsOfALeaderboardAndAHistory(t *testing.T) {
	f := newRatedFleet(t, sqliteFile(t))
	ann := f.client(f.lobby().Addr())
	must(ann.Leaderboard(f.ctx, clientsdk.LeaderboardOptions{PageSize: 100}))
	for options, want := range map[clientsdk.LeaderboardOptions]struct {
		code  codes.Code
		words string
	}{
		{PageSize: 101}:                   {codes.InvalidArgument, "keep it to 100"},
		{PageSize: -1}:                    {codes.InvalidArgument, "page_size is -1"},
		{PageToken: "2"}:                  {codes.InvalidArgument, "next_page_token"},
		{Season: "\x00"}:                  {codes.InvalidArgument, "control character"},
		{Queue: "pairs", Season: "sprng"}: {codes.NotFound, `did you mean "spring"`},
		{Queue: "pears"}:                  {codes.NotFound, `did you mean "pairs"`},
		{Queue: "casual"}:                 {codes.FailedPrecondition, "is not rated"},
	} {
		_, err := ann.Leaderboard(f.ctx, options)
		f.refused(err, want.code, want.words)
	}
	for _, options := range []clientsdk.HistoryOptions{{PageSize: 101}, {PageToken: "2"}, {PageToken: "1_\x00"}} {
		_, err := ann.History(f.ctx, options)
		f.refused(err, codes.InvalidArgument, "page")
	}
}

func TestLimitOfTheResultsThatWaitForTheStore(t *testing.T) {
	// A store that is never there: nothing listens at its address.
	f := newRatedFleet(t, "")
	f.store = "postgres://tickhall@" + testport.Reserve(t) + "/tickhall?sslmode=disable"
	r := f.lobby()
	ownSkill := func(account string) error {
		_, err := r.QueuePlayers(f.bearing(backendKey), &pb.QueuePlayersRequest{Spec: spec("default"), Players: []*pb.Player{{Account: account, Skill: new(1.0)}}})
		return err
	}
	fill := func(n int) {
		report := must(proto.Marshal(&record.Report{Result: &pb.Result{Reason: strings.Repeat("x", 1<<20)}}))
		must(f.raw.Put(f.ctx, fmt.Sprint("/tickhall/v1/live/reports/", n), string(report)))
	}
	_, err := r.try("ann", spec("default"))
	f.refused(err, codes.Unavailable, "cannot use its database")
	for n := range 15 {
		fill(n)
	}
	f.ok(errors.Join(ownSkill("ann"), ownSkill("bob")))
	fill(15)
	f.refused(ownSkill("cy"), codes.Unavailable, "rated queues are closed")

	f.finish(r.seat("ann").MatchId, nil)
	f.finish(r.start("casual", "cy", "dee"), nil)
	r.results(0, 2)
	if got := f.count("live/reports/"); got != 17 {
		t.Errorf("%d reports wait, and only the rated match should have been added to 16", got)
	}
}
