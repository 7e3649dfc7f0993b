package simtest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore"
)

// CheckConfig describes a [Check]. Its zero value works.
type CheckConfig struct {
	Config
	// Players is how many join, in two teams, some of them late. The default is 4.
	Players int
	// Duration is how long they play. The default is 10 s.
	Duration time.Duration
	// Play sets a player up, as the game's bot would. The default presses random inputs.
	Play func(p *Player, random *rand.Rand)
}

// Check plays a game over bad links, with late joins, disconnects, freezes and hand-offs, and returns an error that
// names the seed unless:
//
//   - every client equals the server at its confirmed ticks, and has caught up once the links heal;
//   - the match replays to the same hash on every tick, from its start and from each hand-off, which a game fails if
//     it reads the wall clock, ranges over a map or keeps state in a loose variable;
//   - no float keeps being changed by less than its step can hold, no string, slice, List or Map is longer than
//     its len, no edit of a List or a Map is lost, and no angle looks like degrees.
func Check(game *sessioncore.Game, cfg CheckConfig) (err error) {
	defer func() {
		if value := recover(); value != nil {
			stop, ok := value.(failure)
			if !ok {
				panic(value)
			}
			err = stop.error
		}
	}()
	cfg.Players, cfg.Duration = cmp.Or(cfg.Players, 4), cmp.Or(cfg.Duration, 10*time.Second)
	if cfg.Play == nil {
		cfg.Play = RandomInput
	}
	c := checker{Match: New(failure{}, game, cfg.Config), plan: cfg}
	c.play()
	c.Converge()
	for _, start := range c.starts {
		c.replay(start)
	}
	c.audit()
	return nil
}

// failure is the TB of a check. It unwinds to [Check].
type failure struct{ error }

func (failure) Helper() {}

func (failure) Fatalf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

type checker struct {
	*Match
	plan    CheckConfig
	starts  [][]byte // checkpoints
	entries [][]byte // of the journal, from tick 1
	hashes  []uint64
	states  map[uint32][]sessioncore.Record // of some ticks, to name what differs
}

const stateInterval = 30 // in ticks

func (c *checker) play() {
	c.starts, c.states = [][]byte{c.Checkpoint()}, map[uint32][]sessioncore.Record{}
	c.journal = func(entry []byte) { c.entries = append(c.entries, slices.Clone(entry)) }
	c.Server.SetJournal(c.journal)
	c.AfterTick = func() {
		c.hashes = append(c.hashes, c.Server.Hash())
		if c.Server.Tick()%stateInterval == 0 {
			c.states[c.Server.Tick()] = c.Server.Records()
		}
	}
	const turn = 100 * time.Millisecond
	for moved := false; c.now < c.plan.Duration; c.Verify() {
		if n := len(c.Players); n < c.plan.Players && c.Server.Result() == nil && (n < c.plan.Players/2 || c.rand.IntN(5) == 0) {
			seat := sessioncore.Seat{Account: fmt.Sprint("account-", n+1), Name: fmt.Sprint("Player ", n+1), Team: n % 2}
			c.plan.Play(c.Join(seat, c.randomLink()), rand.New(rand.NewPCG(c.cfg.Seed, c.rand.Uint64())))
			continue
		}
		c.Run(turn)
		if len(c.Players) > 0 {
			c.disturb(c.Players[c.rand.IntN(len(c.Players))])
		}
		if !moved && c.now >= c.plan.Duration/2 {
			c.starts, moved = append(c.starts, c.Checkpoint()), true
			c.HandOff()
		}
	}
}

func (c *checker) randomLink() Link {
	r := c.rand
	l := Link{
		RTT: time.Duration(r.IntN(300)) * time.Millisecond, Jitter: time.Duration(r.IntN(40)) * time.Millisecond,
		Loss: 0.3 * r.Float64() * r.Float64(), Burst: 4 * r.Float64(), Duplicate: 0.1 * r.Float64(), Reorder: 0.1 * r.Float64(),
	}
	if r.IntN(4) == 0 {
		l.BytesPerSecond = 2000 + r.IntN(20000)
	}
	return l
}

func (c *checker) disturb(p *Player) {
	switch roll := c.rand.IntN(40); {
	case !p.Connected() && roll < 20, roll == 0:
		p.Reconnect()
	case roll == 1:
		p.Disconnect()
	case roll == 2:
		p.Freeze(time.Duration(c.rand.IntN(4000)) * time.Millisecond)
	case roll == 3:
		p.Link.Loss = 1
	case roll < 10:
		p.Link, p.FrameRate = c.randomLink(), 20+130*c.rand.Float64()
	}
}

func (c *checker) restore(checkpoint []byte) *sessioncore.Server {
	server, err := sessioncore.Restore(c.game, checkpoint, sessioncore.RestoreConfig{Mode: c.cfg.Server.Mode})
	c.must(err)
	return server
}

func (c *checker) replay(checkpoint []byte) {
	server := c.restore(checkpoint)
	start, split, detail := server.Tick(), uint32(0), ""
	for _, entry := range c.entries[start:] {
		c.must(server.Replay(entry))
		tick := server.Tick()
		if split == 0 && server.Hash() != c.hashes[tick-1] {
			split = tick
		}
		if played := c.states[tick]; split != 0 && played != nil {
			detail = describeDifference(server.Records(), played)
			break
		}
	}
	if split != 0 {
		c.t.Fatalf("seed %d: the game is not deterministic: replayed from tick %d, it differs on tick %d%s; "+
			"look for the wall clock, a range over a map, randomness other than Authority.Rand, and state in a loose variable",
			c.cfg.Seed, start, split, detail)
	}
}

func describeDifference(replayed, played []sessioncore.Record) string {
	for i := range min(len(replayed), len(played)) {
		if diff := replayed[i].Diff(played[i]); diff != "" {
			return fmt.Sprintf(" (on tick %d, %s)", played[i].Tick, diff)
		}
	}
	return ""
}

func (c *checker) audit() {
	server := c.restore(c.starts[0])
	var lost error
	engine.ServerOf(server).AuditRounding(func(err error) { lost = cmp.Or(lost, err) })
	for _, entry := range c.entries {
		// The audit bends the match a little, so the journal may stop fitting it.
		if server.Replay(entry) != nil || lost != nil {
			break
		}
	}
	c.must(lost)
}

// RandomInput has a player hold random inputs, each for about a third of a second.
func RandomInput(p *Player, random *rand.Rand) {
	held := reflect.New(untyped.TypesOf(p.Stage.Game()).Input).Elem()
	untyped.StageOf(p.Stage).Collect(func(input reflect.Value) {
		if random.IntN(20) == 0 {
			randomize(held, random)
		}
		input.Set(held)
	})
}

// randomize does not know a field's range, so it picks numbers of several sizes and leaves the rest to clamping.
func randomize(v reflect.Value, random *rand.Rand) {
	size := [...]float64{0, 1, 1, 4, 100}[random.IntN(5)] * (2*random.Float64() - 1)
	switch {
	case !v.CanSet():
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			randomize(v.Field(i), random)
		}
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			randomize(v.Index(i), random)
		}
	case v.Kind() == reflect.Bool:
		v.SetBool(random.IntN(2) == 0)
	case v.CanFloat():
		v.SetFloat(size)
	case v.CanInt():
		v.SetInt(int64(2 * size))
	case v.CanUint():
		v.SetUint(uint64(2 * max(size, -size)))
	}
}
