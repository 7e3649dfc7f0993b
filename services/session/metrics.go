package session

import (
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// metrics are what happens here, counted for Prometheus. No label takes a value from a player or a match.
type metrics struct {
	*prometheus.Registry
	tickTime, tickLateness, rtt, withheld              prometheus.Histogram
	bytesSent, bytesReceived, packetsSent, packetsLost prometheus.Counter
	inputs, lateInputs, resyncs, malformed             prometheus.Counter
	handoffs, failedHandoffs, takeovers, recoveries    prometheus.Counter
	refused, standbyBytes                              prometheus.Counter
	ended, moves, saves                                *prometheus.CounterVec
}

// Metrics describes the process to Prometheus. docs/operators/monitoring.md lists what it holds.
func (srv *Server) Metrics() prometheus.Collector { return srv.metrics.Registry }

func newMetrics(srv *Server) *metrics {
	m := &metrics{Registry: prometheus.NewRegistry()}
	with := promauto.With(m.Registry)
	opts := func(name, help string) prometheus.Opts {
		return prometheus.Opts{Namespace: "tickhall", Subsystem: "session", Name: name, Help: help}
	}
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts(opts(name, help)))
	}
	histogram := func(name, help string, buckets ...float64) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Namespace: "tickhall", Subsystem: "session", Name: name, Help: help, Buckets: buckets})
	}
	tickBuckets := []float64{.00005, .0001, .00025, .0005, .001, .002, .004, .008, .016, .033, .1, .25}
	m.tickTime = histogram("tick_seconds", "How long a match's tick took.", tickBuckets...)
	m.tickLateness = histogram("tick_lateness_seconds", "How long after it was due a tick began.", tickBuckets...)
	m.withheld = histogram("withheld_seconds", "How long an answer or a durable job waited for the standby to hold its tick.", .0005, .001, .002, .005, .01, .02, .05, .1, .25, .5, 1, 2)
	m.rtt = histogram("rtt_seconds", "Each connected player's round trip, once a second.", .005, .01, .02, .03, .05, .075, .1, .15, .2, .3, .5, 1)
	m.bytesSent = counter("sent_bytes_total", "Bytes of QUIC sent to seated players.")
	m.bytesReceived = counter("received_bytes_total", "Bytes of QUIC received from seated players.")
	m.packetsSent = counter("sent_packets_total", "Packets sent to seated players.")
	m.packetsLost = counter("lost_packets_total", "Packets to seated players that QUIC declared lost.")
	m.inputs = counter("inputs_total", "Inputs that ticks needed: one for each connected player.")
	m.lateInputs = counter("late_inputs_total", "Inputs that had not arrived when their tick ran.")
	m.resyncs = counter("resyncs_total", "Baselines sent on a connection after its first.")
	m.malformed = counter("malformed_datagrams_total", "Datagrams dropped as malformed.")
	m.handoffs = counter("handoffs_total", "Matches handed off to another process.")
	m.failedHandoffs = counter("failed_handoffs_total", "Attempts at a hand-off after which the match played on here.")
	m.takeovers = counter("takeovers_total", "Matches received in a hand-off.")
	m.recoveries = counter("recoveries_total", "Matches recovered here from a journal, after their owner went silent.")
	m.refused = counter("refused_matches_total", "Offers of a match for which there was no room.")
	m.standbyBytes = counter("standby_sent_bytes_total", "Bytes of checkpoints and journals sent to standbys.")
	m.ended = with.NewCounterVec(prometheus.CounterOpts(opts("matches_ended_total", "Results that this process recorded, by outcome.")), []string{"outcome"})
	for number := range tickhallv1.Outcome_name {
		if number != 0 {
			m.endedAs(tickhallv1.Outcome(number)) // or increase() would miss the first
		}
	}

	byOutcome := func(name, help string) *prometheus.CounterVec {
		counters := with.NewCounterVec(prometheus.CounterOpts(opts(name, help)), []string{"outcome"})
		counters.WithLabelValues(done)
		counters.WithLabelValues(failed)
		return counters
	}
	m.moves = byOutcome("moves_total", "Moves of players to another match that games here have asked for, by outcome.")
	m.saves = byOutcome("world_saves_total", "Attempts to save a persistent world, by outcome.")
	with.NewGaugeFunc(prometheus.GaugeOpts(opts("unsaved_changes", "Changes to saved data, and moves, that have started and have no outcome yet.")),
		func() float64 { return float64(srv.hall.Saving()) })

	total := func(name, help string, load func() uint64) {
		with.NewCounterFunc(prometheus.CounterOpts(opts(name, help)), func() float64 { return float64(load()) })
	}
	total("late_ticks_total", "Ticks that began after the next was due.", srv.lateness.lateTicks.Load)
	total("refused_connections_total", "Handshakes and connections refused at the listener's limits.", func() uint64 {
		stats := srv.hall.Connections()
		return stats.RefusedHandshakes + stats.RefusedConns
	})

	gauge := func(name, help string, of func() int) {
		with.NewGaugeFunc(prometheus.GaugeOpts(opts(name, help)), func() float64 { return float64(of()) })
	}
	one := map[bool]int{true: 1}
	gauge("matches", "Matches that run here.", func() int { return srv.census().matches })
	gauge("unprotected_matches", "Matches here that should outlive a crash, and have no standby.", func() int { return srv.census().unprotected })
	gauge("standbys", "Other processes' matches that this one could recover.", func() int { return srv.census().standbys })
	gauge("players", "Players who are connected.", func() int { return srv.census().players })
	gauge("spectators", "Spectators from the lobby.", func() int { return srv.census().spectators })
	gauge("seats", "The process's capacity.", func() int { return srv.cfg.Capacity })
	gauge("used_seats", "Seats that matches reserve.", func() int { return srv.census().usedSeats })
	gauge("draining", "1 while the process drains.", func() int { return one[srv.Ready() != nil] })
	gauge("overloaded", "1 while late ticks keep the process from taking matches.", func() int { return one[srv.lateness.overloaded.Load()] })

	info := opts("info", "Always 1. Its labels say what the process serves.")
	info.ConstLabels = prometheus.Labels{"game": srv.cfg.Game.Name(), "version": srv.cfg.Game.Version(), "region": srv.member.Self().Region}
	with.NewGauge(prometheus.GaugeOpts(info)).Set(1)
	m.MustRegister(srv.registry.Metrics())
	return m
}

func (m *metrics) endedAs(outcome tickhallv1.Outcome) prometheus.Counter {
	return m.ended.WithLabelValues(strings.ToLower(strings.TrimPrefix(outcome.String(), "OUTCOME_")))
}

// census is what a process holds at one moment.
type census struct{ matches, unprotected, standbys, players, spectators, usedSeats int }

func (srv *Server) census() census {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	c := census{usedSeats: srv.load}
	for _, m := range srv.matches {
		state, r := m.machine.State(), m.machine.Record()
		if state.StandsBy() {
			c.standbys++
		}
		if m.running != nil {
			c.matches++
			c.players += m.running.Report().Connected
			c.spectators += m.running.Spectators()
		}
		if state.Owns() && r.Recovery && r.Standby == "" {
			c.unprotected++
		}
	}
	return c
}

// The outcomes of a move or a save.
const done, failed = "done", "failed"

func outcomeOf(err error) string {
	if err != nil {
		return failed
	}
	return done
}

func (m *metrics) onSave(err error) { m.saves.WithLabelValues(outcomeOf(err)).Inc() }

func (m *metrics) onRelease(waited time.Duration) { m.withheld.Observe(waited.Seconds()) }

func (m *metrics) onSample(s hall.Sample) {
	m.malformed.Add(float64(s.Malformed))
	m.bytesSent.Add(float64(s.BytesSent))
	m.bytesReceived.Add(float64(s.BytesReceived))
	m.packetsSent.Add(float64(s.PacketsSent))
	m.packetsLost.Add(float64(s.PacketsLost))
	m.inputs.Add(float64(s.Inputs))
	m.lateInputs.Add(float64(s.LateInputs))
	m.resyncs.Add(float64(s.Resyncs))
	for _, link := range s.Links {
		m.rtt.Observe(link.RTT.Seconds())
	}
}
