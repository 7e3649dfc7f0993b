package lifecycle

import (
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// An owner is suspect after streamSilence, or after checkpointSilence if it is of a release that streams no journal.
	streamSilence, checkpointSilence = 750 * time.Millisecond, 2500 * time.Millisecond
	// inspectEvery spaces the reads of the record while the owner is suspect, and watchEvery once dismissed.
	inspectEvery, watchEvery = 150 * time.Millisecond, 5 * time.Second
	// exactFor is how long an owner that has asked for a take-over is sure to keep its match frozen.
	exactFor = 1500 * time.Millisecond

	// A recovery counts as a strike until the match has played for probation. One that brings its process down does so
	// again within that time, and is given up at maxStrikes.
	probation  = 3 * time.Second
	maxStrikes = 3
	// provenAfter is how many parts of its journal, or half a second of play, show that a match does not fell its
	// process at once.
	provenAfter = 10
)

// standbyState is what a standby knows of the owner and of its own copy.
type standbyState struct {
	owner    string
	streamed bool
	heardAt  time.Duration
	died     bool

	// held is the last tick that was acknowledged, and advances counts the times that it has risen.
	held       uint32
	advances   int
	heldResult *tickhallv1.Result
	heldPlayer uint32
	// asked means that the owner has stopped at held for a hand-off.
	asked      bool
	exactUntil time.Time

	inspecting bool
	inspectAt  time.Duration
	finding    finding
	alone      bool
}

// finding is what the last inspection came to.
type finding uint8

const (
	unknown finding = iota
	// ownerless: the record names this process as the standby, and the owner has failed or asks it to take over.
	ownerless
	// dismissed: the record names another standby, or none.
	dismissed
)

// Follows reports whether the process keeps a copy for this owner.
func (m *Machine) Follows(owner string, epoch uint64) bool {
	return m.state.StandsBy() && m.owner == owner && m.epoch == epoch
}

// Takes reports whether the machine follows the sender of e once it has heard it.
func (m *Machine) Takes(e Heard) bool {
	switch {
	case m.closing:
		return false
	case m.Follows(e.Owner, e.Epoch):
		// An owner that streams is asked to find a replacement. Any other finds out by being refused.
		return !m.draining || e.Streamed || m.streamed && !e.HandOff
	case m.draining || e.Streamed:
		return false
	case m.state == Dismissed && e.Epoch == m.epoch:
		// One that was delayed on its way could be behind what the owner knows this process to hold.
		return e.Tick >= m.held
	}
	return e.Epoch > m.epoch && e.Confirmed
}

func (e Heard) noteIn(m *Machine) {
	if !m.Takes(e) {
		return
	}
	if e.Epoch > m.epoch {
		m.supersede(e.Epoch)
	}
	if m.state == Dismissed {
		m.finding, m.inspectAt = unknown, m.clock
	}
	m.owner, m.streamed = e.Owner, m.streamed || e.Streamed
	// An owner that has sent its result and has not recorded it soon after cannot reach etcd, however lively it is.
	if m.heldResult == nil {
		m.heldResult, m.heardAt, m.died = e.Result, m.clock, false
	}
	m.heldPlayer = max(m.heldPlayer, e.LastPlayer)
	if e.Tick > m.held {
		m.held, m.asked = e.Tick, false
		m.advances++
	}
	if e.HandOff && e.Tick == m.held {
		m.asked, m.exactUntil, m.inspectAt = true, m.now.Add(exactFor), m.clock
	}
}

func (e OwnerDied) noteIn(m *Machine) {
	if m.state.StandsBy() && m.owner == e.Owner {
		m.died, m.inspectAt = true, m.clock
	}
}

// suspect reports whether the owner needs looking into.
func (m *Machine) suspect() bool {
	silence := checkpointSilence
	if m.streamed {
		silence = streamSilence
	}
	return m.died || m.asked || m.clock-m.heardAt >= silence
}

func (m *Machine) inspect() {
	wanted := m.state == Dismissed || m.state == Standby && (m.suspect() || m.draining)
	if wanted && !m.inspecting && m.clock >= m.inspectAt {
		m.inspecting = true
		m.do(Inspect{m.owner})
	}
}

func (e Inspected) noteIn(m *Machine) {
	m.inspecting, m.inspectAt = false, m.clock+inspectEvery
	switch {
	case !e.OK || m.state.Owns():
		return
	case e.Match == nil:
		m.lost = true
		return
	case e.Match.Owner == m.self.Id:
		Record{e.Match}.noteIn(m)
		return
	case e.Match.Epoch != m.epoch:
		m.lost = true
		return
	}
	m.learn(e.Match)
	m.alone = e.Alone
	switch {
	case m.state == Dismissed:
		m.inspectAt = m.clock + watchEvery
	case !m.isNamed() && (m.suspect() || m.draining):
		m.finding = dismissed
	case m.isNamed() && m.shouldClaim(e):
		m.finding = ownerless
	}
}

func (m *Machine) isNamed() bool {
	return m.record.GetPhase() == record.Phase_PHASE_RUNNING && m.record.Standby == m.self.Id
}

// shouldClaim wants a second witness to an owner's silence, since only the path between the two processes may be
// cut. Nor is a lapsed lease enough by itself, as after an outage of etcd.
func (m *Machine) shouldClaim(e Inspected) bool {
	switch {
	case m.closing || !m.suspect():
		return false
	case m.asked:
		return true
	}
	return m.record.Recovery && (m.died || m.heldResult != nil || e.Deserted || !e.Registered)
}

func (m *Machine) claim(r *record.Match) {
	r.NoteOwnerChange(&record.OwnerChange{From: r.OwnerName, To: m.self.Name, Recovered: !m.asked, MovedMs: m.now.UnixMilli()})
	r.Owner, r.OwnerName, r.Standby = m.self.Id, m.self.Name, ""
	r.Epoch++
	if !m.asked {
		r.Strikes++
	}
	if m.heldResult != nil {
		r.Admitted = m.admitted()
		r.Finish(m.heldResult, m.now) // players may have it already, so it must not wait for a second write
	}
}

// resign keeps the lobby from counting on a standby that has no copy.
func resign(r *record.Match) { r.Standby = "" }

// obstacle returns the result of a match that has become this process's and cannot be played on, or nil.
func (m *Machine) obstacle() *tickhallv1.Result {
	switch strikes := m.record.Strikes; {
	case m.owner == "" || m.finding == dismissed:
		return lost("it had no copy")
	case m.heldResult != nil:
		return m.heldResult
	case m.asked:
		return nil
	case strikes >= maxStrikes, strikes == maxStrikes-1 && m.alone && m.advances < provenAfter:
		return lost("each process that took it died soon after, so it may be what brings them down; see their logs")
	}
	return nil
}

func lost(reason string) *tickhallv1.Result {
	return &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_LOST, Reason: "its standby could not resume it: " + reason}
}
