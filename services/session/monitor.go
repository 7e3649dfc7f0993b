package session

import (
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// A process is overloaded once over a quarter of its ticks were late in each of overloadSeconds, and until
	// a second in which they were not.
	overloadSeconds = 3
	// hangSeconds without the end of a tick mean that game code hangs.
	hangSeconds = 10
	// refreshSeconds spaces the reads that keep peers' pins fresh when nothing else asks.
	refreshSeconds = 60
)

// strain is what the monitor knows of late ticks. A tick is late if it begins after the next was due.
type strain struct {
	ticks, lateTicks atomic.Uint64
	overloaded       atomic.Bool
}

func (srv *Server) onTick(late, took, interval time.Duration) {
	if srv.strain.ticks.Add(1); late > interval {
		srv.strain.lateTicks.Add(1)
	}
	srv.metrics.tickTime.Observe(took.Seconds())
	srv.metrics.tickLateness.Observe(max(late, 0).Seconds())
}

// monitor watches for overload and for matches that hang. It counts its own rounds and not the clock, so that
// a pause of the whole process condemns no match.
func (srv *Server) monitor() {
	type pulse struct {
		ticks uint64
		still int
	}
	var (
		ticks, late uint64
		strained    int
		pulses      map[*hall.Match]pulse
	)
	for round := 1; wait.Sleep(srv.life, time.Second); round++ {
		ticksNow, lateNow := srv.strain.ticks.Load(), srv.strain.lateTicks.Load()
		if strained++; 4*(lateNow-late) <= ticksNow-ticks {
			strained = 0
		}
		ticks, late = ticksNow, lateNow
		srv.setOverloaded(strained >= overloadSeconds)

		next := map[*hall.Match]pulse{}
		for _, match := range srv.matches() {
			now := pulse{ticks: match.Ticks()}
			if was := pulses[match]; was.ticks == now.ticks {
				now.still = was.still + 1
			}
			if next[match] = now; now.still == hangSeconds {
				srv.cfg.Logger.Error("game code hangs, which ends its match; its goroutine is lost until a restart", "match", match.ID())
				match.End(tickhallv1.Outcome_OUTCOME_CRASHED, "a tick did not end")
			}
		}
		pulses = next
		if round%refreshSeconds == 0 {
			srv.peers.refresh()
		}
	}
}

func (srv *Server) setOverloaded(overloaded bool) {
	if srv.strain.overloaded.Swap(overloaded) == overloaded {
		return
	}
	srv.member.Update(func(self *record.Process) { self.Overloaded = overloaded })
	if overloaded {
		srv.cfg.Logger.Warn("ticks run late, so the process takes no new match; add processes, or lower this one's capacity")
	} else {
		srv.cfg.Logger.Info("ticks run on time again")
	}
}
