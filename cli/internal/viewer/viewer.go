// Package viewer is the server of the replay viewer. It runs a recorded match, and gives the page what a client would have been sent.
package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/sessioncore"
)

// Pattern is where the page expects the handler. Replays hold hidden state, so the caller must guard it.
const Pattern = "GET /tickhall/replays/"

// maxOpen is how many matches keep their index.
const maxOpen = 4

// library has the matches that were asked for last.
type library struct {
	ctx  context.Context
	game *sessioncore.Game
	find func(match string) (paths []string, err error)

	mu   sync.Mutex
	open []*tape // the latest last
}

// tape is one match.
type tape struct {
	*replay.Index
	match string
	ctx   context.Context
	close context.CancelFunc

	// These are under the library's lock.
	indexing, indexed bool
	failure           error
}

// InDirectory serves the matches in a directory, until ctx ends.
func InDirectory(ctx context.Context, game *sessioncore.Game, dir string) http.Handler {
	return (&library{ctx: ctx, game: game, find: func(match string) ([]string, error) {
		if dir == "" {
			return nil, errors.New("this lobby has no replays; give it --replays, with the directory in which the session processes record")
		}
		path, err := replay.Find(dir, match)
		if err == nil && path == "" {
			err = fmt.Errorf("there is no replay of the match %.64q: it has not begun, its process does not record here, or it was deleted to make room", match)
		}
		return []string{path}, err
	}}).handler()
}

// OfFiles serves one match, whichever is asked for.
func OfFiles(ctx context.Context, game *sessioncore.Game, paths []string) http.Handler {
	return (&library{ctx: ctx, game: game, find: func(string) ([]string, error) { return paths, nil }}).handler()
}

func (l *library) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle(Pattern+"outline", l.serve(l.outline))
	mux.Handle(Pattern+"clip", l.serve(cut))
	mux.Handle(Pattern+"state", l.serve(inspect))
	return mux
}

// query is what the page asks of a match.
type query struct {
	tick, player uint32
	// everything is set for all that the match holds, and not only what the player may see.
	everything bool
	// plain is set for a page that draws places, and not the game's own.
	plain bool
}

func (l *library) serve(answer func(context.Context, *tape, query) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		asked := r.URL.Query()
		tick, badTick := strconv.ParseUint("0"+asked.Get("tick"), 10, 32)
		player, badPlayer := strconv.ParseUint("0"+asked.Get("player"), 10, 32)
		if badTick != nil || badPlayer != nil {
			http.Error(w, "tick and player must be whole numbers", http.StatusBadRequest)
			return
		}
		t, err := l.tapeOf(asked.Get("match"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		value, err := answer(r.Context(), t, query{uint32(tick), uint32(player), asked.Has("everything"), asked.Has("plain")})
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(value) // the page has gone
	}
}

func (l *library) tapeOf(match string) (*tape, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.open, func(t *tape) bool { return t.match == match }); i >= 0 {
		t := l.open[i]
		l.open = append(slices.Delete(l.open, i, i+1), t)
		return t, nil
	}
	paths, err := l.find(match)
	if err != nil {
		return nil, err
	}
	if len(l.open) == maxOpen {
		l.open[0].close()
		l.open = slices.Delete(l.open, 0, 1)
	}
	t := &tape{Index: replay.NewIndex(l.game, paths), match: match}
	t.ctx, t.close = context.WithCancel(l.ctx)
	l.open = append(l.open, t)
	return t, nil
}

// progress is an outline so far.
type progress struct {
	replay.Outline
	// Indexed is set once the end of the files has been reached. Those of a running match grow on.
	Indexed bool `json:"indexed"`
	// Failure says why the match cannot be played beyond its last tick.
	Failure string `json:"failure,omitempty"`
}

// outline answers at once, and has the index catch up meanwhile.
func (l *library) outline(_ context.Context, t *tape, _ query) (any, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := progress{Outline: t.Outline(), Indexed: t.indexed}
	if t.failure != nil {
		p.Failure = t.failure.Error()
	}
	if !t.indexing && p.Result == nil {
		t.indexing = true
		go func() {
			err := t.Extend(t.ctx)
			l.mu.Lock()
			defer l.mu.Unlock()
			t.indexing, t.indexed, t.failure = false, true, err
		}()
	}
	return p, nil
}
