package testgame

import (
	"sync"
	"testing"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/sessioncore"
)

// patience is how long a test waits for what should happen within seconds.
const patience = time.Minute

// Eventually polls until done reports true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Player is a client with a frame loop of its own. Read and write its fields inside [Player.Do].
type Player struct {
	*clientsdk.Match
	Stage *sessioncore.Stage
	Input Input
	// Beats are the numbers of those that fired, and Gaps counts the times that the stage said some were lost.
	Beats []uint32
	Gaps  int

	t   testing.TB
	mu  sync.Mutex
	err error
}

// NewPlayer returns a player whose stage is ready for a join.
func NewPlayer(t testing.TB, game *sessioncore.Game) *Player {
	p := &Player{t: t, Stage: sessioncore.NewStage(game)}
	Controls.Collect(p.Stage, func() Input { return p.Input })
	Beats.On(p.Stage, func(_ *sessioncore.Tick, _ sessioncore.EntityID, b Beat) { p.Beats = append(p.Beats, b.Number) })
	p.Stage.OnGap = func(sessioncore.Gap) { p.Gaps++ }
	return p
}

// Play runs frames until the match or the test ends. It takes what a join returns.
func (p *Player) Play(match *clientsdk.Match, err error) *Player {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
	p.Match = match
	var frames sync.WaitGroup
	frames.Go(func() {
		for last := time.Now(); p.Err() == nil; time.Sleep(time.Second / 60) {
			p.Do(func() {
				now := time.Now()
				p.err, last = match.Update(now.Sub(last)), now
			})
		}
	})
	p.t.Cleanup(func() {
		match.Close()
		frames.Wait()
	})
	return p
}

// Do runs f between two frames.
func (p *Player) Do(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// Until waits for a condition, which is tested between frames.
func (p *Player) Until(what string, done func() bool) {
	p.t.Helper()
	Eventually(p.t, what, func() (ok bool) {
		p.t.Helper()
		var err error
		p.Do(func() { ok, err = done(), p.err })
		if !ok && err != nil {
			p.t.Fatalf("the seat ended before %s: %v", what, err)
		}
		return ok
	})
}

// Err returns what ended the seat, or nil.
func (p *Player) Err() (err error) {
	p.Do(func() { err = p.err })
	return err
}

// Ended waits for the seat to end, and returns why it did.
func (p *Player) Ended() error {
	p.t.Helper()
	Eventually(p.t, "the seat ends", func() bool { return p.Err() != nil })
	return p.Err()
}

// Pawn returns the player's own pawn as it is shown. Call it between frames.
func (p *Player) Pawn() Body {
	_, body, _ := Pawns.OwnedBy(p.Stage, p.Stats().Player)
	return body
}

// Pawns returns how many pawns are shown. Call it between frames.
func (p *Player) Pawns() (count int) {
	for range Pawns.All(p.Stage) {
		count++
	}
	return count
}

// PlaysOn waits until further snapshots and events have come, and a request is answered.
func (p *Player) PlaysOn() {
	p.t.Helper()
	var beats int
	p.Do(func() { beats = len(p.Beats) })
	p.Until("more beats come", func() bool { return len(p.Beats) > beats+3 })
	p.Add(0)
}

// HeardEveryBeat fails the test if an event was lost or repeated.
func (p *Player) HeardEveryBeat() {
	p.t.Helper()
	p.Do(func() {
		for i, number := range p.Beats {
			if p.Gaps > 0 || number != p.Beats[0]+uint32(i) {
				p.t.Errorf("after %d gaps, the beats are %v", p.Gaps, p.Beats)
				return
			}
		}
	})
}

// Call makes a request and waits for its answer.
func Call[Req, Resp proto.Message](p *Player, method *sessioncore.Method[Req, Resp], request Req) (response Resp, err error) {
	p.t.Helper()
	var answered bool
	if err := clientsdk.Request(p.Match, method, request, func(r Resp, e error) { response, err, answered = r, e, true }); err != nil {
		return response, err
	}
	p.Until("a request is answered", func() bool { return answered })
	return response, err
}

// Add calls the method of that name, which must succeed.
func (p *Player) Add(n int32) (total int32) {
	p.t.Helper()
	response, err := Call(p, Add, wrapperspb.Int32(n))
	if err != nil {
		p.t.Fatal(err)
	}
	return response.Value
}

// Order calls the method Do, without waiting.
func (p *Player) Order(order string) {
	p.t.Helper()
	if err := clientsdk.Request(p.Match, Do, wrapperspb.String(order), nil); err != nil {
		p.t.Fatal(err)
	}
}

// KeepAdding adds 1 again and again, and fails the test unless each answer is one more than the last. It stops at
// the function that it returns.
func (p *Player) KeepAdding() (stop func()) {
	var (
		stopped bool
		total   int32
		add     func()
	)
	add = func() {
		if stopped {
			return
		}
		_ = clientsdk.Request(p.Match, Add, wrapperspb.Int32(1), func(r *wrapperspb.Int32Value, err error) { // Until sees a seat end
			total++
			if r.GetValue() != total {
				p.t.Errorf("request %d was answered with %d, %v", total, r.GetValue(), err)
				return
			}
			time.AfterFunc(time.Second/20, func() { p.Do(add) }) // within the limit on requests
		})
	}
	p.Do(add)
	return func() {
		p.t.Helper()
		p.Do(func() { stopped = true })
		p.Until("every request shows in the world", func() bool { return p.Stats().Pending == 0 && p.Pawn().Total == total })
	}
}
