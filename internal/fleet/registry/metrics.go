package registry

import (
	"context"
	"path"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
)

// latency times the calls to etcd.
type latency struct{ *prometheus.HistogramVec }

func newLatency() latency {
	return latency{prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tickhall_etcd_call_seconds", Help: "How long a call to etcd took, failures included, by etcd's method.",
		Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5},
	}, []string{"method"})}
}

func (l latency) intercept(ctx context.Context, method string, request, response any, conn *grpc.ClientConn,
	invoke grpc.UnaryInvoker, options ...grpc.CallOption,
) error {
	began := time.Now()
	err := invoke(ctx, method, request, response, conn, options...)
	l.WithLabelValues(path.Base(method)).Observe(time.Since(began).Seconds())
	return err
}

// Metrics describes this connection's calls.
func (r *Registry) Metrics() prometheus.Collector { return r.latency }
