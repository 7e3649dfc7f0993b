package registry

import (
	"context"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"

	"github.com/tickhall/tickhall/internal/base/wait"
)

// A full etcd takes no write, so no match could start, move or finish. Results are the one thing in it that only time
// bounds, and they give way first. These are percentages of the quota. The margin is wide, since the quota counts the
// file, which has free pages between those in use.
const (
	// At crowdedPercent in use, all history is compacted.
	crowdedPercent = 60
	// If the records alone still take over roomyPercent, the oldest results go until they no longer do.
	roomyPercent = 50
	// The newest sparedPercent of results stay, so that a reader who keeps up misses none when other records are the cause.
	sparedPercent = 2
	// After an attempt that could not make room, the next waits for regrowthPercent more.
	regrowthPercent = 3
)

func percentOfQuota(status *etcdserverpb.StatusResponse, percent int64) int64 {
	return quota(status) * percent / 100
}

// Dropped counts the results that were deleted early to make room. It may be called during Step.
func (c *Compactor) Dropped() int64 { return c.dropped.Load() }

func (c *Compactor) crowded(status *etcdserverpb.StatusResponse) bool {
	return status.DbSizeInUse > max(percentOfQuota(status, crowdedPercent), c.relieved+percentOfQuota(status, regrowthPercent))
}

func (c *Compactor) makeRoom(ctx context.Context, status *etcdserverpb.StatusResponse) error {
	size, err := c.liveSize(ctx)
	if err != nil {
		return err
	}
	dropped, err := c.dropResults(ctx, status, size)
	if dropped && err == nil {
		size, err = c.liveSize(ctx)
	}
	if err == nil {
		c.relieved, c.size, c.grown, c.compacted = size, size, 0, time.Now()
	}
	return err
}

// liveSize compacts all history, and returns the bytes that are then in use.
func (c *Compactor) liveSize(ctx context.Context) (int64, error) {
	// etcd counts pages as free only some commits later, and commits every 100 ms if anything was written.
	const commits, commitInterval = 3, 110 * time.Millisecond
	status, err := c.compactAll(ctx)
	if err != nil {
		return 0, err
	}
	size := status.DbSizeInUse
	for range commits {
		if err := c.r.history.mark(ctx); err != nil {
			return 0, err
		}
		wait.Sleep(ctx, commitInterval)
		status, err = c.status(ctx)
		if err != nil {
			return 0, err
		}
		size = min(size, status.DbSizeInUse) // the member that answers may not have finished its compaction
	}
	return size, nil
}

// compactAll returns the status from before the compaction.
func (c *Compactor) compactAll(ctx context.Context) (*etcdserverpb.StatusResponse, error) {
	status, err := c.status(ctx)
	if err != nil {
		return nil, err
	}
	return status, c.compact(ctx, status.Header.Revision)
}

// dropResults deletes as many of the oldest results as a database of a size has too much, and reports whether it did.
func (c *Compactor) dropResults(ctx context.Context, status *etcdserverpb.StatusResponse, size int64) (bool, error) {
	count, err := c.r.dropOldestResults(ctx, size-percentOfQuota(status, roomyPercent), percentOfQuota(status, sparedPercent))
	if count > 0 {
		c.dropped.Add(count)
		c.r.log.Warn("deleted the oldest results early, to keep room in etcd for matches; raise its --quota-backend-bytes, or lower --keep-results",
			"results", count)
	}
	return count > 0, err
}

// dropOldestResults deletes results until it has freed excess bytes, or would leave under spared. The newest always stays.
func (r *Registry) dropOldestResults(ctx context.Context, excess, spared int64) (count int64, err error) {
	type entry struct {
		key   string
		bytes int64
	}
	var kept []entry // those that have been read, oldest first
	var keptBytes int64
	for from := int64(0); excess > 0; {
		page, err := r.readResults(ctx, from, resultsPage)
		if err != nil {
			return count, err
		}
		for _, kv := range page.Kvs {
			e := entry{string(kv.Key), int64(len(kv.Key) + len(kv.Value))}
			kept, keptBytes = append(kept, e), keptBytes+e.bytes
		}
		var old int64
		for len(kept) > 1 && excess > 0 && keptBytes-kept[0].bytes >= spared {
			excess, keptBytes = excess-kept[0].bytes, keptBytes-kept[0].bytes
			kept, old = kept[1:], old+1
		}
		if old > 0 {
			if err := r.deleteResultsBefore(ctx, kept[0].key); err != nil {
				return count, err
			}
			count += old
		}
		if !page.More {
			break
		}
		last, err := r.cursorOf(page.Kvs[len(page.Kvs)-1])
		if err != nil {
			return count, err
		}
		from = last + 1
	}
	return count, nil
}
