package registry

import (
	"context"
	"sync/atomic"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// presence keeps a process's keys in etcd under one lease, and takes a new lease whenever that one is lost.
type presence struct {
	r *Registry
	// write brings the keys up to date. It runs at each wake and with each new lease, and again until it succeeds.
	write func(context.Context, clientv3.LeaseID) error
	wake  chan struct{}
	lease atomic.Int64
}

// establish takes a new lease and writes the keys under it.
func (p *presence) establish(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	granted, err := p.r.client.Grant(ctx, int64(p.r.LeaseTTL/time.Second))
	if err != nil {
		return err
	}
	p.lease.Store(int64(granted.ID))
	return p.write(ctx, granted.ID)
}

func (p *presence) leaseID() clientv3.LeaseID { return clientv3.LeaseID(p.lease.Load()) }

// keep runs after establish until ctx ends, and then revokes the lease so that others need not wait it out.
func (p *presence) keep(ctx context.Context) {
	for {
		p.hold(ctx)
		if ctx.Err() != nil {
			break
		}
		p.r.log.Warn("lost the etcd lease; registering again as soon as etcd answers")
		p.reacquire(ctx)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_, _ = p.r.client.Revoke(ctx, p.leaseID()) // failing that, it expires
}

// reacquire returns once it has a new lease, or ctx has ended.
func (p *presence) reacquire(ctx context.Context) {
	for ctx.Err() == nil {
		if err := p.establish(ctx); err == nil {
			return
		}
		pause(ctx)
	}
}

// hold returns when the lease is lost.
func (p *presence) hold(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	renewals, err := p.r.client.KeepAlive(ctx, p.leaseID())
	if err != nil {
		return
	}
	for {
		select {
		case _, alive := <-renewals:
			if !alive {
				return
			}
		case <-p.wake:
			if err := p.write(ctx, p.leaseID()); err != nil {
				pause(ctx)
				if ctx.Err() == nil {
					signal(p.wake)
				}
			}
		}
	}
}
