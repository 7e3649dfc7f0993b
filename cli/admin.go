package cli

import (
	"errors"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/tickhall/tickhall/internal/fleet/admin"
)

// newMetrics is not Prometheus's default registry, which the embedded etcd fills with its own metrics whether or
// not it runs.
func newMetrics() *prometheus.Registry {
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return metrics
}

// adminFlags are for every command that serves a fleet.
type adminFlags struct {
	AdminListen string `group:"Admin port" env:"TICKHALL_ADMIN_LISTEN" placeholder:"ADDR" help:"Serve /healthz, /readyz and /metrics there. It has no authentication, so keep players from it."`
	Pprof       bool   `group:"Admin port" env:"TICKHALL_PPROF" help:"Serve Go's profiles at /debug/pprof/ too."`
}

// service is a lobby replica or a session process.
type service interface {
	Ready() error
	Metrics() prometheus.Collector
}

// adminPort is open from before its service starts until after it has stopped.
type adminPort struct {
	server  *admin.Server // nil without --admin-listen
	metrics prometheus.Registerer
}

func (f adminFlags) open(metrics *prometheus.Registry) (port adminPort, err error) {
	port.metrics = metrics
	switch {
	case f.AdminListen != "":
		port.server, err = admin.Listen(f.AdminListen, metrics, f.Pprof)
		if err == nil {
			slog.Info("admin port is listening", "address", port.server.Addr())
		}
	case f.Pprof:
		err = errors.New("--pprof needs a port; give --admin-listen")
	}
	return port, err
}

// of labels the metrics of one service, where several share the port.
func (p adminPort) of(process string) adminPort {
	p.metrics = prometheus.WrapRegistererWith(prometheus.Labels{"process": process}, p.metrics)
	return p
}

// show fails if the game has taken the name of one of the service's metrics.
func (p adminPort) show(s service) error {
	if p.server != nil {
		p.server.SetReady(s.Ready)
	}
	return p.metrics.Register(s.Metrics())
}

func (p adminPort) close() {
	if p.server != nil {
		p.server.Close()
	}
}
