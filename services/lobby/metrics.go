package lobby

import (
	"errors"
	"path"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/fleet/registry"
)

// metrics count what this replica does, so a fleet's figure is their sum. Labels hold only the names of methods,
// codes and the queue file's queues.
type metrics struct {
	*prometheus.Registry
	calls, tickets    *prometheus.CounterVec
	waits             *prometheus.HistogramVec
	refused, unplaced prometheus.Counter
	lost              prometheus.Counter
	reports           reportMetrics
}

// Metrics describes the replica and its view of the fleet to Prometheus. docs/operators/monitoring.md lists what it holds.
func (s *Server) Metrics() prometheus.Collector { return s.metrics.Registry }

// Ready returns why calls should go to another replica, or nil.
func (s *Server) Ready() error {
	switch {
	case s.life.Err() != nil:
		return errors.New("the replica is stopping")
	case !s.contact.live():
		return errors.New("the replica has lost contact with etcd")
	}
	return nil
}

func newMetrics(s *Server, compactor *registry.Compactor) *metrics {
	m := &metrics{Registry: prometheus.NewRegistry()}
	with := promauto.With(m.Registry)
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Namespace: "tickhall", Subsystem: "lobby", Name: name, Help: help}, labels)
	}
	m.calls = counter("calls_total", "Calls that have ended, by method and gRPC code.", "method", "code")
	m.tickets = counter("tickets_total", "Tickets created.", "queue")
	m.lost = counter("lost_matches_total", "Matches recorded as lost with their session process.").WithLabelValues()
	failures := counter("placement_failures_total",
		"Offers that a process refused or left unanswered, and matches given up for want of a process.", "reason")
	m.refused, m.unplaced = failures.WithLabelValues("refused"), failures.WithLabelValues("given_up")
	m.waits = with.NewHistogramVec(prometheus.HistogramOpts{
		Name: "tickhall_lobby_wait_seconds", Help: "How long a ticket had waited when it was matched.",
		Buckets: []float64{.1, .25, .5, 1, 2.5, 5, 10, 20, 30, 60, 120, 300, 600},
	}, []string{"queue"})
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_lobby_ready", Help: "1 while the replica is in contact with etcd."}, func() float64 {
		if s.Ready() != nil {
			return 0
		}
		return 1
	})
	with.NewCounterFunc(prometheus.CounterOpts{
		Name: "tickhall_lobby_dropped_results_total", Help: "Results deleted before their time, to keep room in etcd.",
	}, func() float64 { return float64(compactor.Dropped()) })
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_lobby_watches", Help: "Open watches of tickets and parties."},
		func() float64 { return float64(s.watches.Load()) })
	with.NewGauge(prometheus.GaugeOpts{Name: "tickhall_lobby_max_watches", Help: "The watches at which the replica refuses new tickets."}).
		Set(float64(s.cfg.MaxWaiting))
	m.reports = newReportMetrics(s, with)
	m.MustRegister(s.registry.Metrics(), s.gateway.Metrics(), fleetGauges{s})
	if s.store != nil {
		m.MustRegister(s.store.Metrics())
	}
	return m
}

func (m *metrics) called(method string, err error) {
	m.calls.WithLabelValues(path.Base(method), status.Code(err).String()).Inc()
}

// fleetGauges describe the whole fleet. Every replica gives the same figures, so take their maximum.
type fleetGauges struct{ *Server }

var (
	fleetProcesses = prometheus.NewDesc("tickhall_fleet_processes", "Session processes that take matches.", nil, nil)
	fleetSeats     = prometheus.NewDesc("tickhall_fleet_seats", "The capacity of the session processes that are not draining.", nil, nil)
	fleetUsed      = prometheus.NewDesc("tickhall_fleet_used_seats", "Seats that matches reserve, placed or not.", nil, nil)
	fleetDemand    = prometheus.NewDesc("tickhall_fleet_demand_seats", "Seats used plus players waiting. Scale on it.", nil, nil)
	queueTickets   = prometheus.NewDesc("tickhall_queue_tickets", "Tickets waiting.", []string{"queue"}, nil)
	queuePlayers   = prometheus.NewDesc("tickhall_queue_players", "Players waiting.", []string{"queue"}, nil)
	queueRooms     = prometheus.NewDesc("tickhall_queue_rooms", "Rooms that are awake, in a queue of rooms.", []string{"queue"}, nil)
	queueWait      = prometheus.NewDesc("tickhall_queue_longest_wait_seconds", "The age of the oldest waiting ticket.", []string{"queue"}, nil)
)

func (fleetGauges) Describe(out chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{fleetProcesses, fleetSeats, fleetUsed, fleetDemand, queueTickets, queuePlayers, queueRooms, queueWait} {
		out <- d
	}
}

// Collect gives nothing while the replica's copy is out of date, since stale figures could win the maximum.
func (g fleetGauges) Collect(out chan<- prometheus.Metric) {
	if !g.contact.live() {
		return
	}
	var gauges []prometheus.Metric // sent later, since a slow scraper must not hold the view
	gauge := func(d *prometheus.Desc, value float64, labels ...string) {
		gauges = append(gauges, prometheus.MustNewConstMetric(d, prometheus.GaugeValue, value, labels...))
	}
	var open, seats, used, waiting float64
	g.view.Read(func(state *registry.State) {
		for _, p := range state.Processes {
			if p.Open() {
				open++
			}
			if !p.Draining {
				seats += float64(p.Capacity)
			}
		}
		for _, m := range state.Matches {
			if m.Result == nil {
				used += float64(m.Size())
			}
		}
		for name, rules := range *g.queues.Load() {
			if rules.Room != nil {
				gauge(queueRooms, float64(len(state.Rooms.ByQueue[name])), name)
			}
			q := queueStatus(state, name)
			waiting += float64(q.Players)
			gauge(queueTickets, float64(q.Tickets), name)
			gauge(queuePlayers, float64(q.Players), name)
			gauge(queueWait, q.LongestWait.AsDuration().Truncate(time.Millisecond).Seconds(), name)
		}
	})
	gauge(fleetProcesses, open)
	gauge(fleetSeats, seats)
	gauge(fleetUsed, used)
	gauge(fleetDemand, used+waiting)
	for _, m := range gauges {
		out <- m
	}
}
