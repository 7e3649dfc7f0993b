package ladder

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// moves gives each player's change as a sign, or a dot if the match did not count for them. A win adds a star.
func (l *league) moves(r *record.Report) (signs string) {
	l.record(r)
	for _, p := range l.pastMatch(r.Result.MatchId, r.Result.Players[0].Account).Players {
		if p.Rating == nil {
			signs += "."
		} else {
			signs += []string{"-", "=", "+"}[1+cmp.Compare(p.Rating.After, p.Rating.Before)]
		}
		signs += strings.Repeat("*", int(l.own(p.Account).Wins))
	}
	return signs
}

func TestWhoAMatchCountsFor(t *testing.T) {
	eachLeague(t, func(l *league) {
		for i, c := range []struct{ rule, match, want string }{
			{"a duel", "A=1 | B=2", "+*-"},
			{"a draw", "A=1 | B=1", "=="},
			{"a free-for-all", "A=3 | B=1 | C=2", "-+*="},
			{"a team has its best rank", "A=1 B=4 | C=2 D=3", "+*+*--"},
			{"a leaver loses, though their team wins", "A=1 B=0 | C=2 D=2", "+*---"},
			{"a team of leavers is last", "A=0 | B=2", "-+*"},
			{"leavers do not draw with each other", "A=0 | B=0 | C=1", "--+*"},
			{"a late joiner is not rated", "A=1 | B=2 +C=2", "+*-."},
			{"nor do they win for a leaver", "A=2 | B=0 +C=1", "+*-."},
			{"a leaver who comes back has still left", "A=2 | B=0 +B=1", "+*-"},
			{"the game ranks nobody", "A=0 | B=0", ".."},
			{"one team started", "A=1 | +B=2", ".."},
		} {
			name := func(letter string) string { return fmt.Sprint(letter, i) }
			text := strings.NewReplacer("A", name("a"), "B", name("b"), "C", name("c"), "D", name("d")).Replace(c.match)
			if got := l.moves(l.report(text)); got != c.want {
				l.Errorf("%s: got %s, want %s", c.rule, got, c.want)
			}
		}
		for _, outcome := range []pb.Outcome{pb.Outcome_OUTCOME_ABANDONED, pb.Outcome_OUTCOME_CRASHED, pb.Outcome_OUTCOME_LOST, pb.Outcome_OUTCOME_ENDED} {
			r := l.report("ann=1 | bob=2")
			r.Result.Outcome = outcome
			if got := l.moves(r); got != ".." || l.history("ann", 1, "").Matches[0].Outcome != outcome {
				l.Errorf("%v: got %s", outcome, got)
			}
		}
		unrated := l.report("ann=1 | bob=2")
		unrated.Season = nil
		if got := l.moves(unrated); got != ".." {
			l.Errorf("an unrated match: got %s", got)
		}
	})
}

func TestAResultCountsOnceHoweverItIsOffered(t *testing.T) {
	eachLeague(t, func(l *league) {
		var together []*record.Report
		for i := range 70 { // more than one statement holds
			l.play(fmt.Sprintf("ann=%d | bob=2", 1+i%3))
			together = append(together, l.report(fmt.Sprintf("cy=%d | dee=2", 1+i%3)))
		}
		var writers sync.WaitGroup
		for _, n := range []int{70, 10, 70} {
			writers.Go(func() { l.record(together[:n]...) })
		}
		writers.Wait()
		if stored, rated := l.record(append(together, l.report("eve=1 | fay=2"), l.report("eve=0 | fay=0"))...); stored != 2 || rated != 1 {
			l.Errorf("%d were new, and %d rated", stored, rated)
		}
		if ann, cy := l.own("ann"), l.own("cy"); cy.Matches != 70 || cy.Wins != 24 || cy.Rating != ann.Rating || cy.Deviation != ann.Deviation {
			l.Errorf("one at a time gives %v, and all at once %v", ann, cy)
		}
		if players := l.board(BoardPage{}).Players; players != 6 {
			l.Errorf("the board has %d players", players)
		}
	})
}

func TestANewSeasonStartsFromTheLastWithAnEmptyBoard(t *testing.T) {
	eachLeague(t, func(l *league) {
		l.play(slices.Repeat([]string{"ann=1 | bob=2", "ann=1 | bob=1"}, 15)...)
		before, straggler := l.own("ann"), l.report("cy=1 | dee=1")
		l.season = &record.Season{Name: "spring", Placement: 2}
		board := l.board(BoardPage{Account: "ann"})
		if own := board.Own; own.Rating != before.Rating || own.Deviation != 150 || before.Deviation >= 150 || own.Matches != 0 || own.Rank != 0 ||
			board.Players != 0 || board.PlacementLeft != 2 || !slices.Equal(board.Seasons, []string{"spring", "1"}) {
			l.Errorf("the season starts as %v, after %v", board, before)
		}
		l.record(l.report("ann=1 | bob=2"), straggler, l.report("ann=1 | eve=2"))
		if got := l.top(); got != "1 ann (of 1)" || l.board(BoardPage{Account: "bob"}).PlacementLeft != 1 {
			l.Errorf("the board is %s", got)
		}
		old := l.board(BoardPage{Season: Season{Name: "1"}, Account: "ann"})
		if old.Players != 4 || old.Own.Rating != before.Rating || old.Own.Rank != 1 {
			l.Errorf("the old season is %v", old)
		}
		if _, err := l.tryBoard(BoardPage{Season: Season{Name: "autumn"}}); !errors.Is(err, ErrNoSeason) {
			l.Errorf("a season that never was gives %v", err)
		}
		if other := l.board(BoardPage{Season: Season{Game: "ball"}, Account: "ann"}); other.Players != 0 || other.Own.Rating != 1500 {
			l.Errorf("another game has %v", other)
		}
		l.season = nil
		if got := l.board(BoardPage{}).Season; got != "spring" {
			l.Errorf("a queue that is no longer rated shows season %q", got)
		}
	})
}

func TestABotIsRatedAndNotListed(t *testing.T) {
	eachLeague(t, func(l *league) {
		l.play("bot:hard=1 | ann=2")
		var skills map[string]float64
		l.write(func(tx *store.Tx) (err error) {
			skills, err = Skills(tx, Season{"arena", "ranked", "1"}, []string{"bot:hard", "ann", "new"})
			return err
		})
		if got := l.top(); got != "1 ann (of 1)" || skills["bot:hard"] < 1600 || skills["ann"] > 1400 || skills["new"] != 1500 {
			l.Errorf("the board is %s, and the skills %v", got, skills)
		}
	})
}
