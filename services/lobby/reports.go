package lobby

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
)

// batchSeats is about how many seats one transaction stores. More would keep the store's other writers waiting.
const batchSeats = 256

// report returns what is to be stored of a finished match, or nil. Rated queues close when the backlog is full, which
// bounds their reports. Other queues go on, so theirs have to give way.
func (k *keeper) report(m *record.Match) *record.Report {
	if m.RatedSeason() != nil {
		return m.Report()
	}
	if k.store == nil || m.Room != nil { // a visit is no match in a player's history
		return nil
	}
	var full bool
	k.view.Read(func(state *registry.State) { full = state.Backlog.Full() })
	if full {
		k.metrics.reports.dropped.Inc()
		return nil
	}
	return m.Report()
}

// storeReports empties the backlog. It needs no fence: the store passes over a match that it has, so neither a former
// keeper nor a crash between the two commits can make a result count twice.
func (k *keeper) storeReports(ctx context.Context, _ registry.Term) error {
	if k.store == nil || k.store.Err() != nil {
		return nil //nolint:nilerr // the store has logged it
	}
	for waiting := k.view.Reports(); len(waiting) > 0; {
		n := 0
		for seats := 0; n < len(waiting) && seats < batchSeats; n++ {
			seats += len(waiting[n].Seats)
		}
		var stored, rated int
		err := k.store.Write(ctx, func(tx *store.Tx) (err error) {
			stored, rated, err = ladder.Record(tx, waiting[:n])
			return err
		})
		if err != nil {
			return err
		}
		k.metrics.reports.stored.Add(float64(stored))
		k.metrics.reports.rated.Add(float64(rated))
		if err := k.view.DeleteReports(ctx, waiting[:n]); err != nil {
			return err
		}
		waiting = waiting[n:]
	}
	return nil
}

type reportMetrics struct{ stored, rated, dropped prometheus.Counter }

func newReportMetrics(s *Server, with promauto.Factory) reportMetrics {
	counter := func(name, help string) prometheus.Counter {
		return with.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	with.NewGaugeFunc(prometheus.GaugeOpts{Name: "tickhall_fleet_unstored_matches", Help: "Finished matches that wait for the store."},
		func() (waiting float64) {
			if s.contact.live() { // a stale figure could win the fleet's maximum
				s.view.Read(func(state *registry.State) { waiting = float64(state.Backlog.Len()) })
			}
			return waiting
		})
	return reportMetrics{
		stored:  counter("tickhall_lobby_stored_matches_total", "Finished matches written to the store."),
		rated:   counter("tickhall_lobby_rated_matches_total", "Those of them that counted for ratings."),
		dropped: counter("tickhall_lobby_dropped_history_matches_total", "Unrated matches left out of players' history, because too many waited for the store."),
	}
}
