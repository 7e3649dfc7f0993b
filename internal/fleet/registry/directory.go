package registry

import (
	"context"
	"fmt"
	"sync"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// Directory is a copy of the session processes' records alone, for a gateway. It outlasts an outage of etcd.
type Directory struct {
	r    *Registry
	stop func()

	mu    sync.Mutex
	byKey map[string]*record.Process
	byID  map[string]*record.Process
}

// NewDirectory loads the records and follows them until [Directory.Close]. ctx bounds the call alone.
func (r *Registry) NewDirectory(ctx context.Context) (*Directory, error) {
	var all batch
	err := r.track(ctx)
	if err == nil {
		all, err = r.list(ctx, processes)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the session processes from etcd: %w", err)
	}
	d := &Directory{r: r, byKey: map[string]*record.Process{}, byID: map[string]*record.Process{}}
	d.apply(all)
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var wg sync.WaitGroup
	d.stop = func() { cancel(); wg.Wait() }
	wg.Go(func() { r.follow(ctx, processes, all, nil, d.apply) })
	return d, nil
}

func (d *Directory) apply(b batch) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if b.complete {
		clear(d.byKey)
		clear(d.byID)
	}
	for _, c := range b.changes {
		next := decode[record.Process](d.r, c)
		delete(d.byID, set(d.byKey, c.key, next).GetId())
		set(d.byID, next.GetId(), next)
	}
}

// Process returns the live process with an id, or nil.
func (d *Directory) Process(id string) *record.Process {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byID[id]
}

// Close stops following.
func (d *Directory) Close() { d.stop() }
