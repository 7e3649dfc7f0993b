package registry

import (
	"context"
	"sync/atomic"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// leaseHolder keeps a process's keys in etcd under one lease, and takes a new lease whenever that one is lost.
type leaseHolder struct {
	r *Registry
	// write brings the keys up to date. It runs at each wake and with each new lease, and again until it succeeds.
	write func(context.Context, clientv3.LeaseID) error
	wake  chan struct{}
	lease atomic.Int64
}

// acquire takes a new lease and writes the keys under it.
func (h *leaseHolder) acquire(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	granted, err := h.r.client.Grant(ctx, int64(h.r.LeaseTTL/time.Second))
	if err != nil {
		return err
	}
	h.lease.Store(int64(granted.ID))
	return h.write(ctx, granted.ID)
}

func (h *leaseHolder) leaseID() clientv3.LeaseID { return clientv3.LeaseID(h.lease.Load()) }

// run holds the lease that acquire took until ctx ends. It then revokes it, so that others need not wait for its expiry.
func (h *leaseHolder) run(ctx context.Context) {
	for {
		h.keepAlive(ctx)
		if ctx.Err() != nil {
			break
		}
		h.r.log.Warn("lost the etcd lease; registering again as soon as etcd answers")
		h.reacquire(ctx)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = h.r.client.Revoke(ctx, h.leaseID()) // failing that, it expires
}

// reacquire returns once it has a new lease, or ctx has ended.
func (h *leaseHolder) reacquire(ctx context.Context) {
	for ctx.Err() == nil {
		if err := h.acquire(ctx); err == nil {
			return
		}
		waitToRetry(ctx)
	}
}

// keepAlive renews the lease, and returns when it is lost.
func (h *leaseHolder) keepAlive(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	renewals, err := h.r.client.KeepAlive(ctx, h.leaseID())
	if err != nil {
		return
	}
	for {
		select {
		case _, alive := <-renewals:
			if !alive {
				return
			}
		case <-h.wake:
			if err := h.write(ctx, h.leaseID()); err != nil {
				waitToRetry(ctx)
				if ctx.Err() == nil {
					signal(h.wake)
				}
			}
		}
	}
}
