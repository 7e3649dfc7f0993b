package registry

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	"google.golang.org/grpc"
)

// An etcd that restarts empty, or from a backup, is no longer the one from which a process has its copies. Its
// revision cannot show that alone, as it may have overtaken the old one, and neither can a lease, which also lapses in
// an outage. So each connection keeps a marker, a key that nobody else writes, and writes it again within a second of
// any change that it sees. A marker that is missing, or older than its last write, proves the loss.
const (
	markers = "markers/"

	markInterval = time.Second
	// An idle connection writes its marker every markRefresh, and the keeper deletes one that is markerLifetime old.
	markRefresh    = time.Hour
	markerLifetime = 7 * 24 * time.Hour
)

// history notices when etcd has lost data. An era is the time between two such losses, as a context that ends with it.
type history struct {
	r   *Registry
	key string
	// writing is held across a write of the marker.
	writing sync.Mutex
	// changed is set when a copy has changed since the marker was written.
	changed atomic.Bool

	mu  sync.Mutex
	now evidence
	end context.CancelFunc
}

// evidence is what etcd must still show if the era lasts.
type evidence struct {
	era context.Context
	// seen is the highest revision of any copy, and marked that of the marker's last write, or 0.
	seen, marked int64
	markedAt     time.Time
}

func newHistory(r *Registry) *history {
	h := &history{r: r, key: markers + NewID()}
	h.now.era, h.end = context.WithCancel(context.Background())
	return h
}

func (h *history) evidence() evidence {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.now
}

func (h *history) era() context.Context { return h.evidence().era }

// saw notes a batch that goes into a copy.
func (h *history) saw(b batch) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if b.era != h.now.era {
		return
	}
	h.now.seen = max(h.now.seen, b.revision)
	if b.complete || len(b.changes) > 0 {
		h.changed.Store(true)
	}
}

// check ends the era if etcd has lost data.
func (h *history) check(ctx context.Context) error {
	was := h.evidence()
	resp, err := h.r.get(ctx, h.key)
	if err != nil {
		return err
	}
	var marked int64
	if len(resp.Kvs) > 0 {
		marked = resp.Kvs[0].ModRevision
	}
	mayBeCollected := time.Since(was.markedAt) > markerLifetime/2
	if resp.Header.Revision < max(was.seen, was.marked) || marked < was.marked && !mayBeCollected {
		h.endEra(was.era)
	}
	return nil
}

func (h *history) endEra(era context.Context) {
	h.mu.Lock()
	current := h.now.era == era
	if current {
		h.end()
		h.now = evidence{}
		h.now.era, h.end = context.WithCancel(context.Background())
		h.changed.Store(true)
	}
	h.mu.Unlock()
	if current {
		h.r.log.Warn("etcd has lost data, or was restored from a backup; registering again")
	}
}

// mark writes the marker, unless that would hide a loss that check has yet to find.
func (h *history) mark(ctx context.Context) error {
	h.writing.Lock()
	defer h.writing.Unlock()
	was, now := h.evidence(), time.Now()
	t := h.r.begin()
	if now.Sub(was.markedAt) <= markerLifetime/2 {
		t.compares = append(t.compares, clientv3.Compare(clientv3.ModRevision(h.r.root+h.key), ">", was.marked-1))
	}
	t.writes = append(t.writes, clientv3.OpPut(h.r.root+h.key, now.UTC().Format(time.RFC3339)))
	revision, err := t.commit(ctx)
	if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.now.era == was.era {
		h.now.marked, h.now.markedAt = revision, now
	}
	return nil
}

// run checks and marks until ctx ends, and then deletes the marker.
func (h *history) run(ctx context.Context) {
	ticks := time.NewTicker(markInterval)
	defer ticks.Stop()
	for {
		select {
		case <-ticks.C:
			h.step(ctx)
		case <-ctx.Done():
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 250*time.Millisecond)
			defer cancel()
			_, _ = h.r.client.Delete(ctx, h.r.root+h.key) // failing that, it is collected
			return
		}
	}
}

func (h *history) step(ctx context.Context) {
	if err := h.check(ctx); err != nil {
		return
	}
	changed := h.changed.Swap(false)
	if !changed && time.Since(h.evidence().markedAt) < markRefresh {
		return
	}
	if err := h.mark(ctx); err != nil {
		h.changed.Store(true)
	}
}

// checkWatches holds each new stream of watches back until etcd has been checked. The client resumes its watches
// by itself, and would pass another history's changes on as if they followed.
func (h *history) checkWatches(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string,
	open grpc.Streamer, options ...grpc.CallOption,
) (grpc.ClientStream, error) {
	stream, err := open(ctx, desc, conn, method, options...)
	if err != nil || method != etcdserverpb.Watch_Watch_FullMethodName {
		return stream, err
	}
	for ctx.Err() == nil {
		if err := h.check(ctx); err == nil {
			return stream, nil
		}
		waitToRetry(ctx)
	}
	return nil, ctx.Err()
}

// CollectMarkers deletes the markers that crashed processes have left.
func (r *Registry) CollectMarkers(ctx context.Context, now time.Time) error {
	b, err := r.list(ctx, markers)
	if err != nil {
		return err
	}
	for _, c := range b.changes {
		written, _ := time.Parse(time.RFC3339, string(c.value)) // a damaged one counts as old
		if now.Sub(written) <= markerLifetime {
			continue
		}
		t := r.begin()
		t.writes = append(t.writes, clientv3.OpDelete(r.root+c.key))
		if _, err := t.commit(ctx); err != nil {
			return fmt.Errorf("deleting %s: %w", c.key, err)
		}
	}
	return nil
}
