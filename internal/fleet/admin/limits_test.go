package admin_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
)

func TestLimitOfScrapesAtOnce(t *testing.T) {
	const limit = 8
	metrics, entered, release := prometheus.NewRegistry(), make(chan struct{}, limit), make(chan struct{})
	metrics.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "slow"}, func() float64 {
		entered <- struct{}{}
		<-release
		return 1
	}))
	_, expect := open(t, metrics, false)
	var scrapes sync.WaitGroup
	for range limit {
		scrapes.Go(func() { expect("/metrics", http.StatusOK, "slow 1") })
		<-entered
	}
	expect("/metrics", http.StatusServiceUnavailable, "concurrent requests")
	expect("/healthz", http.StatusOK, "ok")
	close(release)
	scrapes.Wait()
}

func TestLimitOfARequestsHeaders(t *testing.T) {
	_, expect := open(t, prometheus.NewRegistry(), false)
	expect("/healthz?"+strings.Repeat("x", 16<<10), http.StatusOK, "ok")
	// net/http reads up to two of its 4 KiB buffers beyond the limit.
	expect("/healthz?"+strings.Repeat("x", 25<<10), http.StatusRequestHeaderFieldsTooLarge, "")
}
