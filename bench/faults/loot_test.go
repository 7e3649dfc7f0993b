//go:build chaos && postgres && linux

package main

import (
	"context"
	"flag"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/lootgame"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var (
	matches = flag.Int("matches", 30, "how many matches the loot run plays at least")
	looters = flag.Int("looters", 12, "how many players it has")
)

const lootQueues = `queues: {default: {teams: 2, team_size: 1, rating: true, settings: {scripted: "yes"}}}`

// looter is a player who plays one duel after another, and remembers what they were told.
type looter struct {
	*clientsdk.Lobby
	account string
	shown   []string
}

func TestLootAndRatingsAreStoredOnceThroughKills(t *testing.T) {
	database := teststore.StartPostgres(t)
	f := startWithStore(t, database, "loot", lootQueues)

	began := time.Now()
	playing, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	var finishes atomic.Int64
	players := make([]*looter, *looters)
	for i := range players {
		players[i] = new(looter)
		players[i].Lobby, players[i].account = f.signIn(t, lootgame.Game)
		crowd.Go(func() { players[i].play(playing, &finishes) })
	}
	kills := f.killUntil(t, database, time.Duration(*matches)*2*time.Second, func() bool { return finishes.Load() >= 2*int64(*matches) })
	stop()
	crowd.Wait()

	f.awaitStored(t)
	results, err := f.results()
	check(t, err)
	outcomes := map[tickhallv1.Outcome]int{}
	for _, r := range results {
		outcomes[r.Outcome]++
	}
	shown, stored := checkLoot(t, players)
	rated := checkRatings(t, players, results)
	t.Logf("%d matches in %v: %v; kills: %v; %d items shown and %d stored; %d changes of rating",
		len(results), time.Since(began).Round(time.Second), outcomes, kills, shown, stored, rated)
}

// play finishes the match that it is in when ctx ends.
func (l *looter) play(ctx context.Context, finishes *atomic.Int64) {
	for ctx.Err() == nil {
		stage := sessioncore.NewStage(lootgame.Game)
		lootgame.Told.On(stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, news lootgame.News) {
			if item, looted := strings.CutPrefix(news.Text, "looted "); looted {
				l.shown = append(l.shown, item)
			}
		})
		match, err := l.Play(ctx, stage, clientsdk.QueueOptions{}, clientsdk.JoinOptions{})
		if err != nil {
			time.Sleep(storeFrame)
			continue
		}
		for last := time.Now(); err == nil; time.Sleep(storeFrame) {
			now := time.Now()
			err, last = match.Update(now.Sub(last)), now
		}
		if match.Result().GetOutcome() == tickhallv1.Outcome_OUTCOME_FINISHED {
			finishes.Add(1)
		}
		match.Close()
	}
}

// checkLoot returns how many items players were shown, and how many are stored. A player can miss the news of one.
func checkLoot(t *testing.T, players []*looter) (shown, stored int) {
	coins, seen := 0, map[string]bool{}
	for _, p := range players {
		bag, err := clientsdk.GetDocument(t.Context(), p.Lobby, lootgame.Bag, "")
		check(t, err)
		for _, item := range bag.Items {
			if seen[item] {
				t.Errorf("item %s is stored twice", item)
			}
			seen[item] = true
		}
		for _, item := range p.shown {
			if !slices.Contains(bag.Items, item) {
				t.Errorf("%s was shown item %s, and does not have it", p.account, item)
			}
		}
		coins, shown, stored = coins+bag.Coins, shown+len(p.shown), stored+len(bag.Items)
	}
	if coins != stored || shown < *matches {
		t.Errorf("%d items were shown, and %d are stored with %d coins", shown, stored, coins)
	}
	return shown, stored
}

// checkRatings compares each player's history and standing with the log of results. It returns how many changes it found.
func checkRatings(t *testing.T, players []*looter, results []*tickhallv1.Result) (rated int) {
	for _, p := range players {
		history, counted, wins := p.history(t), 0, 0
		for _, r := range results {
			own := slices.IndexFunc(r.Players, func(seat *tickhallv1.PlayerResult) bool { return seat.Account == p.account })
			if own < 0 {
				continue
			}
			ranked := slices.ContainsFunc(r.Players, func(seat *tickhallv1.PlayerResult) bool { return seat.Rank > 0 })
			counts := ranked && r.Outcome == tickhallv1.Outcome_OUTCOME_FINISHED
			past := history[r.MatchId]
			delete(history, r.MatchId)
			if past == nil || (past.Own.Rating != nil) != counts {
				t.Errorf("%s's result %v is in their history as %v", p.account, r, past)
			}
			if counts {
				counted++
			}
			if counts && r.Players[own].Rank == 1 {
				wins++
			}
		}
		board, err := p.Leaderboard(t.Context(), clientsdk.LeaderboardOptions{})
		check(t, err)
		// A player who is left alone wins with any rank.
		if int(board.Own.GetMatches()) != counted || int(board.Own.GetWins()) < wins || len(history) > 0 {
			t.Errorf("%s has %d results with %d wins, the standing %v, and %d matches with no result", p.account, counted, wins, board.Own, len(history))
		}
		rated += counted
	}
	return rated
}

// history returns all of a player's matches.
func (l *looter) history(t *testing.T) map[string]*tickhallv1.PastMatch {
	all := map[string]*tickhallv1.PastMatch{}
	for options := (clientsdk.HistoryOptions{PageSize: 100}); ; {
		page, err := l.History(t.Context(), options)
		check(t, err)
		for _, m := range page.Matches {
			if all[m.MatchId] != nil {
				t.Errorf("match %s is in a history twice", m.MatchId)
			}
			all[m.MatchId] = m
		}
		options.PageToken = page.NextPageToken
		if options.PageToken == "" {
			return all
		}
	}
}
