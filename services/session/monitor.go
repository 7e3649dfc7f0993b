package session

import (
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/hall"
	"github.com/tickhall/tickhall/internal/registry/record"
	"github.com/tickhall/tickhall/internal/wait"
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

type counters struct {
	ticks, lateTicks                                   atomic.Uint64
	finished, refused, handedOff, takenOver, recovered atomic.Uint64
	failedHandOffs, grpcRequests, malformed            atomic.Uint64
	overloaded                                         atomic.Bool
}

// Stats describes a process at one moment.
type Stats struct {
	// Matches run here, with so many Players connected. Standbys counts the matches of others that it could recover.
	Matches, Players, Standbys int
	// Unprotected counts the matches here that should outlive a crash, and have no standby.
	Unprotected int
	// Load is the seats reserved, out of Capacity.
	Load, Capacity       int
	Draining, Overloaded bool

	// The rest count from the process's start. A tick is late if it begins after the next was due.
	Ticks, LateTicks uint64
	// Refused counts offers for which it had no room.
	Finished, Refused               uint64
	HandedOff, TakenOver, Recovered uint64
	// FailedHandOffs counts attempts after which the match played on here.
	FailedHandOffs uint64
	// GRPCRequests counts the players' requests that came on TCP.
	GRPCRequests, MalformedDatagrams uint64
}

// Stats returns the present figures.
func (p *Process) Stats() Stats {
	c := &p.counters
	stats := Stats{
		Capacity: p.cfg.Capacity, Draining: p.draining.Err() != nil, Overloaded: c.overloaded.Load(),
		Ticks: c.ticks.Load(), LateTicks: c.lateTicks.Load(), Finished: c.finished.Load(), Refused: c.refused.Load(),
		HandedOff: c.handedOff.Load(), TakenOver: c.takenOver.Load(), Recovered: c.recovered.Load(),
		FailedHandOffs: c.failedHandOffs.Load(), GRPCRequests: c.grpcRequests.Load(), MalformedDatagrams: c.malformed.Load(),
	}
	for _, match := range p.matches() {
		stats.Matches++
		stats.Players += match.Report().Connected
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	stats.Load, stats.Standbys = p.load, len(p.spares)
	for _, o := range p.owned {
		if r := o.record.Load(); r.Recovery && r.Standby == "" {
			stats.Unprotected++
		}
	}
	return stats
}

func (p *Process) onTick(late, took, interval time.Duration) {
	if p.counters.ticks.Add(1); late > interval {
		p.counters.lateTicks.Add(1)
	}
	p.metrics.tickTime.Observe(took.Seconds())
	p.metrics.tickLateness.Observe(max(late, 0).Seconds())
	if p.cfg.OnTick != nil {
		p.cfg.OnTick(late, took)
	}
}

// monitor watches for overload and for matches that hang. It counts its own rounds and not the clock, so that
// a pause of the whole process condemns no match.
func (p *Process) monitor() {
	type pulse struct {
		ticks uint64
		still int
	}
	var (
		ticks, late uint64
		strained    int
		pulses      map[*hall.Match]pulse
	)
	for round := 1; wait.Sleep(p.life, time.Second); round++ {
		ticksNow, lateNow := p.counters.ticks.Load(), p.counters.lateTicks.Load()
		if strained++; 4*(lateNow-late) <= ticksNow-ticks {
			strained = 0
		}
		ticks, late = ticksNow, lateNow
		p.setOverloaded(strained >= overloadSeconds)

		next := map[*hall.Match]pulse{}
		for _, match := range p.matches() {
			now := pulse{ticks: match.Ticks()}
			if was := pulses[match]; was.ticks == now.ticks {
				now.still = was.still + 1
			}
			if next[match] = now; now.still == hangSeconds {
				p.cfg.Logger.Error("game code hangs, which ends its match; its goroutine is lost until a restart", "match", match.ID())
				match.End(tickhallv1.Outcome_OUTCOME_CRASHED, "a tick did not end")
			}
		}
		pulses = next
		if round%refreshSeconds == 0 {
			p.peers.refresh(p.life)
		}
	}
}

func (p *Process) setOverloaded(overloaded bool) {
	if p.counters.overloaded.Swap(overloaded) == overloaded {
		return
	}
	p.member.Update(func(self *record.Process) { self.Overloaded = overloaded })
	if overloaded {
		p.cfg.Logger.Warn("ticks run late, so the process takes no new match; add processes, or lower this one's capacity")
	} else {
		p.cfg.Logger.Info("ticks run on time again")
	}
}
