package admin_test

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tickhall/tickhall/internal/fleet/admin"
)

func open(t *testing.T, metrics prometheus.Gatherer, profiles bool) (*admin.Server, func(path string, status int, words string)) {
	s, err := admin.Listen("127.0.0.1:0", metrics, profiles)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s, func(path string, status int, words string) {
		t.Helper()
		response, err := http.Get("http://" + s.Addr() + path)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if body, _ := io.ReadAll(response.Body); response.StatusCode != status || !strings.Contains(string(body), words) {
			t.Errorf("%s gave %d and %.200q; want %d and %q", path, response.StatusCode, body, status, words)
		}
	}
}

func TestAProcessIsHealthyBeforeAndAfterItIsReady(t *testing.T) {
	s, expect := open(t, prometheus.NewRegistry(), false)
	expect("/healthz", 200, "ok")
	expect("/readyz", 503, "starting")
	s.SetReady(func() error { return nil })
	expect("/readyz", 200, "ok")
	s.SetReady(func() error { return errors.New("draining") })
	expect("/readyz", 503, "draining")
	expect("/healthz", 200, "ok")
}

func TestProfilesAreOffUnlessAskedForAndNeverShowTheFlags(t *testing.T) {
	_, expect := open(t, prometheus.NewRegistry(), false)
	expect("/debug/pprof/heap", 404, "")
	_, expect = open(t, prometheus.NewRegistry(), true)
	expect("/debug/pprof/goroutine?debug=1", 200, "goroutine profile")
	expect("/debug/pprof/cmdline", 404, "")
}

type broken struct{}

func (broken) Describe(chan<- *prometheus.Desc) {}
func (broken) Collect(out chan<- prometheus.Metric) {
	out <- prometheus.NewInvalidMetric(prometheus.NewDesc("broken", "", nil, nil), errors.New("broken"))
}

func TestABrokenMetricHidesNoOther(t *testing.T) {
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(broken{})
	promauto.With(metrics).NewCounter(prometheus.CounterOpts{Name: "goals_total"}).Add(3)
	_, expect := open(t, metrics, false)
	expect("/metrics", 200, "goals_total 3")
}

func TestAPortInUseNamesItsFlag(t *testing.T) {
	s, _ := open(t, prometheus.NewRegistry(), false)
	if _, err := admin.Listen(s.Addr(), prometheus.NewRegistry(), false); err == nil || !strings.Contains(err.Error(), "--admin-listen") {
		t.Errorf("got %v", err)
	}
}
