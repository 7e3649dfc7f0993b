package hall

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

func (t table) admitSpectators(limit int, delay time.Duration) {
	t.slot.SetExtras(Extras{Spectators: limit, Delay: delay})
	t.openGallery()
}

func (t table) callAsSpectator(account string) *client {
	return call(t.hall, t.hello(func(h *pb.Hello) { h.Proof = &pb.Hello_SeatKey{SeatKey: t.slot.spectatorKey(account)} }))
}

// spectate returns once the match has dealt with the spectator's hello.
func (t table) spectate(account string) *client {
	c := t.callAsSpectator(account)
	synctest.Wait()
	t.tick()
	synctest.Wait()
	return c
}

func TestLimitSpectatorsOfAMatch(t *testing.T) {
	onVirtualTime(t, func(t table) {
		t.admitSpectators(1000, 0)
		for i := range 1000 {
			t.callAsSpectator(fmt.Sprint(i))
		}
		for synctest.Wait(); len(t.gallery.inbox) > 0; synctest.Wait() {
			t.tick()
		}
		if watching := len(t.gallery.spectators); watching != 1000 {
			t.Fatalf("%d are watching", watching)
		}
		t.refused(t.spectate("one more"), sessioncore.CodeResourceExhausted, "its 1000 spectators")
	})
}

func TestLimitJoinsOfSpectators(t *testing.T) {
	onVirtualTime(t, func(t table) {
		t.admitSpectators(2, 0)
		for _, allowed := range []int{2 + 8, 8} {
			var last *client
			for range allowed {
				last = t.spectate("ann")
				t.welcomed(last)
			}
			t.refused(t.spectate("ann"), sessioncore.CodeUnavailable, "try again shortly")
			if last.err() != nil {
				t.Errorf("the refusal cost a spectator their connection: %v", last.err())
			}
			time.Sleep(time.Second)
		}
	})
}

func TestLimitJournalThatADelayHoldsBack(t *testing.T) {
	onVirtualTime(t, func(t table) {
		var log strings.Builder
		t.log = slog.New(slog.NewTextHandler(&log, nil))
		t.admitSpectators(1, 10*time.Minute)
		for len(t.journal.tails) == 0 || len(t.saves) > 0 {
			synctest.Wait()
			t.tick()
		}
		write := func(turn []byte) (stopped bool) {
			t.journal.turns = [][]byte{turn}
			t.publishJournal()
			time.Sleep(time.Second)
			synctest.Wait()
			return t.gallery.ctx.Err() != nil
		}
		turn := make([]byte, 8<<20+1<<10)
		for i := range 31 {
			if write(turn) {
				t.Fatalf("it stopped at %d MiB: %s", 8*(i+1), &log)
			}
		}
		if !write(turn) || !strings.Contains(log.String(), "shorten the queue's delay") {
			t.Errorf("past 256 MiB, the log has %q", &log)
		}
		if t.Report().Result != nil {
			t.Error("the match has ended too")
		}
	})
}
