//go:build chaos && postgres && linux

package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

var trips = flag.Int("trips", 40, "how many moves the travel run makes at least")

// Each name is a town of its own, which sleeps whenever its two travellers are away.
const travelQueues = `queues:
  town: {teams: 1, team_size: 8, room: {persistent: true, linger: 0s, copies: 1}, attributes: [name], settings: {town: "yes"}}
  inn: {teams: 1, team_size: 3, room: {linger: 0s}}
  mission: {teams: 1, team_size: 1}
`

// traveller takes coins from a town, carries them to other matches and back, and banks them.
type traveller struct {
	*clientsdk.Lobby
	town   string
	random *rand.Rand
}

func TestNoCoinIsDoubledOrLostAsPlayersMoveAndWorldsSleepThroughKills(t *testing.T) {
	database := teststore.StartPostgres(t)
	f := startWithStore(t, database, "town", travelQueues)

	playing, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	var moves atomic.Int64
	players := make([]*traveller, 2*len(towns))
	for i := range players {
		lobby, _ := f.signIn(t, towngame.Game)
		players[i] = &traveller{lobby, towns[i%len(towns)], rand.New(rand.NewPCG(*seed, uint64(i)))}
		crowd.Go(func() { players[i].travel(playing, &moves) })
	}
	kills := f.killUntil(t, database, time.Duration(*trips)*time.Second, func() bool { return moves.Load() >= int64(*trips) })
	stop()
	crowd.Wait()
	f.awaitStored(t)

	results, err := f.results()
	check(t, err)
	wakings, lost := 0, 0
	for _, r := range results {
		if r.Queue == "town" {
			wakings++
		}
		if r.Outcome == tickhallv1.Outcome_OUTCOME_LOST {
			lost++
		}
	}
	banked, left := 0, 0
	for _, p := range players {
		purse, err := clientsdk.GetDocument(t.Context(), p.Lobby, towngame.Purse, "")
		check(t, err)
		banked += purse
	}
	for _, p := range players[:len(towns)] {
		coins, err := countChest(t.Context(), p.Lobby, p.town)
		check(t, err)
		left += coins
	}
	// A match takes its pockets and its moves with it, if a second fault finds it without a standby.
	if missing := len(towns)*towngame.Coins - banked - left; missing < 0 || missing > 0 && lost == 0 || banked == 0 {
		t.Errorf("%d coins are missing, with %d in purses and %d matches lost", missing, banked, lost)
	}
	t.Logf("%d moves and %d wakings; kills: %v; %d coins banked; %d matches lost", moves.Load(), wakings, kills, banked, lost)
}

// travel gives orders at random, with no regard for whether the last has come to anything.
func (p *traveller) travel(ctx context.Context, moves *atomic.Int64) {
	for ctx.Err() == nil {
		match, err := p.Play(ctx, sessioncore.NewStage(towngame.Game), townNamed(p.town), clientsdk.JoinOptions{})
		if err != nil {
			time.Sleep(storeFrame)
			continue
		}
		orders := []string{"grab", "grab", "grab", "bank", "go inn", "go mission", "visit " + match.RoomID()}
		for frames, last := 20+p.random.IntN(200), time.Now(); err == nil && frames > 0; frames-- {
			if p.random.IntN(4) == 0 {
				order := wrapperspb.String(orders[p.random.IntN(len(orders))])
				_ = clientsdk.Request(match, towngame.Do, order, func(*wrapperspb.StringValue, error) {}) // the coins are what counts
			}
			time.Sleep(storeFrame)
			now := time.Now()
			err, last = match.Update(now.Sub(last)), now
		}
		moves.Add(int64(match.Stats().Moves))
		match.Close()
	}
}
