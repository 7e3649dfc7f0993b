// Package testmetric lets tests and benchmarks read a service's metrics as an operator would.
package testmetric

import "github.com/prometheus/client_golang/prometheus"

// Sum adds up the series of the metric tickhall_NAME. A histogram gives its count. It panics if the metrics are
// not valid.
func Sum(from prometheus.Collector, name string) (sum float64) {
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(from)
	families, err := registry.Gather()
	if err != nil {
		panic(err)
	}
	for _, family := range families {
		for _, m := range family.Metric {
			if family.GetName() == "tickhall_"+name {
				sum += m.Counter.GetValue() + m.Gauge.GetValue() + float64(m.Histogram.GetSampleCount())
			}
		}
	}
	return sum
}
