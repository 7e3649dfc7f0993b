package guide

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestATagTakesACoinForGood(t *testing.T) {
	store := &simtest.Store{}
	simtest.WriteDocument(store, Purse, "bob", Wealth{Coins: 3})
	m := simtest.New(t, Game, simtest.Config{Store: store})
	ann := m.Join(sessioncore.Seat{Account: "ann"}, simtest.Link{})
	m.Join(sessioncore.Seat{Account: "bob", Team: 1}, simtest.Link{})
	m.Run(time.Second)
	Controls.Collect(ann.Stage, func() Input { return Input{Zap: true} })
	m.RunUntil(time.Second, func() bool { return simtest.ReadDocument(store, Purse, "ann").Coins == 1 })
	if left := simtest.ReadDocument(store, Purse, "bob").Coins; left != 2 {
		t.Errorf("Bob has %d coins", left)
	}
}
