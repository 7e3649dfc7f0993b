package session_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestEveryEntityEqualsTheServersAtItsConfirmedTick(t *testing.T) {
	f := parallelFleet(t)
	type moment struct {
		id   sessioncore.EntityID
		tick uint32
	}
	var truth sync.Map
	f.process(session.Config{Game: testgame.New(testgame.Hooks{Tick: func(server *sessioncore.Authority) {
		for id, body := range testgame.Pawns.All(server) {
			// The engine rounds to the field's step only after this hook.
			body.Position = geom.Vec2{X: math.Round(256*body.Position.X) / 256, Y: math.Round(256*body.Position.Y) / 256}
			truth.Store(moment{id, server.Number}, body)
		}
	}})})
	bad := clientsdk.JoinOptions{Network: clientsdk.Network{RTT: 100 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.05}}
	var players []*testgame.Player
	for _, s := range f.seats("duel", 2) {
		players = append(players, f.join(s, bad))
	}
	random, compared := rand.New(rand.NewPCG(1, 2)), map[moment]bool{}
	eventually(t, "many states are compared", func() bool {
		for _, p := range players {
			p.Do(func() {
				p.Input.Move = geom.Vec2{X: 2*random.Float64() - 1, Y: 2*random.Float64() - 1}
				for id := range testgame.Pawns.All(p.Stage) {
					body, tick, _ := testgame.Pawns.Confirmed(p.Stage, id)
					if want, ok := truth.Load(moment{id, tick}); ok {
						compared[moment{id, tick}] = true
						if body != want {
							t.Errorf("on tick %d, pawn %d is %v on a client and %v on the server", tick, id, body, want)
						}
					}
				}
			})
		}
		return len(compared) >= 150 || t.Failed()
	})
}

func TestAMispredictionIsCorrected(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	p := f.join(f.seats("solo", 1)[0], clientsdk.JoinOptions{Network: clientsdk.Network{RTT: 100 * time.Millisecond}})
	p.PlaysOn()
	p.Order("shove")
	p.Until("the pawn is where the server put it", func() bool { return p.Pawn().Position == testgame.ShovedTo })
	p.Do(func() {
		blamed := slices.ContainsFunc(p.Stage.Mispredictions(), func(m sessioncore.Misprediction) bool { return m.Field == "Position.X" })
		if !blamed || p.Stage.Stats().Corrections == 0 {
			t.Errorf("the mispredictions are %v", p.Stage.Mispredictions())
		}
	})
}
