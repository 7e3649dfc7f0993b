package session

import (
	"cmp"
	"errors"

	"github.com/tickhall/tickhall/internal/hall"
	"github.com/tickhall/tickhall/internal/replay"
	"github.com/tickhall/tickhall/sessioncore"
)

// ReplayConfig says where matches are recorded. docs/debugging.md describes the files.
type ReplayConfig struct {
	// Dir may be shared with other processes. Without it, nothing is recorded.
	Dir string
	// MaxBytes limits the replays in Dir, of which the oldest are deleted to make room. The default is 1 GB.
	MaxBytes int64
}

// openReplays returns [hall.Config.Record].
func (p *Process) openReplays() (_ func(string, uint64, *sessioncore.Server) hall.Recording, err error) {
	cfg := p.cfg.Replays
	switch {
	case cfg.Dir == "":
		return nil, nil
	case cfg.MaxBytes < 0:
		return nil, errors.New("the limit on replays is negative; make it positive, or leave it out for the default")
	}
	p.recorder, err = replay.NewRecorder(p.cfg.Game, cfg.Dir, cmp.Or(cfg.MaxBytes, 1e9), p.cfg.Logger)
	return func(match string, epoch uint64, server *sessioncore.Server) hall.Recording {
		return p.recorder.Begin(match, epoch, server)
	}, err
}
