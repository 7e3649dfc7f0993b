// Package simtest runs a server and its clients in memory, on virtual time, over links with faults. All chance comes
// from one seed, so a failure repeats, and a minute of play takes a fraction of a second.
//
// [Check] tests a game in one call. [New] starts a match for a test to steer.
package simtest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

// TB is the part of [testing.TB] that a match needs. Fatalf must not return.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Config describes a match. Its zero value works.
type Config struct {
	// Seed decides the links' faults, and is the server's seed unless that has its own.
	Seed   uint64
	Server sessioncore.ServerConfig
	// Jobs stands in for every job's Run. The default runs the game's own, with no time passing.
	Jobs func(work *sessioncore.Work) (response any, err error)
	// JobDelay is how long a job's answer takes.
	JobDelay time.Duration
	// Store keeps the saved data of seats that have an Account. Without one it lasts for the match, as in a hosted one.
	Store *Store
	// Moves stands in for the lobby in each [sessioncore.Move], which fails without it. Join another match with the
	// seats to see what arrives there.
	Moves func(to sessioncore.Destination, seats []sessioncore.Seat) error
	// World, from [Match.SaveWorld], is a persistent world to wake.
	World []byte
}

// Match is a server with its players.
type Match struct {
	// Server is a new one after [Match.HandOff] and [Match.Recover].
	Server  *sessioncore.Server
	Players []*Player
	// AfterTick, if set, runs after each of the server's ticks.
	AfterTick func()

	t        TB
	game     *sessioncore.Game
	cfg      Config
	rand     *rand.Rand
	now      time.Duration
	nextTick time.Duration
	timers   []timer // in order
	epoch    uint64
	journal  func([]byte)
	requests uint64
	// savedWork holds the loads, changes and moves that wait for the store.
	savedWork []*sessioncore.Work
	moves     map[string]error // by key
}

type timer struct {
	at  time.Duration
	run func()
}

// New starts a match. A panic in the game, or any other fault, fails the test and names the seed.
func New(t TB, game *sessioncore.Game, cfg Config) *Match {
	t.Helper()
	m := &Match{t: t, game: game, cfg: cfg, rand: rand.New(rand.NewPCG(cfg.Seed, 1)), moves: map[string]error{}}
	cfg.Server.Seed = cmp.Or(cfg.Server.Seed, cfg.Seed)
	if cfg.Store != nil { // the keys of changes must differ between matches
		cfg.Server.MatchID = cmp.Or(cfg.Server.MatchID, fmt.Sprint("match-", cfg.Store.nextSerial()))
	}
	var err error
	m.Server, err = m.newServer(cfg.Server)
	m.must(err)
	return m
}

func (m *Match) newServer(config sessioncore.ServerConfig) (*sessioncore.Server, error) {
	if m.cfg.World == nil {
		return sessioncore.NewServer(m.game, config)
	}
	server, err := engine.GameOf(m.game).Wake(m.lend(), m.cfg.World, config)
	return server.(*sessioncore.Server), err
}

func (m *Match) must(err error) {
	if err == nil {
		return
	}
	m.t.Helper()
	if crash, ok := errors.AsType[*sessioncore.PanicError](err); ok {
		m.t.Fatalf("seed %d: %v\n%s", m.cfg.Seed, err, crash.Stack)
	}
	m.t.Fatalf("seed %d, after %v: %v", m.cfg.Seed, m.now, err)
}

func (m *Match) period() time.Duration {
	return time.Second / time.Duration(max(1, cmp.Or(m.cfg.Server.TickRate, 60)))
}

// Now returns the virtual time since the match began.
func (m *Match) Now() time.Duration { return m.now }

// Run lets d pass.
func (m *Match) Run(d time.Duration) {
	m.t.Helper()
	for end, more := m.now+d, true; more; {
		more = m.advance(end)
	}
}

// RunUntil lets time pass until done reports true, and fails the test if that takes over limit.
func (m *Match) RunUntil(limit time.Duration, done func() bool) {
	m.t.Helper()
	for end := m.now + limit; !done(); {
		if !m.advance(end) {
			m.t.Fatalf("seed %d: what was waited for did not happen within %v", m.cfg.Seed, limit)
		}
	}
}

// advance runs the next tick, frame or timer. If there is none by end, it moves the clock there and returns false.
func (m *Match) advance(end time.Duration) bool {
	m.t.Helper()
	at, next := m.nextTick, (*Player)(nil)
	for _, p := range m.Players {
		if p.nextFrame < at {
			at, next = p.nextFrame, p
		}
	}
	timerFirst := len(m.timers) > 0 && m.timers[0].at < at
	if timerFirst {
		at = m.timers[0].at
	}
	m.now = min(at, end)
	switch {
	case at > end:
		return false
	case timerFirst:
		run := m.timers[0].run
		m.timers = m.timers[1:]
		run()
	case next != nil:
		next.frame()
	default:
		m.tick()
	}
	return true
}

func (m *Match) after(d time.Duration, run func()) {
	i := len(m.timers)
	for i > 0 && m.timers[i-1].at > m.now+d {
		i--
	}
	m.timers = slices.Insert(m.timers, i, timer{m.now + d, run})
}

func (m *Match) tick() {
	m.t.Helper()
	server := m.Server
	m.nextTick += m.period()
	m.must(server.Step())
	for _, work := range server.Jobs() {
		if _, own := engine.AccountsOf(work); own {
			m.savedWork = append(m.savedWork, work)
			continue
		}
		response, err := m.do(work)
		m.after(m.cfg.JobDelay, func() { server.Answer(work, response, err) })
	}
	m.runSavedWork()
	if m.AfterTick != nil {
		m.AfterTick()
	}
}

func (m *Match) do(work *sessioncore.Work) ([]byte, error) {
	if m.cfg.Jobs == nil {
		return work.Run(context.Background())
	}
	response, err := m.cfg.Jobs(work)
	if err != nil {
		return nil, err
	}
	return json.Marshal(response)
}

// Checkpoint saves the match, and fails the test if it is too large for that.
func (m *Match) Checkpoint() []byte {
	m.t.Helper()
	checkpoint, err := m.Server.Checkpoint()
	m.must(err)
	return checkpoint
}

// SaveWorld returns the match as a persistent world, for [Config.World]. Keep one in a file, to test later versions with.
func (m *Match) SaveWorld() []byte {
	m.t.Helper()
	save, _, err := engine.GameOf(m.game).SaveWorld(m.Checkpoint())
	m.must(err)
	return save
}

// HandOff moves the match to a new server through a checkpoint, as a session process does when it is drained.
func (m *Match) HandOff() {
	m.t.Helper()
	checkpoint, old := m.Checkpoint(), m.Server
	seats := old.Seats()
	m.restore(checkpoint, false, seats)
	old.Release()
}

// Recover goes back to an earlier [Match.Checkpoint], as a standby does after a crash.
func (m *Match) Recover(checkpoint []byte) {
	m.t.Helper()
	m.restore(checkpoint, true, m.Server.Seats())
}

func (m *Match) restore(checkpoint []byte, rewound bool, seats []sessioncore.Seat) {
	m.t.Helper()
	m.epoch++
	server, err := sessioncore.Restore(m.game, checkpoint, sessioncore.RestoreConfig{Epoch: m.epoch, Rewound: rewound, Mode: m.cfg.Server.Mode})
	m.must(err)
	m.Server, m.savedWork = server, nil
	server.SetJournal(m.journal)
	for _, seat := range seats {
		_ = server.Admit(seat) // it refuses those that the checkpoint has
	}
	for _, p := range m.Players {
		if p.conn != nil {
			p.Reconnect()
		}
	}
}
