package sessioncore_test

import (
	"testing"
	"time"

	sc "github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestLimitItemsInABaseline(t *testing.T) {
	for size, follows := range map[int]bool{8 << 10: false, 8<<10 + 1: true} {
		m, ground := newDepotMatch(t, simtest.Link{}), noise(1, size)
		m.edit(func(e depotEntity) { e.Global.Ground = ground })
		late, followed := m.Join(sc.Seat{}, simtest.Link{RTT: 100 * time.Millisecond}), false
		late.AfterFrame = func() { followed = followed || firstDepot(late.Stage).Ground.Pending() }
		m.Run(3 * time.Second)
		if followed != follows || !sameItems(ground, firstDepot(late.Stage).Ground) {
			t.Errorf("of %d items %d have arrived, and they were pending: %v", size, firstDepot(late.Stage).Ground.Len(), followed)
		}
	}
}

func TestLimitRateOfChangesToLists(t *testing.T) {
	m := newDepotMatch(t, simtest.Link{}, simtest.Link{RTT: 100 * time.Millisecond})
	watcher, began, sent := m.Players[1], m.Now(), 0
	watcher.Tap = func(payload []byte) { sent += len(payload) }
	var ground sc.List[uint8]
	for seed := range uint64(10) { // 640 KiB a second
		ground = noise(seed, 1<<16)
		m.edit(func(e depotEntity) { e.Global.Ground = ground })
		m.Run(100 * time.Millisecond)
	}
	rate := float64(sent) / (m.Now() - began).Seconds()
	if rate > 160_000 || !firstDepot(watcher.Stage).Ground.Pending() {
		t.Errorf("%.0f bytes a second were sent, and the list is pending: %v", rate, firstDepot(watcher.Stage).Ground.Pending())
	}
	m.RunUntil(3*time.Second, func() bool { return sameItems(ground, firstDepot(watcher.Stage).Ground) })
}
