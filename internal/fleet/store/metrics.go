package store

import (
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	*prometheus.Registry
	seconds   *prometheus.HistogramVec
	failures  *prometheus.CounterVec
	conflicts prometheus.Counter
}

// Metrics describes the store to Prometheus.
func (s *Store) Metrics() prometheus.Collector { return s.metrics.Registry }

func newMetrics(s *Store) *metrics {
	m := &metrics{Registry: prometheus.NewRegistry()}
	with := promauto.With(m.Registry)
	m.seconds = with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tickhall_store_transaction_seconds", Help: "How long a transaction that the database answered took, by kind: read or write.",
		Buckets: []float64{.001, .0025, .005, .01, .02, .05, .1, .25, 1, 5},
	}, []string{"kind"})
	m.failures = with.NewCounterVec(prometheus.CounterOpts{
		Name: "tickhall_store_failures_total", Help: "Transactions that the database failed or was away for, by kind.",
	}, []string{"kind"})
	m.conflicts = with.NewCounter(prometheus.CounterOpts{
		Name: "tickhall_store_conflicts_total", Help: "Transactions that met another, and ran again.",
	})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_store_up", Help: "1 while the replica can use its store."}, func() float64 {
		if s.Err() != nil {
			return 0
		}
		return 1
	})
	for _, kind := range []string{"read", "write"} {
		m.seconds.WithLabelValues(kind)
		m.failures.WithLabelValues(kind)
	}
	return m
}

func (m *metrics) observe(kind string, began time.Time, err *error) {
	if errors.Is(*err, ErrUnavailable) {
		m.failures.WithLabelValues(kind).Inc()
		return
	}
	m.seconds.WithLabelValues(kind).Observe(time.Since(began).Seconds())
}
