package ladder

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestEveryPageAgreesWithCountingThePlayersAbove(t *testing.T) {
	eachLeague(t, func(l *league) {
		const players, size = 40, 6
		// Everybody plays once and some play on, so there are long ties and single places.
		var reports []*record.Report
		for i := 0; i < players; i += 2 {
			reports = append(reports, l.report(fmt.Sprintf("p%d=1 | p%d=2", i, i+1)))
		}
		l.record(reports...)
		random := rand.New(rand.NewPCG(1, 2))
		for range 15 {
			pair := random.Perm(players / 2)
			l.play(fmt.Sprintf("p%d=1 | p%d=2", pair[0], pair[1]))
		}

		var all []*pb.Standing
		for token, more := "", true; more; more = token != "" {
			page := l.board(BoardPage{Size: size, Token: token})
			all, token = append(all, page.Standings...), page.NextPageToken
		}
		if len(all) != players {
			l.Fatalf("the pages have %d players", len(all))
		}
		for i, s := range all {
			above := slices.DeleteFunc(slices.Clone(all), func(other *pb.Standing) bool { return other.Rating <= s.Rating })
			if int(s.Rank) != len(above)+1 || len(above) > i {
				l.Errorf("row %d is %v, below %d others", i, s, len(above))
			}
			around := l.board(BoardPage{Account: s.Account, Around: true, Size: size})
			first := min(max(i-2, 0), players-size)
			s.Own = true
			same := slices.EqualFunc(around.Standings, all[first:first+size], func(a, b *pb.Standing) bool { return proto.Equal(a, b) })
			if !same || !proto.Equal(around.Own, s) || around.Players != players || (around.NextPageToken == "") != (first == players-size) {
				l.Errorf("around row %d, got %v", i, around)
			}
			s.Own = false
		}
		if stranger := l.board(BoardPage{Account: "new", Around: true, Size: 1}); !proto.Equal(stranger.Standings[0], all[0]) || stranger.Own.Rank != 0 {
			l.Errorf("a player who is not listed gets %v", stranger)
		}
		for _, token := range []string{"x", "1_", "1_1 OR 1", "7ff8000000000001_1"} {
			if _, err := l.tryBoard(BoardPage{Token: token}); !errors.Is(err, ErrPageToken) {
				l.Errorf("the token %q gives %v", token, err)
			}
		}
	})
}

func TestAHistoryComesInPagesTheLatestFirst(t *testing.T) {
	eachLeague(t, func(l *league) {
		l.play("ann=1 | bob=2", "cy=1 | bob=2", "cy=1 | ann=2")
		twins := []*record.Report{l.report("ann=1 | bob=2"), l.report("ann=1 | bob=2")}
		twins[1].Result.EndTime = twins[0].Result.EndTime
		l.record(twins...)
		var ids []string
		for token, more := "", true; more; more = token != "" {
			page := l.history("ann", 1, token)
			ids, token = append(ids, page.Matches[0].MatchId), page.NextPageToken
		}
		if !slices.Equal(ids, []string{"m5", "m4", "m3", "m1"}) {
			l.Errorf("the history is %v", ids)
		}
		got := l.pastMatch("m1", "bob")
		want := &pb.Participant{Player: 2, Account: "bob", DisplayName: "BOB", Team: 1, Rank: 2, Score: -2, Rating: &pb.RatingChange{Before: 1500, After: 1311}}
		if !proto.Equal(got.Own, want) || len(got.Players) != 2 || got.Season != "1" || got.EndTime.AsTime().Minute() != 1 {
			l.Errorf("the first match is %v", got)
		}
		if other := l.pastMatch("m1", "cy"); other != nil {
			l.Errorf("somebody else reads %v", other)
		}
	})
}
