// Package testmetric lets tests and benchmarks read a service's metrics as an operator would.
package testmetric

import (
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
)

// Sum adds up the series of the metric tickhall_NAME. A histogram gives its count. It panics if the metrics are
// not valid.
func Sum(from prometheus.Collector, name string) (sum float64) {
	for _, m := range gather(from, name) {
		sum += m.Counter.GetValue() + m.Gauge.GetValue() + float64(m.Histogram.GetSampleCount())
	}
	return sum
}

// Mean returns the mean of what a histogram with no labels has observed, or 0.
func Mean(from prometheus.Collector, name string) float64 {
	h := gather(from, name)[0].Histogram
	return h.GetSampleSum() / float64(max(h.GetSampleCount(), 1))
}

func gather(from prometheus.Collector, name string) []*dto.Metric {
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(from)
	families, err := registry.Gather()
	if err != nil {
		panic(err)
	}
	for _, family := range families {
		if family.GetName() == "tickhall_"+name {
			return family.Metric
		}
	}
	return nil
}
