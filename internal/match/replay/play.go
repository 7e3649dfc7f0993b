package replay

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore"
)

// Part is what one owner of the match recorded.
type Part struct {
	File string `json:"file"`
	Header
}

// Report says what was played. docs/authors/debugging.md defines each field.
type Report struct {
	Parts     []Part `json:"parts"`
	FirstTick uint32 `json:"first_tick"`
	LastTick  uint32 `json:"last_tick"`
	TickRate  int    `json:"tick_rate"`
	Hashes    int    `json:"hashes_verified"`
	Truncated bool   `json:"truncated"`
	// Result is the game's reason for the end, if the replay reaches it.
	Result *string  `json:"result"`
	Notes  []string `json:"notes"`
}

type player struct {
	Report
	game  *sessioncore.Game
	visit func(*sessioncore.Server)
	// anyVersion plays what another version recorded, if that had the same schema.
	anyVersion bool
	// keyframes are where it may start, by tick.
	keyframes []keyframe

	server   *sessioncore.Server
	epoch    uint64 // of the part being played
	verified uint32 // the last tick that is known to be right
}

// Play runs a match again from some of its parts, and any others that lie beside them. It calls visit with the
// first state and after each tick. The report holds for what was played, also after an error.
func Play(ctx context.Context, game *sessioncore.Game, paths []string, visit func(*sessioncore.Server)) (Report, error) {
	p := &player{game: game, visit: visit, Report: Report{Notes: []string{}}}
	err := p.run(ctx, paths)
	return p.Report, err
}

func (p *player) run(ctx context.Context, paths []string) error {
	if err := p.gather(paths); err != nil {
		return err
	}
	start := p.latestKeyframe()
	for _, part := range p.Parts {
		until := p.lastTickOf(part.Epoch)
		if part.FirstTick > until || part.Epoch < start.epoch {
			continue
		}
		if err := withPart(part.File, func(r *reader) error { return p.play(ctx, r, part.File, start, until) }); err != nil {
			return err
		}
	}
	if result := p.server.Result(); result != nil {
		p.Result = &result.Reason
	} else if !p.Truncated {
		p.note("the recording ends before the match had a result: it was stopped, or moved to a process whose part is not here")
	}
	return nil
}

// lastTickOf returns the tick at which a later part takes over. A recovery undid the ticks after its checkpoint.
func (p *player) lastTickOf(epoch uint64) uint32 {
	until := uint32(math.MaxUint32)
	for _, part := range p.Parts {
		if part.Epoch > epoch {
			until = min(until, part.FirstTick)
		}
	}
	return until
}

// latestKeyframe returns the last that no recovery has undone and whose part is still there, or the zero keyframe.
func (p *player) latestKeyframe() keyframe {
	for _, k := range slices.Backward(p.keyframes) {
		if k.tick <= p.lastTickOf(k.epoch) && slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Epoch == k.epoch }) {
			return k
		}
	}
	return keyframe{}
}

func (p *player) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *player) gather(paths []string) error {
	for _, path := range paths {
		if err := p.add(path); err != nil {
			return err
		}
	}
	for _, given := range slices.Clone(p.Parts) {
		dir := filepath.Dir(given.File)
		entries, _ := os.ReadDir(dir) // the part itself can be played all the same
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, given.filePrefix()) && filepath.Ext(name) == extension {
				if err := p.add(filepath.Join(dir, name)); err != nil {
					p.note("passed over %v", err)
				}
			}
		}
	}
	slices.SortFunc(p.Parts, func(a, b Part) int { return cmp.Compare(a.Epoch, b.Epoch) })
	return nil
}

func (p *player) add(path string) error {
	return withPart(path, func(r *reader) error {
		switch {
		case r.Game != p.game.Name() || r.Version != p.game.Version() && !p.anyVersion:
			return fmt.Errorf("it is of %.64q version %.64q, and this program has %q version %q; use a build of the replay's version",
				r.Game, r.Version, p.game.Name(), p.game.Version())
		case len(p.Parts) > 0 && r.Match != p.Parts[0].Match:
			return fmt.Errorf("it is of another match than %s; give the parts of one", p.Parts[0].File)
		case !slices.ContainsFunc(p.Parts, func(part Part) bool { return part.Epoch == r.Epoch }):
			p.Parts = append(p.Parts, Part{path, r.Header})
		}
		return nil
	})
}

// play runs one part, to its end or to the tick at which the next takes over.
func (p *player) play(ctx context.Context, r *reader, path string, start keyframe, until uint32) error {
	checkpoint, err := r.expect(kindCheckpoint)
	if err != nil {
		return err
	}
	var passed uint32 // the turns before the keyframe
	if start.checkpoint != nil && start.epoch == r.Epoch {
		checkpoint, passed = start.checkpoint, start.tick-r.FirstTick
	}
	if err := p.restore(r.Epoch, checkpoint); err != nil {
		return err
	}
	for ctx.Err() == nil {
		kind, body, err := r.next()
		switch {
		case passed > 0 && err == nil:
			if kind == kindTurn {
				passed--
			}
		case p.LastTick >= until && kind != kindHash, kind == kindEnd:
			return nil
		case errors.Is(err, errCut):
			p.Truncated = true
			p.note("%s is cut short after tick %d: it is still being written, its process died, or the copy is incomplete", path, p.LastTick)
			return nil
		case err != nil:
			return fmt.Errorf("after tick %d the file is %w; copy it again", p.LastTick, err)
		case kind == kindHash:
			err = p.verify(bytes.Equal(body, binary.LittleEndian.AppendUint64(nil, p.server.Hash())))
		case kind == kindTurn:
			err = p.step(body)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p *player) restore(epoch uint64, checkpoint []byte) (err error) {
	if p.anyVersion {
		if checkpoint, err = engine.GameOf(p.game).Relabel(checkpoint); err != nil {
			return err
		}
	}
	server, err := sessioncore.Restore(p.game, checkpoint, sessioncore.RestoreConfig{
		Epoch: epoch, Mode: sessioncore.ModeServer | sessioncore.ModeDedicated,
	})
	if err != nil {
		return err
	}
	earlier := p.server
	p.server, p.epoch = server, epoch
	switch {
	case earlier == nil:
		p.FirstTick, p.TickRate = server.Tick(), server.TickRate()
		if p.FirstTick > 0 {
			p.note("the match came from another process at tick %d; give that one's part too, to see what came before", p.FirstTick)
		}
	case earlier.Tick() == server.Tick():
		return p.verify(earlier.Hash() == server.Hash())
	default:
		p.note("the ticks between %d and %d are in no part", earlier.Tick(), server.Tick())
	}
	p.LastTick, p.verified = server.Tick(), server.Tick()
	p.visit(server)
	return nil
}

func (p *player) step(turn []byte) error {
	if err := p.server.Replay(turn); err != nil {
		return err
	}
	p.LastTick = p.server.Tick()
	p.visit(p.server)
	return nil
}

func (p *player) verify(same bool) error {
	if !same {
		return &Difference{After: p.verified, Tick: p.LastTick}
	}
	p.Hashes, p.verified = p.Hashes+1, p.LastTick
	return nil
}
