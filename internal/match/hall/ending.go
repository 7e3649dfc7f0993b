package hall

import (
	"cmp"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// These are counted in the match's own ticks, from its last.
const (
	// lastSnapshots lets the last state and events arrive and be shown.
	lastSnapshots = 500 * time.Millisecond
	// endingLimit bounds the wait for durable jobs, which the game could start again for ever.
	endingLimit = 30 * time.Second
	// OrderedEndingLimit takes its place for a match that [Match.End] was called on.
	OrderedEndingLimit = 5 * time.Second
)

// maxToldResult keeps a result within what a client accepts in one message.
const maxToldResult = 1<<20 - 1<<10

// End ends the match on its next tick, unless the game has already. The game gets its last call. It does not wait.
func (m *Match) End(reason string) { m.endOrder.CompareAndSwap(nil, &reason) }

func (m *Match) applyEndOrder() {
	if reason := m.endOrder.Load(); reason != nil && m.server.Result() == nil {
		m.server.End(*reason)
	}
}

// Crash ends the match for a fault in game code, of which no more runs. A result that it already has stands.
func (m *Match) Crash(reason string) {
	m.halt()
	m.setResult(&tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_CRASHED, Reason: reason})
	m.finalize()
}

// concealsEnd reports whether the game has a result that a recovery could still undo. Until that is released the
// match sends no snapshot, since its state and events would show players who has won.
func (m *Match) concealsEnd() bool {
	return m.server.Result() != nil && m.outputs.released.Load() < cmp.Or(m.endTick, m.server.Tick())
}

// tendEnding follows a tick. It reports the game's result, and later that it is final.
func (m *Match) tendEnding() {
	result := m.server.Result()
	if result == nil {
		return
	}
	if m.endTick == 0 {
		m.endTick = m.server.Tick()
		m.withhold(func() {}) // the snapshots
		m.setResult(convertResult(result))
	}
	limit := endingLimit
	if m.endOrder.Load() != nil {
		limit = OrderedEndingLimit
	}
	elapsed := m.since(m.endTick)
	if elapsed >= limit*2/3 {
		m.callLast()
	}
	settled := m.server.Settled() && (elapsed >= limit || m.since(m.savedTick) >= lastSnapshots)
	switch {
	case elapsed < lastSnapshots || m.Report().Final:
	case settled && m.isSaved():
		m.concludeWithMoves()
	case elapsed < limit:
	case m.saving != nil && len(m.links) == 0 && !m.isSaved():
		// Nobody is kept waiting, so a persistent world waits for its store rather than lose anything.
	default:
		m.log.Error("a match ends with durable jobs unfinished, or unsaved; make what they call answer sooner", "waited", limit)
		m.concludeWithMoves()
	}
}

// concludeWithMoves makes the result final. It names those who have moved on, for a client that was away when it was told.
func (m *Match) concludeWithMoves() {
	result := proto.CloneOf(m.Report().Result)
	for _, player := range engine.ServerOf(m.server).MovedOn() {
		if _, seated := m.server.Player(sessioncore.PlayerID(player)); seated {
			result.MovedOn = append(result.MovedOn, player)
		}
	}
	m.amend(func(r *Report) { r.Result = result })
	m.finalize()
}

func (m *Match) setResult(result *tickhallv1.Result) {
	result.MatchId, result.Epoch, result.Reason = m.slot.id, m.epoch, strings.ToValidUTF8(result.Reason, "?")
	result.Game, result.Version = m.hall.config.Game.Name(), m.hall.config.Game.Version()
	m.amend(func(r *Report) { r.Result = cmp.Or(r.Result, result) })
}

func (m *Match) finalize() {
	m.amend(func(r *Report) { r.Final = true })
	if !m.hall.config.Supervised {
		m.slot.Conclude(m.Report().Result)
	}
}

func convertResult(r *sessioncore.Result) *tickhallv1.Result {
	result := &tickhallv1.Result{
		Outcome: tickhallv1.Outcome_OUTCOME_FINISHED, Reason: r.Reason, Payload: r.Payload, BackendPayload: r.BackendPayload,
	}
	switch {
	case r.Stopped:
		result.Outcome = tickhallv1.Outcome_OUTCOME_ENDED
	case r.Abandoned:
		result.Outcome = tickhallv1.Outcome_OUTCOME_ABANDONED
	}
	for _, p := range r.Players {
		result.Players = append(result.Players, &tickhallv1.PlayerResult{
			Player: uint32(p.Player), Rank: uint32(p.Rank), Score: p.Score, Payload: p.Payload,
		})
	}
	return result
}

// ResultFor returns a result as one player may see it: without the backend's payload, the others' payloads or the text
// of a panic. Payloads that a client would refuse for their size are left out too.
func ResultFor(player sessioncore.PlayerID, whole *tickhallv1.Result) *tickhallv1.Result {
	result := &tickhallv1.Result{
		Outcome: whole.Outcome, Reason: transport.CleanReason(whole.Reason), Payload: whole.Payload,
		MatchId: whole.MatchId, Game: whole.Game, Version: whole.Version, Epoch: whole.Epoch, MovedOn: whole.MovedOn,
	}
	if result.Outcome == tickhallv1.Outcome_OUTCOME_CRASHED {
		result.Reason = "the game's code failed on the server, whose log has the cause"
	}
	own := &tickhallv1.PlayerResult{}
	for _, p := range whole.Players {
		seen := &tickhallv1.PlayerResult{Player: p.Player, Rank: p.Rank, Score: p.Score}
		if p.Player == uint32(player) {
			own, seen.Payload = seen, p.Payload
		}
		result.Players = append(result.Players, seen)
	}
	if proto.Size(result)-len(result.Payload) > maxToldResult {
		own.Payload = nil
	}
	if proto.Size(result) > maxToldResult {
		result.Payload = nil
	}
	return result
}
