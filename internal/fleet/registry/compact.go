package registry

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
)

// IsFull reports whether a write failed because etcd has reached its quota.
func IsFull(err error) bool { return errors.Is(err, rpctypes.ErrNoSpace) }

// Compactor keeps etcd's size bounded. etcd keeps every old value until it is told to compact, and a thousand
// tickets a second would fill its default quota in under half an hour. With authentication on, only etcd's root
// role may compact, defragment or lift an alarm.
type Compactor struct {
	r *Registry
	// seen is the revision at the previous step. Compacting no further spares watches that lag a little.
	seen int64
	// size is the bytes in use after the previous step, and grown how many the uncompacted revisions have added.
	size, grown             int64
	compacted, defragmented time.Time
	// relieved is the least that has been in use since room was last made.
	relieved int64
	dropped  atomic.Int64
}

// NewCompactor returns a compactor, which does nothing between calls to Step.
func (r *Registry) NewCompactor() *Compactor { return &Compactor{r: r, compacted: time.Now()} }

// Step compacts once a minute, and sooner if the database has grown by an eighth of its quota. A compaction
// reads every key, so more would be waste. It keeps results from filling etcd, and if etcd is full all the same and room
// can be made, lifts its alarm.
func (c *Compactor) Step(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	status, err := c.status(ctx)
	if err != nil {
		return err
	}
	if len(status.Errors) > 0 { // alarms, or the lack of a leader
		return c.reclaim(ctx, status)
	}
	c.relieved = min(c.relieved, status.DbSizeInUse)
	if c.crowded(status) {
		return c.makeRoom(ctx, status)
	}
	upTo, growth := c.seen, max(status.DbSizeInUse-c.size, 0)
	c.seen, c.size, c.grown = status.Header.Revision, status.DbSizeInUse, c.grown+growth
	if upTo == 0 || time.Since(c.compacted) < time.Minute && c.grown < quota(status)/8 {
		return nil
	}
	if err := c.compact(ctx, upTo); err != nil {
		return err
	}
	c.compacted, c.grown = time.Now(), growth
	status, err = c.status(ctx)
	if err == nil {
		c.size = status.DbSizeInUse
	}
	return err
}

// status asks over the client's own connection, where its Status method would dial another each time.
func (c *Compactor) status(ctx context.Context) (*etcdserverpb.StatusResponse, error) {
	return etcdserverpb.NewMaintenanceClient(c.r.client.ActiveConnection()).Status(ctx, &etcdserverpb.StatusRequest{})
}

func quota(status *etcdserverpb.StatusResponse) int64 {
	if status.DbSizeQuota <= 0 {
		return 2 << 30 // the default, which an etcd before 3.6 does not report
	}
	return status.DbSizeQuota
}

func (c *Compactor) compact(ctx context.Context, revision int64) error {
	_, err := c.r.client.Compact(ctx, revision, clientv3.WithCompactPhysical())
	if errors.Is(err, rpctypes.ErrCompacted) {
		return nil
	}
	if errors.Is(err, rpctypes.ErrPermissionDenied) {
		return fmt.Errorf("%w; give --etcd-user the root role, or start etcd with --auto-compaction-retention=1m", err)
	}
	return err
}

// reclaim brings a full etcd back. The quota counts the file, which only defragmenting shrinks. That blocks a
// member while it lasts, so it is done only when writes are failing anyway, and once a minute unless it is sure to help.
func (c *Compactor) reclaim(ctx context.Context, status *etcdserverpb.StatusResponse) error {
	alarms, err := c.r.client.AlarmList(ctx)
	if err != nil || !slices.ContainsFunc(alarms.Alarms, func(a *etcdserverpb.AlarmMember) bool { return a.Alarm == etcdserverpb.AlarmType_NOSPACE }) {
		return err
	}
	if err := c.compact(ctx, status.Header.Revision); err != nil {
		return err
	}
	// The size in use cannot decide alone: it shows what a compaction freed only after later commits.
	enough := quota(status) * 9 / 10
	if status.DbSizeInUse <= enough || time.Since(c.defragmented) > time.Minute {
		c.defragmented = time.Now()
		if err := c.shrink(ctx); err != nil {
			return err
		}
	}
	status, err = c.status(ctx)
	if err != nil {
		return err
	}
	if status.DbSize > enough {
		return errors.New("etcd is full of live records; raise its --quota-backend-bytes")
	}
	c.r.log.Warn("etcd was full; compacted and defragmented it")
	for _, alarm := range alarms.Alarms {
		if alarm.Alarm != etcdserverpb.AlarmType_NOSPACE {
			continue // an alarm for corruption needs a person
		}
		if _, err := c.r.client.AlarmDisarm(ctx, (*clientv3.AlarmMember)(alarm)); err != nil {
			return err
		}
	}
	return nil
}

// shrink defragments, which gives the true size of the records, and does so again if results have to go.
func (c *Compactor) shrink(ctx context.Context) error {
	if err := c.defragment(ctx); err != nil {
		return err
	}
	status, err := c.status(ctx)
	if err != nil {
		return err
	}
	dropped, err := c.dropResults(ctx, status, status.DbSizeInUse)
	if err != nil || !dropped {
		return err
	}
	if _, err := c.compactAll(ctx); err != nil {
		return err
	}
	return c.defragment(ctx)
}

// defragment passes over a member that is down. If that one is still full when it returns, it raises the alarm again.
func (c *Compactor) defragment(ctx context.Context) error {
	for _, endpoint := range c.r.client.Endpoints() {
		probe, cancel := context.WithTimeout(ctx, callTimeout)
		_, err := c.r.client.Status(probe, endpoint)
		cancel()
		if err != nil {
			c.r.log.Warn("cannot defragment a member of etcd", "endpoint", endpoint, "error", err)
		} else if _, err := c.r.client.Defragment(ctx, endpoint); err != nil {
			return err
		}
	}
	return nil
}
