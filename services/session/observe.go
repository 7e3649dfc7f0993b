package session

import (
	"errors"

	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// observe logs and counts a change of state.
func (m *match) observe(change lifecycle.Entered) {
	from, to, r := change.From, change.To, change.Match
	log := m.cfg.Logger.With("match", m.id, "epoch", r.GetEpoch())
	log.Debug("match changed state", "from", from, "to", to)
	switch result := r.GetResult(); {
	case to == lifecycle.Refusing:
		m.metrics.refused.Inc()
	case from == lifecycle.Loading && to == lifecycle.Recording && m.inherited:
		log.Warn("a match cannot go on under the new build, so it ends", "error", change.Err)
	case from == lifecycle.Loading && to == lifecycle.Recording:
		log.Error("cannot start a match; check the queue's settings", "queue", r.Queue, "error", change.Err)
	case from == lifecycle.Accepting && to == lifecycle.Playing:
		log.Info("match started", "queue", r.Queue, "players", len(r.Seats))
	case to == lifecycle.Playing && change.Err != nil && !errors.Is(change.Err, lifecycle.ErrEnded):
		m.metrics.failedHandoffs.Inc()
		log.Warn("a hand-off failed, so the match plays on here", "error", change.Err)
	case to == lifecycle.Told:
		log.Warn("etcd has not taken a match's result; its standby holds it, and the players have it")
	case to != lifecycle.Idle:
	case result != nil && r.Owner == m.member.Self().Id && (from == lifecycle.Recording || from == lifecycle.Told || from.StandsBy()):
		m.metrics.endedAs(result.Outcome).Inc()
		log.Info("match ended", "outcome", result.Outcome, "reason", result.Reason)
	case !from.Owns():
	case result != nil:
		log.Warn("a lobby has recorded a result for a match that still ran here", "outcome", result.Outcome, "reason", result.Reason)
	case from == lifecycle.Frozen:
		m.metrics.handoffs.Inc()
		log.Info("match handed off", "to", m.announced.name)
	case from >= lifecycle.Playing:
		log.Warn("standing down, as etcd no longer gives the match to this process", "state", from)
	}
}
