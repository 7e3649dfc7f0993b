// Package standin is a session process with no game and no socket. It accepts and finishes matches through the
// real records, for tests and benchmarks of the lobby.
package standin

import (
	"context"
	"errors"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Process is a running stand-in.
type Process struct {
	Member
	stop func()

	mu      sync.Mutex
	matches map[string]*record.Match
}

// Start registers self. Each match that it accepts finishes after lasts, or with 0 when the caller finishes it.
// Like a real process, it refuses a match while it is draining or has no room by its own count.
func Start(ctx context.Context, r *registry.Registry, self *record.Process, lasts time.Duration) (*Process, error) {
	member, err := r.Join(ctx, self)
	if err != nil {
		return nil, err
	}
	p := &Process{Member: Member{member}, matches: map[string]*record.Match{}}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var wg sync.WaitGroup
	p.stop = func() { cancel(); member.Close(); wg.Wait() }
	wg.Go(func() {
		for event := range member.Events() {
			if event.Kind == registry.Erased {
				p.rewrite(ctx)
			} else if p.admit(event) {
				wg.Go(func() { p.play(ctx, event.Match, lasts) })
			} else if event.Kind == registry.Offered && p.Match(event.Match.Id) == nil {
				wg.Go(func() { _ = p.Refuse(ctx, event.Match) }) // it fails only when the process is closing
			}
		}
	})
	return p, nil
}

// rewrite creates the records of the running matches again, and forgets the others.
func (p *Process) rewrite(ctx context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for id, m := range p.matches {
		if m.Phase != record.Phase_PHASE_RUNNING {
			delete(p.matches, id)
			continue
		}
		for ctx.Err() == nil {
			_, err := p.Swap(ctx, nil, proto.CloneOf(m))
			if err == nil || errors.Is(err, registry.ErrConflict) {
				break
			}
			wait.Sleep(ctx, retryPause)
		}
	}
}

// admit keeps the list of matches, and reports whether the event adds one.
func (p *Process) admit(event registry.Event) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	m := event.Match
	switch {
	case event.Kind == registry.Gone:
		delete(p.matches, m.Id)
	case p.matches[m.Id] != nil:
		p.matches[m.Id] = m
	case event.Kind == registry.Offered:
		load := m.Size()
		for _, other := range p.matches {
			load += other.Size()
		}
		if self := p.Self(); self.Open() && load <= int(self.Capacity) {
			p.matches[m.Id] = m
			return true
		}
	}
	return false
}

func (p *Process) play(ctx context.Context, m *record.Match, lasts time.Duration) {
	if p.Accept(ctx, m) != nil || lasts == 0 {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(lasts):
		if latest := p.Match(m.Id); latest != nil {
			_ = p.Finish(ctx, latest, &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_FINISHED}) // as above
		}
	}
}

// Match returns the latest record of a match that the process has taken, or nil.
func (p *Process) Match(id string) *record.Match {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.matches[id]
}

// Close leaves the fleet without finishing anything. It may be called more than once.
func (p *Process) Close() { p.stop() }
