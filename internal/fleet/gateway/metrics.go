package gateway

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	*prometheus.Registry
	tunnels  prometheus.Gauge
	refused  *prometheus.CounterVec
	up, down prometheus.Counter
}

// Metrics describes the gateway to Prometheus. docs/operators/monitoring.md lists what it holds.
func (g *Gateway) Metrics() prometheus.Collector { return g.metrics.Registry }

func newMetrics(maxTunnels int) *metrics {
	m := &metrics{Registry: prometheus.NewRegistry()}
	with := promauto.With(m.Registry)
	m.tunnels = with.NewGauge(prometheus.GaugeOpts{Name: "tickhall_gateway_tunnels", Help: "Game connections that the gateway carries."})
	with.NewGauge(prometheus.GaugeOpts{Name: "tickhall_gateway_max_tunnels", Help: "The tunnels at which the gateway refuses more."}).
		Set(float64(maxTunnels))
	m.refused = with.NewCounterVec(prometheus.CounterOpts{
		Name: "tickhall_gateway_refused_tunnels_total", Help: "Tunnels that were not opened.",
	}, []string{"reason"})
	m.refused.WithLabelValues(refuseFull.label) // so that an alert sees its first rise
	// Neither counts the headers of WebSocket, TLS and TCP.
	m.up = with.NewCounter(prometheus.CounterOpts{Name: "tickhall_gateway_received_bytes_total", Help: "What tunnels have carried from players."})
	m.down = with.NewCounter(prometheus.CounterOpts{Name: "tickhall_gateway_sent_bytes_total", Help: "What tunnels have carried to players."})
	return m
}
