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

	"github.com/tickhall/tickhall/sessioncore"
)

// Part is what one owner of the match recorded.
type Part struct {
	File string `json:"file"`
	Header
}

// Report says what was played. docs/debugging.md defines each field.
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
	game     *sessioncore.Game
	visit    func(*sessioncore.Server)
	server   *sessioncore.Server
	verified uint32 // the last tick that is known to be right
}

// Play runs a match again from some of its parts, and any others that lie beside them. It calls visit with the
// first state and after each tick. The report holds for what was played, also after an error.
func Play(ctx context.Context, game *sessioncore.Game, paths []string, visit func(*sessioncore.Server)) (Report, error) {
	p := &player{game: game, visit: visit, Report: Report{Notes: []string{}}}
	if err := p.gather(paths); err != nil {
		return p.Report, err
	}
	for i, part := range p.Parts {
		until := uint32(math.MaxUint32)
		for _, later := range p.Parts[i+1:] {
			until = min(until, later.FirstTick) // a recovery undid the ticks after its checkpoint
		}
		if part.FirstTick > until {
			continue
		}
		if err := withPart(part.File, func(r *reader) error { return p.play(ctx, r, part.File, until) }); err != nil {
			return p.Report, err
		}
	}
	if result := p.server.Result(); result != nil {
		p.Result = &result.Reason
	} else if !p.Truncated {
		p.note("the recording ends before the match had a result: it was stopped, or moved to a process whose part is not here")
	}
	return p.Report, nil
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
		case r.Game != p.game.Name() || r.Version != p.game.Version():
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
func (p *player) play(ctx context.Context, r *reader, path string, until uint32) error {
	if err := p.restore(r); err != nil {
		return err
	}
	for ctx.Err() == nil {
		kind, body, err := r.next()
		switch {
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

func (p *player) restore(r *reader) error {
	checkpoint, err := r.expect(kindCheckpoint)
	if err != nil {
		return err
	}
	server, err := sessioncore.Restore(p.game, checkpoint, sessioncore.RestoreConfig{
		Epoch: r.Epoch, Mode: sessioncore.ModeServer | sessioncore.ModeDedicated,
	})
	if err != nil {
		return err
	}
	earlier := p.server
	p.server = server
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
		return fmt.Errorf("the replay leaves the recorded match between ticks %d and %d: either the rules have changed "+
			"and Rules.Version has not, or they read something outside the match, which simtest.Check finds", p.verified, p.LastTick)
	}
	p.Hashes, p.verified = p.Hashes+1, p.LastTick
	return nil
}
