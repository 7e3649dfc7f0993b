package ladder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

var parts = []store.Part{RatingsPart, MatchesPart}

// league is a store, and a queue's rules.
type league struct {
	*testing.T
	store   *store.Store
	season  *record.Season
	matches int
}

func eachLeague(t *testing.T, test func(l *league)) {
	t.Parallel()
	teststore.Each(t, func(t *testing.T, address string) {
		test(&league{T: t, store: teststore.Open(t, address), season: &record.Season{Name: "1", Placement: 1}})
	})
}

func (l *league) ok(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

// report makes the next match from a text such as "ann=1 bob=0 | cy=2 +dee=2": each team's accounts with their ranks.
// A + marks a late joiner.
func (l *league) report(text string) *record.Report {
	l.matches++
	end := time.Date(2026, 1, 1, 0, l.matches, 0, 0, time.UTC)
	r := &record.Report{Season: l.season, Result: &pb.Result{
		MatchId: fmt.Sprint("m", l.matches), Game: "arena", Queue: "ranked", Outcome: pb.Outcome_OUTCOME_FINISHED,
		CreateTime: timestamppb.New(end.Add(-time.Second)), EndTime: timestamppb.New(end),
	}}
	for team, players := range strings.Split(text, "|") {
		for player := range strings.FieldsSeq(players) {
			player, late := strings.CutPrefix(player, "+")
			account, digits, _ := strings.Cut(player, "=")
			rank, _ := strconv.Atoi(digits)
			r.Seats = append(r.Seats, &record.Seat{DisplayName: strings.ToUpper(account), Late: late})
			r.Result.Players = append(r.Result.Players, &pb.PlayerResult{
				Player: uint32(len(r.Seats)), Account: account, Team: uint32(team), Rank: uint32(rank), Score: int64(-rank),
			})
		}
	}
	return r
}

func (l *league) record(reports ...*record.Report) (stored, rated int) {
	l.Helper()
	l.write(func(tx *store.Tx) (err error) {
		stored, rated, err = Record(tx, reports)
		return err
	})
	return stored, rated
}

func (l *league) write(do func(*store.Tx) error) {
	l.Helper()
	l.ok(l.store.Write(l.Context(), do))
}

func (l *league) play(matches ...string) {
	l.Helper()
	for _, text := range matches {
		l.record(l.report(text))
	}
}

func (l *league) tryBoard(page BoardPage) (board *pb.Leaderboard, err error) {
	page.Game, page.Queue, page.Size = cmp.Or(page.Game, "arena"), "ranked", cmp.Or(page.Size, 100)
	page.Present, page.Placement = l.season.GetName(), int(l.season.GetPlacement())
	err = l.store.Read(l.Context(), func(tx *store.Tx) (err error) {
		board, err = Leaderboard(tx, page)
		return err
	})
	return board, err
}

func (l *league) board(page BoardPage) *pb.Leaderboard {
	l.Helper()
	board, err := l.tryBoard(page)
	l.ok(err)
	return board
}

func (l *league) own(account string) *pb.Standing { return l.board(BoardPage{Account: account}).Own }

// top gives the first page as "1 ann, 2 bob (of 2)".
func (l *league) top() string {
	board := l.board(BoardPage{})
	var lines []string
	for _, s := range board.Standings {
		lines = append(lines, fmt.Sprint(s.Rank, " ", s.Account))
	}
	return fmt.Sprintf("%s (of %d)", strings.Join(lines, ", "), board.Players)
}

func (l *league) history(account string, size int, token string) (page *pb.History) {
	l.Helper()
	l.ok(l.store.Read(l.Context(), func(tx *store.Tx) (err error) {
		page, err = History(tx, "arena", account, size, token)
		return err
	}))
	return page
}

func (l *league) pastMatch(id, account string) (match *pb.PastMatch) {
	l.Helper()
	l.ok(l.store.Read(l.Context(), func(tx *store.Tx) (err error) {
		match, err = PastMatch(tx, id, account)
		return err
	}))
	return match
}
