// Package watch is the loop of "dev --watch". It builds the game whenever its source changes, and runs each build as
// a worker: a child process with the session processes and the bots, which passes its matches on to the next.
//
// The lobby, etcd and the site stay in this process, and with them the port, sign-ins, tickets and saved data.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/cli/internal/site"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// pollEvery is the time between two looks at the files. A change counts once they have stayed as they are for as long.
const pollEvery = 100 * time.Millisecond

// Config says what to build and run.
type Config struct {
	// Args are a worker's arguments, before the flag that names its socket.
	Args []string
	// Page and Client are those of the game's App.
	Page   fs.FS
	Client string
	// Helper is the path of an engine's helper program, or "".
	Helper string
	// Stdout and Stderr are the workers'. Say prints a message for the developer.
	Stdout, Stderr io.Writer
	Say            func(message string)
}

// Watcher keeps the latest build running.
type Watcher struct {
	config  Config
	dir     string
	builder *builder
	inputs  *inputs
	page    pageFolder
	live    *site.Live

	// worker is nil while none runs.
	worker atomic.Pointer[worker]
	// sum is of the last build that took over, and hello is what that said.
	sum   checksum
	hello Hello
}

// New finds the game's source. Nothing is built before [Watcher.Run].
func New(ctx context.Context, config Config) (*Watcher, error) {
	dir, err := os.MkdirTemp("", "tickhall-watch-")
	if err != nil {
		return nil, err
	}
	w := &Watcher{config: config, dir: dir, builder: newBuilder(dir, config)}
	w.inputs, err = w.builder.listInputs(ctx)
	if err == nil && !w.inputs.hasMain {
		err = fmt.Errorf("%s is not there to edit", w.builder.main)
	}
	if err != nil {
		w.Close()
		return nil, fmt.Errorf("--watch needs Go, and a working directory in the game's module: %w", err)
	}
	w.page = findPage(config.Page, w.inputs)
	if w.page != "" {
		w.live = site.NewLive(w.page)
	} else {
		w.live = site.NewLive(workerPage{w})
	}
	return w, nil
}

// Close removes the builds. Call it after [Watcher.Run] has returned.
func (w *Watcher) Close() {
	if w.config.Helper != "" {
		os.Remove(w.config.Helper + helper.ReloadSuffix)
	}
	os.RemoveAll(w.dir)
}

// Pages serves the game's site.
func (w *Watcher) Pages() http.Handler { return w.live }

// Controls passes requests on to the worker.
func (w *Watcher) Controls() http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, r *http.Request) {
		if current := w.worker.Load(); current != nil {
			current.proxy.ServeHTTP(response, r)
		} else {
			http.Error(response, "no build of the game is running; see dev's terminal", http.StatusServiceUnavailable)
		}
	})
}

// QueuesFile returns the path of a file that holds the latest build's queues, and at first the given ones.
func (w *Watcher) QueuesFile(queues []byte) (string, error) {
	path := filepath.Join(w.dir, "queues.yaml")
	if len(queues) == 0 {
		queues = []byte(rules.DefaultFile)
	}
	if err := os.WriteFile(path+".new", queues, 0o600); err != nil {
		return "", err
	}
	return path, os.Rename(path+".new", path)
}

// Run builds and runs the game until ctx ends, and then stops the worker.
func (w *Watcher) Run(ctx context.Context, fleet Fleet) {
	defer func() {
		if last := w.worker.Swap(nil); last != nil {
			last.stop()
		}
	}()
	w.config.Say("Building the game. The first time takes a few minutes.")
	var source settled
	page := settled{handled: w.page.scan()}
	for wait.Sleep(ctx, pollEvery) {
		if source.changed(w.inputs.scan(w.page)) {
			w.rebuild(ctx, fleet, source.handled)
		}
		if page.changed(w.page.scan()) {
			w.live.Reload()
			w.config.Say("Reloaded the page.")
		}
		if current := w.worker.Load(); current != nil && current.hasExited() && ctx.Err() == nil {
			w.worker.Store(nil)
			w.report(fmt.Sprintf("The game's process has ended (%v). Its last words are in dev's terminal. Save a file to start it again.", current.cmd.ProcessState))
		}
	}
}

// settled follows a set of files.
type settled struct{ handled, seen snapshot }

// changed reports whether the files differ from those that were last handled, and have stopped changing.
func (s *settled) changed(now snapshot) bool {
	quiet := maps.Equal(now, s.seen)
	s.seen = now
	if !quiet || maps.Equal(now, s.handled) {
		return false
	}
	s.handled = now
	return true
}

func (w *Watcher) rebuild(ctx context.Context, fleet Fleet, source snapshot) {
	began := time.Now()
	w.live.Building()
	next, err := w.builder.build(ctx)
	compiler := time.Since(began)
	switch {
	case ctx.Err() != nil:
		return
	case !maps.Equal(source, w.inputs.scan(w.page)):
		return // its programs may have read different source, and the next build is due
	case err != nil:
		w.report(fmt.Sprintf("The game does not build:\n%v", err))
	case next.sum == w.sum && w.worker.Load() != nil:
		w.live.Report("")
		w.config.Say("The build is the same as the one that runs.")
	default:
		outcome, err := w.replace(ctx, fleet, next)
		if err == nil {
			w.announce(outcome, compiler, time.Since(began))
		} else if ctx.Err() == nil {
			w.report(fmt.Sprintf("The new build cannot start:\n%v", err))
		}
	}
	// The change may have added an import or an embedded file. If go.mod is broken, the old list still has that.
	if listed, err := w.builder.listInputs(ctx); err == nil {
		w.inputs = listed
	}
}

// replace has a build take over. The old one plays on until the new one has shown that it can start.
func (w *Watcher) replace(ctx context.Context, fleet Fleet, next build) (outcome Outcome, err error) {
	successor, hello, err := launch(ctx, w.config, w.dir, next.server)
	if err != nil {
		return outcome, err
	}
	defer func() {
		if err != nil {
			successor.kill()
		}
	}()
	var client *site.Client
	if next.client != nil {
		client, err = site.ClientOf(ctx, next.client)
	}
	if err == nil {
		err = w.checkAssets(hello)
	}
	if err == nil {
		_, err = w.QueuesFile(hello.Queues)
	}
	if err != nil {
		return outcome, err
	}
	order := Start{Fleet: fleet}
	if w.hello.Version != "" {
		order.Predecessor = &Handover{Version: w.hello.Version}
	}
	if old := w.worker.Swap(successor); old != nil {
		if err := old.suspend(ctx, order.Predecessor); err != nil {
			w.config.Say(fmt.Sprintf("The old build did not pass its matches on: %v", err))
		}
	}
	// Clients take longer to load than the matches do, so they start first.
	w.live.Publish(client)
	if w.config.Helper != "" {
		if err := helper.Replace(w.config.Helper, next.helper); err != nil {
			w.config.Say(fmt.Sprintf("Cannot replace the helper: %v; check --helper", err))
		}
	}
	if err := successor.call(ctx, startPath, order, &outcome); err != nil {
		w.worker.Store(nil)
		return outcome, err
	}
	w.sum, w.hello = next.sum, hello
	return outcome, nil
}

// checkAssets refuses a build that would break a queue which works now, since that queue's matches would end.
func (w *Watcher) checkAssets(hello Hello) error {
	fresh := slices.DeleteFunc(slices.Clone(hello.AssetProblems), func(problem string) bool { return slices.Contains(w.hello.AssetProblems, problem) })
	if len(fresh) > 0 && w.worker.Load() != nil {
		return errors.New(strings.Join(fresh, "\n"))
	}
	return nil
}

func (w *Watcher) announce(outcome Outcome, compiler, total time.Duration) {
	lines := []string{fmt.Sprintf("Version %s runs after %.2f s, of which the compiler took %.2f s. Matches carried on: %d.",
		w.hello.Version, total.Seconds(), compiler.Seconds(), outcome.Carried)}
	w.live.Note(strings.Join(outcome.Notes, "\n"))
	w.config.Say(strings.Join(append(lines, outcome.Notes...), "\n"))
}

func (w *Watcher) report(text string) {
	if w.worker.Load() != nil {
		text += "\nThe last good build plays on."
	}
	w.live.Report(text)
	w.config.Say(text)
}
