package sessioncore

import (
	"time"

	"github.com/tickhall/tickhall/internal/base/limit"
)

// Step runs one tick and sends what is due. After a panic in game code it returns a [*PanicError], then and on
// every later call.
func (s *Server) Step() error {
	return s.guard(func() {
		if s.justRestored {
			s.justRestored, s.recovering = false, false
			s.reconnectDeadline = s.now.Number + s.ticksIn(reconnectTime)
			s.authorityChanged(true)
		}
		s.expireReconnects()
		s.nextTick()
		s.receiveUploads()
		s.applyInputs()
		finishesJobs := s.result != nil && len(s.jobs) > 0
		s.journal.writeEntry(s.pending, finishesJobs)
		s.simulate(s.pending, finishesJobs)
		s.completeCommands()
		s.replicate()
	})
}

func (s *Server) nextTick() {
	s.advanceCheckpoints()
	s.now.Number++
	s.replicator.SetTick(s.now.Number)
}

// simulate is the part of a tick that the checkpoint and the journal decide. finishesJobs is in the journal too,
// because the first release left an ended match's jobs as they were, and its replays must still verify.
func (s *Server) simulate(commands []command, finishesJobs bool) {
	rules, running := &s.game.rules, s.result == nil
	if s.now.Number == 1 && rules.Start != nil {
		rules.Start(&s.authority)
	}
	for i := range commands {
		s.apply(&commands[i], finishesJobs)
	}
	if running || finishesJobs {
		s.expireJobs()
	}
	if running {
		s.now.runEntities()
		if rules.Tick != nil {
			rules.Tick(&s.authority)
		}
		s.vacateSeats()
	}
	if s.now.Number >= lastPossibleTick {
		s.authority.End(Result{Abandoned: true, Reason: "the match has run for as many ticks as one can"})
	}
	if running && s.result != nil && rules.Ending != nil {
		rules.Ending(&s.authority, s.result)
	}
	if s.result != nil {
		for _, seat := range s.seats {
			s.setStatus(seat, StatusFinished)
		}
	}
	s.now.commit()
	s.dropExpired()
}

// Update runs the ticks that are due after elapsed, but no more than 250 ms of them.
func (s *Server) Update(elapsed time.Duration) error {
	ticks := s.accumulate(elapsed)
	for range ticks {
		if err := s.Step(); err != nil {
			return err
		}
	}
	return s.Err()
}

// accumulate adds elapsed time, and takes from it as many ticks as are due.
func (s *Server) accumulate(elapsed time.Duration) int {
	period := time.Second / time.Duration(s.terms.TickRate)
	s.accumulated += min(max(elapsed, 0), max(limit.CatchUp, period))
	ticks := s.accumulated / period
	s.accumulated -= ticks * period
	return int(ticks)
}
