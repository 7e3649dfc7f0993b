// Package bots plays a game through the client SDK, as any player would, and keeps count of how it goes.
package bots

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/sessioncore"
)

// Config describes a swarm.
type Config struct {
	Game  *sessioncore.Game
	Bot   func(*sessioncore.Stage, *rand.Rand) func(*clientsdk.Match, time.Duration)
	Count int
	// Named is how many names other swarms have taken.
	Named int
	// Once has each bot leave after one match.
	Once bool
	// Resume has each bot first go back to the ticket or the seat that an earlier bot of its name has left.
	Resume bool
	// Lobby says how the bot with a name signs in. Invite, if set, takes its place.
	Lobby   func(name string) clientsdk.LobbyConfig
	Invite  string
	Queue   clientsdk.QueueOptions
	Options clientsdk.JoinOptions
}

// Swarm is a number of bots who play match after match.
type Swarm struct {
	config Config
	ctx    context.Context
	stop   context.CancelFunc
	// A bot that left at once could end a match in which another still awaits an answer. So each stays until
	// all have settled.
	settling, running sync.WaitGroup
	settled           chan struct{}

	mu      sync.Mutex
	tally   tally
	failure error // the first
}

// Start has the bots play until ctx ends.
func Start(ctx context.Context, config Config) *Swarm {
	s := &Swarm{config: config, settled: make(chan struct{}), tally: newTally(config.Count)}
	s.ctx, s.stop = context.WithCancel(ctx)
	s.settling.Add(config.Count)
	for i := range config.Count {
		b := &bot{Swarm: s, name: fmt.Sprintf("bot-%d", config.Named+i+1), settle: sync.OnceFunc(s.settling.Done)}
		s.running.Go(b.run)
	}
	s.running.Go(func() {
		s.settling.Wait()
		close(s.settled)
	})
	return s
}

// Wait returns when every bot has left. It fails if one never joined, or was dropped.
func (s *Swarm) Wait() error {
	s.running.Wait()
	s.stop()
	switch r := s.Report(); {
	case r.Joined == 0:
		return cmp.Or(s.failure, context.Cause(s.ctx))
	case r.Joined < r.Players:
		return fmt.Errorf("%d of %d bots never joined: %w", r.Players-r.Joined, r.Players, s.failure)
	case r.Dropped > 0:
		return fmt.Errorf("%d of %d bots were dropped: %w", r.Dropped, r.Players, s.failure)
	}
	return nil
}

// Report returns the counts so far.
func (s *Swarm) Report() Report {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tally.report()
}

func (s *Swarm) count(change func(*tally)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.tally)
}

func (s *Swarm) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failure = cmp.Or(s.failure, err)
}
