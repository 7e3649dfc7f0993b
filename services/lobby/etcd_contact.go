package lobby

import (
	"context"
	"sync"
	"time"

	"google.golang.org/grpc/health/grpc_health_v1"
)

// maxSilence is how long a replica trusts its copy of the records without confirming it with etcd.
const maxSilence = 4 * time.Second

// etcdContact is the present unbroken stretch of time in which the replica's copy is known to have been current.
// An outage of etcd breaks it, and so does a freeze of the replica.
type etcdContact struct {
	mu          sync.Mutex
	first, last time.Time
}

func (c *etcdContact) confirm(now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now.Sub(c.last) > maxSilence {
		c.first = now
	}
	c.last = now
}

func (c *etcdContact) live() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.last) <= maxSilence
}

// since returns how much of the stretch lies after a moment.
func (c *etcdContact) since(moment time.Time) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return min(c.last.Sub(c.first), c.last.Sub(moment))
}

func (s *Server) checkContact(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, maxSilence)
	defer cancel()
	if err := s.view.Sync(ctx); err != nil {
		s.health.SetServingStatus("", grpc_health_v1.HealthCheckResponse_NOT_SERVING)
		return err
	}
	s.contact.confirm(time.Now())
	s.health.SetServingStatus("", grpc_health_v1.HealthCheckResponse_SERVING)
	return nil
}
