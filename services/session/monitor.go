package session

import (
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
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

// lateness is what the monitor knows of late ticks. A tick is late if it begins after the next was due.
type lateness struct {
	ticks, lateTicks atomic.Uint64
	overloaded       atomic.Bool
}

func (srv *Server) onTick(late, took, interval time.Duration) {
	srv.lateness.ticks.Add(1)
	if late > interval {
		srv.lateness.lateTicks.Add(1)
	}
	srv.metrics.tickTime.Observe(took.Seconds())
	srv.metrics.tickLateness.Observe(max(late, 0).Seconds())
}

// monitor watches for overload and for matches that hang. It counts its own rounds and not the clock, so that
// a pause of the whole process condemns no match.
func (srv *Server) monitor() {
	// progress is a match's count of turns, and for how many rounds that has stood still.
	type progress struct {
		turns uint64
		still int
	}
	var (
		ticks, late uint64
		lateSeconds int
		seen        map[*hall.Match]progress
	)
	for round := 1; wait.Sleep(srv.life, time.Second); round++ {
		ticksNow, lateNow := srv.lateness.ticks.Load(), srv.lateness.lateTicks.Load()
		lateSeconds++
		if 4*(lateNow-late) <= ticksNow-ticks {
			lateSeconds = 0
		}
		ticks, late = ticksNow, lateNow
		srv.setOverloaded(lateSeconds >= overloadSeconds)

		next := map[*hall.Match]progress{}
		for _, match := range srv.runningMatches() {
			now := progress{turns: match.Turns()}
			if was := seen[match]; was.turns == now.turns {
				now.still = was.still + 1
			}
			next[match] = now
			if now.still == hangSeconds && !match.Report().Final {
				srv.cfg.Logger.Error("game code hangs, which ends its match; its goroutine is lost until a restart", "match", match.ID())
				match.Crash("a tick did not end")
			}
		}
		seen = next
		if round%refreshSeconds == 0 {
			srv.reroute()
		}
	}
}

func (srv *Server) setOverloaded(overloaded bool) {
	if srv.lateness.overloaded.Swap(overloaded) == overloaded {
		return
	}
	srv.member.Update(func(self *record.Process) { self.Overloaded = overloaded })
	if overloaded {
		srv.cfg.Logger.Warn("ticks run late, so the process takes no new match; add processes, or lower this one's capacity")
	} else {
		srv.cfg.Logger.Info("ticks run on time again")
	}
}
