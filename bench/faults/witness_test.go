//go:build chaos && linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// testimony is what one player saw of one match.
type testimony struct {
	clientsdk.Stats
	// total is the last answer to Add, and loot counts the durable jobs that an answer said were started. unanswered
	// counts the requests that may have run besides.
	total, loot, unanswered int
	undone                  []string
	result                  *tickhallv1.Result
	ended                   error
}

// witness has players play one match after another. stop lets them finish, and returns what they saw.
func (f *fleet) witness(t *testing.T, players int) (stop func() []*testimony) {
	queueing, cancel := context.WithCancel(t.Context())
	var (
		playing sync.WaitGroup
		mu      sync.Mutex
		seats   []*testimony
	)
	for range players {
		lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: f.lobbyAddrs, Game: testgame.Game.Name(), Version: testgame.Game.Version()})
		check(t, err)
		playing.Go(func() {
			defer lobby.Close()
			for wait.Sleep(queueing, 100*time.Millisecond) {
				stage := sessioncore.NewStage(testgame.Game)
				if match, err := lobby.Play(queueing, stage, clientsdk.QueueOptions{}, clientsdk.JoinOptions{}); err == nil {
					seen := play(t.Context(), match)
					mu.Lock()
					seats = append(seats, seen)
					mu.Unlock()
				}
			}
		})
	}
	t.Cleanup(playing.Wait)
	return func() []*testimony {
		cancel()
		playing.Wait()
		return seats
	}
}

// play adds one again and again, and now and then asks for loot.
func play(ctx context.Context, match *clientsdk.Match) *testimony {
	const frame, framesPerRequest = time.Second / 30, 4
	defer match.Close()
	seen := &testimony{}
	answered := func(err error) bool {
		if err == nil || sessioncore.CodeOf(err) != 0 {
			seen.unanswered--
		}
		return err == nil
	}
	for n := 0; seen.ended == nil && wait.Sleep(ctx, frame); n++ {
		seen.ended = match.Update(frame)
		if seen.ended != nil || n%framesPerRequest != 0 || seen.unanswered > 0 {
			continue
		}
		seen.unanswered++
		if n%(5*framesPerRequest) == 0 {
			_ = clientsdk.Request(match, testgame.Do, wrapperspb.String("loot"), func(_ *wrapperspb.StringValue, err error) {
				if answered(err) {
					seen.loot++
				}
			})
			continue
		}
		_ = clientsdk.Request(match, testgame.Add, wrapperspb.Int32(1), func(total *wrapperspb.Int32Value, err error) {
			if !answered(err) {
				return
			}
			if int(total.Value) != seen.total+1 {
				seen.undone = append(seen.undone, fmt.Sprint(seen.total, " and then ", total.Value))
			}
			seen.total = int(total.Value)
		})
	}
	seen.Stats, seen.result = match.Stats(), match.Result()
	return seen
}

// checkSeats holds what players and jobs saw to what was recorded.
func checkSeats(t *testing.T, seats []*testimony, results map[string]*tickhallv1.Result, ledger string) {
	var moves, answers int
	started, mayHave := map[string]int{}, map[string]int{}
	for _, seen := range seats {
		id, recorded := seen.MatchID, results[seen.MatchID]
		moves, answers = moves+seen.Handoffs+seen.Recoveries, answers+seen.Answered
		started[id], mayHave[id] = started[id]+seen.loot, mayHave[id]+seen.unanswered
		switch {
		case len(seen.undone) > 0:
			t.Errorf("match %s undid answers: %v", id, seen.undone)
		case recorded == nil:
			t.Errorf("match %s has no result", id)
		case seen.result != nil && seen.result.Outcome != recorded.Outcome:
			t.Errorf("match %s was shown as %v and recorded as %v", id, seen.result.Outcome, recorded.Outcome)
		case recorded.Outcome != tickhallv1.Outcome_OUTCOME_FINISHED:
		case !errors.Is(seen.ended, clientsdk.ErrOver):
			t.Errorf("match %s finished, and player %d was dropped: %v", id, seen.Player, seen.ended)
		case recorded.Players[seen.Player-1].Score != int64(seen.total):
			t.Errorf("player %d of match %s was answered %d, and the record has %v", seen.Player, id, seen.total, recorded.Players)
		}
	}
	keys := grantedKeys(t, ledger)
	for id, count := range started {
		// The game's last call starts one more.
		if got := len(keys[id]); results[id].GetOutcome() == tickhallv1.Outcome_OUTCOME_FINISHED && (got < count+1 || got > count+1+mayHave[id]) {
			t.Errorf("match %s started %d durable jobs, which ran under %d keys", id, count+1, got)
		}
	}
	t.Logf("%d seats saw %d answers and %d moves", len(seats), answers, moves)
	if moves == 0 {
		t.Error("no match moved")
	}
}

// grantedKeys returns the set of keys that durable jobs ran with, by match.
func grantedKeys(t *testing.T, ledger string) map[string]map[string]bool {
	text, err := os.ReadFile(ledger)
	check(t, err)
	keys := map[string]map[string]bool{}
	for key := range strings.FieldsSeq(string(text)) {
		match, _, _ := strings.Cut(key, "/")
		if keys[match] == nil {
			keys[match] = map[string]bool{}
		}
		keys[match][key] = true
	}
	return keys
}
