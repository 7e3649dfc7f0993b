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
		Name: "tickhall_gateway_refused_total", Help: "Tunnels that were not opened.",
	}, []string{"reason"})
	m.refused.WithLabelValues(refuseFull.label) // so that an alert sees its first rise
	bytes := with.NewCounterVec(prometheus.CounterOpts{
		Name: "tickhall_gateway_bytes_total", Help: "What tunnels have carried, without the headers of WebSocket, TLS and TCP.",
	}, []string{"direction"})
	m.up, m.down = bytes.WithLabelValues("up"), bytes.WithLabelValues("down")
	return m
}
