package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// firstSpacing is how long the rules run between two keyframes, and so the most that a seek has to replay.
	firstSpacing = 50 * time.Millisecond
	// maxKeyframeBytes is when every second keyframe is dropped, and the spacing doubles.
	maxKeyframeBytes = 128 << 20
	// marksPerSecond thins out an event that is raised all the time.
	marksPerSecond = 4
)

// The marks that are no event of the game.
const (
	markJoin  = "a player joins"
	markLeave = "a player leaves"
)

// keyframe is a checkpoint from the middle of a part.
type keyframe struct {
	epoch      uint64
	tick       uint32
	checkpoint []byte
}

// Outline is what a timeline shows of a match.
type Outline struct {
	Report
	// Players are all who have had a seat.
	Players []Participant `json:"players"`
	// Marks has the ticks of each kind of event, by its name.
	Marks map[string][]uint32 `json:"marks"`
}

// Participant is a player in an [Outline].
type Participant struct {
	ID   sessioncore.PlayerID `json:"id"`
	Name string               `json:"name"`
}

// Index lets a match be played from any tick. Its methods may be called at the same time, but only one Extend.
type Index struct {
	game  *sessioncore.Game
	paths []string

	mu        sync.Mutex
	outline   Outline
	keyframes []keyframe // by tick
	spacing   time.Duration
	seated    map[sessioncore.PlayerID]uint32 // the last tick at which each was
}

// NewIndex returns an empty index of a match's parts, and any others that lie beside them.
func NewIndex(game *sessioncore.Game, paths []string) *Index {
	return &Index{
		game: game, paths: paths, spacing: firstSpacing, seated: map[sessioncore.PlayerID]uint32{},
		outline: Outline{Players: []Participant{}, Marks: map[string][]uint32{}},
	}
}

// Outline returns what has been indexed so far.
func (x *Index) Outline() Outline {
	x.mu.Lock()
	defer x.mu.Unlock()
	outline := x.outline
	outline.Marks = maps.Clone(outline.Marks)
	return outline
}

// Extend indexes as far as the files now go. Call it again for a match that is still running.
func (x *Index) Extend(ctx context.Context) error {
	var hooked *sessioncore.Server
	var failure error
	since := time.Now()
	p := x.newPlayer(x.Outline().LastTick)
	p.visit = func(server *sessioncore.Server) {
		if server != hooked {
			hooked = server
			engine.ServerOf(server).OnEvent(func(name string) { x.hear(name, server) })
		}
		if x.survey(p, server) && time.Since(since) >= x.spacing {
			failure, since = errors.Join(failure, x.addKeyframe(p.epoch, server)), time.Now()
		}
	}
	err := p.run(ctx, x.paths)
	if err == nil && p.Result == nil && time.Since(since) >= x.spacing/2 { // so that the next call has little to repeat
		err = x.addKeyframe(p.epoch, p.server)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.outline.Result, x.outline.Truncated = p.Result, p.Truncated
	return errors.Join(err, failure)
}

// hear is called during a tick, and so before survey has seen it.
func (x *Index) hear(name string, server *sessioncore.Server) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if server.Tick() > x.outline.LastTick {
		x.mark(name, server.Tick())
	}
}

func (x *Index) mark(name string, tick uint32) {
	ticks := x.outline.Marks[name]
	if len(ticks) == 0 || int(tick-ticks[len(ticks)-1]) >= x.outline.TickRate/marksPerSecond {
		x.outline.Marks[name] = append(ticks, tick)
	}
}

// survey adds a tick to the outline, unless that has it already.
func (x *Index) survey(p *player, server *sessioncore.Server) (added bool) {
	x.mu.Lock()
	defer x.mu.Unlock()
	o, tick := &x.outline, server.Tick()
	if o.Parts == nil {
		o.FirstTick, o.TickRate = tick, server.TickRate()
	} else if tick <= o.LastTick {
		return false
	}
	o.Parts, o.LastTick = p.Parts, tick
	for player := range server.Players() {
		if _, known := x.seated[player.ID]; !known {
			o.Players = append(o.Players, Participant{player.ID, player.Name})
			x.mark(markJoin, tick)
		}
		x.seated[player.ID] = tick
	}
	for id, last := range x.seated {
		if last < tick {
			delete(x.seated, id)
			x.mark(markLeave, tick)
		}
	}
	return true
}

func (x *Index) addKeyframe(epoch uint64, server *sessioncore.Server) error {
	checkpoint, err := server.Checkpoint()
	if err != nil {
		return err
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	x.keyframes = append(x.keyframes, keyframe{epoch, server.Tick(), checkpoint})
	for x.keyframeBytes() > maxKeyframeBytes { // one alone is always less
		var kept []keyframe
		for pair := range slices.Chunk(x.keyframes, 2) {
			kept = append(kept, pair[len(pair)-1])
		}
		x.keyframes, x.spacing = kept, 2*x.spacing
	}
	return nil
}

func (x *Index) keyframeBytes() (sum int) {
	for _, k := range x.keyframes {
		sum += len(k.checkpoint)
	}
	return sum
}

// newPlayer returns one that starts at a tick, or before it.
func (x *Index) newPlayer(tick uint32) *player {
	x.mu.Lock()
	defer x.mu.Unlock()
	n := len(x.keyframes)
	for n > 0 && x.keyframes[n-1].tick > tick {
		n--
	}
	return &player{game: x.game, keyframes: x.keyframes[:n]}
}

// Play calls visit with the state after a tick and after each that follows, until it returns false or the files end.
// It fails only if it cannot reach that tick: Extend reports what lies beyond.
func (x *Index) Play(ctx context.Context, from uint32, visit func(*sessioncore.Server) bool) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p, reached := x.newPlayer(from), false
	p.visit = func(server *sessioncore.Server) {
		if server.Tick() >= from && ctx.Err() == nil {
			if reached = true; !visit(server) {
				stop()
			}
		}
	}
	err := p.run(ctx, x.paths)
	if reached {
		return nil
	}
	return cmp.Or(err, fmt.Errorf("the replay ends at tick %d", p.LastTick))
}
