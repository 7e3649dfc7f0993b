package sessioncore_test

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestLimitOnAJoinsWaitForTheDocuments(t *testing.T) {
	b := newBank(t, simtest.Config{Store: &simtest.Store{Away: true}}, "ann")
	b.Run(5 * time.Second)
	if len(b.atJoin) != 0 {
		t.Fatal("the join did not wait")
	}
	b.Run(100 * time.Millisecond)
	if held, joined := b.atJoin[1]; !joined || held != nil {
		t.Errorf("joined is %t, with %v", joined, held)
	}
}

func TestLimitOnAChangesWaitForTheStore(t *testing.T) {
	store := &simtest.Store{}
	// A day passes quickly with one tick a second, and no client to run.
	b := newBank(t, simtest.Config{Store: store, Server: sessioncore.ServerConfig{TickRate: 1, SendRate: 1, Grace: 48 * time.Hour}}, "ann")
	b.Run(5 * time.Second)
	b.Players[0].Disconnect()
	b.Players[0].Freeze(48 * time.Hour)
	store.Away = true
	b.start(transfer{To: 1, Gold: 5}, 1)
	b.Run(24*time.Hour - time.Second)
	b.expect()
	b.Run(2 * time.Second)
	b.expect(sessioncore.ErrJobTimeout.Error())
}
