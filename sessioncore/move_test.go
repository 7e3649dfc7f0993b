package sessioncore_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

var inTown = map[string]string{"town": "yes"}

func order(t *testing.T, p *simtest.Player, orders ...string) {
	t.Helper()
	for _, text := range orders {
		if _, err := simtest.Call(p, towngame.Do, wrapperspb.String(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMoveUnderWayOutlastsAHandOffAndArrivesWithWhatWasCarried(t *testing.T) {
	var arrived []sc.Seat
	m := simtest.New(t, towngame.Game, simtest.Config{JobDelay: time.Second, Server: sc.ServerConfig{Settings: inTown}, Moves: func(to sc.Destination, seats []sc.Seat) error {
		if to.Queue != "mission" {
			return errors.New("closed")
		}
		arrived = append(arrived, seats...)
		return nil
	}})
	p := m.Join(sc.Seat{Account: "ann"}, simtest.Link{})
	m.Run(2 * time.Second)
	order(t, p, "grab", "go elsewhere")
	m.Run(2 * time.Second)
	order(t, p, "grab", "go mission")
	m.HandOff()
	if _, err := simtest.Call(p, towngame.Do, wrapperspb.String("go mission")); err == nil || !strings.Contains(err.Error(), "moving already") {
		t.Errorf("a second move gives %v", err)
	}
	m.RunUntil(5*time.Second, func() bool { return p.Closed != nil })
	told := p.Closed
	m.HandOff()
	p.Reconnect()
	if len(arrived) != 1 || !strings.Contains(told.Reason, "another match") || *p.Closed != *told {
		t.Fatalf("%d arrived, and the player was told %v and then %v", len(arrived), told, p.Closed)
	}

	mission := simtest.New(t, towngame.Game, simtest.Config{})
	p = mission.Join(arrived[0], simtest.Link{})
	mission.Run(time.Second)
	if _, pocket, _ := towngame.Pockets.OwnedBy(p.Stage, p.ID); pocket.Coins != 2 {
		t.Errorf("the player has brought %+v", pocket)
	}
}

func TestAPlayerWhoQuitsDuringAMoveGetsBackWhatTheyCarried(t *testing.T) {
	store := new(simtest.Store)
	m := simtest.New(t, towngame.Game, simtest.Config{
		Store: store, Server: sc.ServerConfig{Settings: inTown, KeepEmpty: true},
		Moves: func(sc.Destination, []sc.Seat) error { return nil },
	})
	p := m.Join(sc.Seat{Account: "ann"}, simtest.Link{})
	m.Run(2 * time.Second)
	store.Away = true
	order(t, p, "grab", "go mission")
	m.Server.Remove(p.ID, "quit")
	m.Run(time.Second)
	m.HandOff()
	store.Away = false
	m.Run(4 * time.Second)
	if purse := simtest.ReadDocument(store, towngame.Purse, "ann"); purse != 1 || p.Closed == nil {
		t.Errorf("the purse has %d coins, and the connection was closed with %v", purse, p.Closed)
	}
}

func TestAMoveThatIsStartedAgainAfterARefusalIsAskedAfresh(t *testing.T) {
	move, attempts := sc.NewMove[int]("move"), 0
	start := func(server *sc.Authority) {
		if err := move.Start(server, sc.Destination{Queue: "q"}, map[sc.PlayerID]int{1: 0}); err != nil {
			t.Error(err)
		}
	}
	retry := move.With(sc.MoveRules[int]{Done: func(server *sc.Authority, _ map[sc.PlayerID]int, err error) {
		if err != nil {
			start(server)
		}
	}})
	m := simtest.New(t, sc.MustGame(sc.Rules{Name: "retry", Version: "1", Parts: []sc.Part{retry}, Start: start}), simtest.Config{
		Server: sc.ServerConfig{Roster: []sc.Seat{{Player: 1}}, KeepEmpty: true},
		Moves: func(sc.Destination, []sc.Seat) error {
			attempts++
			return map[int]error{1: errors.New("full")}[attempts]
		},
	})
	m.Run(time.Second)
	if attempts != 2 || len(engine.ServerOf(m.Server).MovedOn()) != 1 {
		t.Errorf("after %d attempts, %v have moved", attempts, engine.ServerOf(m.Server).MovedOn())
	}
}

func TestLimitsOfAMoveAndOfProperties(t *testing.T) {
	move := sc.NewMove[string]("move")
	padTo := func(size int) sc.Destination {
		to := sc.Destination{Queue: "q", New: true, Settings: map[string]string{"pad": ""}}
		to.Settings["pad"] = strings.Repeat("x", size-len(must(json.Marshal(to))))
		return to
	}
	start := func(server *sc.Authority) {
		group := func(first, size int, text string) map[sc.PlayerID]string {
			carried := map[sc.PlayerID]string{}
			for i := range size {
				carried[sc.PlayerID(first+i)] = text
			}
			return carried
		}
		to, full := sc.Destination{Queue: "q"}, strings.Repeat("x", 2046)
		for i := range 8 {
			_ = server.SetProperty(strings.Repeat("k", 32-i), full[:128]) // the ninth shows that these were taken
		}
		for want, err := range map[string]error{
			"from 1 to 50":       move.Start(server, to, group(1, 51, "")),
			"over the limit":     move.Start(server, to, group(1, 1, full+"x")),
			"no seat":            move.Start(server, to, group(99, 1, "")),
			"either a Queue":     move.Start(server, sc.Destination{}, group(1, 1, "")),
			"only a New match":   move.Start(server, sc.Destination{Queue: "q", Settings: map[string]string{}}, group(1, 1, "")),
			"limit of 4096":      move.Start(server, padTo(4<<10+1), group(1, 1, "")),
			"at most 8":          server.SetProperty("ninth", "x"),
			"a value of up to":   server.SetProperty(strings.Repeat("k", 32), full[:129]),
			"a key of 1 to 32 b": server.SetProperty(full[:33], "x"),
		} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
		if err := move.Start(server, padTo(4<<10), group(1, 50, full)); err != nil {
			t.Error(err)
		}
	}
	var cfg simtest.Config
	for player := range sc.PlayerID(51) {
		cfg.Server.Roster = append(cfg.Server.Roster, sc.Seat{Player: player + 1})
	}
	simtest.New(t, sc.MustGame(sc.Rules{Name: "limits", Version: "1", Parts: []sc.Part{move}, Start: start}), cfg).Run(time.Second / 10)
}

func TestLimitACheckpointDoesNotGrowWithThoseWhoHaveLeft(t *testing.T) {
	game := sc.MustGame(sc.Rules{Name: "door", Version: "1", Tick: func(server *sc.Authority) {
		for player := range server.Players() {
			if player.ID > 1 {
				server.Kick(player.ID, "next")
			}
		}
	}})
	m := simtest.New(t, game, simtest.Config{Server: sc.ServerConfig{JoinTimeout: time.Hour, Roster: []sc.Seat{{Player: 1}}}})
	next := sc.PlayerID(2)
	m.AfterTick = func() {
		for range 10 {
			_ = m.Server.Admit(sc.Seat{Player: next}) // the last check shows that they were taken
			next++
		}
	}
	m.RunUntil(time.Hour, func() bool { return next > 30_000 })
	m.AfterTick = nil
	m.Run(2 * time.Second)
	m.HandOff()
	if size := len(m.Checkpoint()); size > 6000 || len(m.Server.Seats()) != 1 {
		t.Errorf("the checkpoint has %d bytes, and %d seats", size, len(m.Server.Seats()))
	}
	for _, gone := range []sc.PlayerID{2, next - 1} {
		if err := m.Server.Admit(sc.Seat{Player: gone}); sc.CodeOf(err) != sc.CodeAlreadyExists {
			t.Errorf("player %d comes again: %v", gone, err)
		}
	}
}
