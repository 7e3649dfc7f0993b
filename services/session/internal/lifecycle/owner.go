package lifecycle

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

const (
	// ackPatience is how long a follower may hold answers up before it is dismissed. slowAckPatience is for one that
	// has yet to connect, or that takes only checkpoints.
	ackPatience, slowAckPatience = 500 * time.Millisecond, 2500 * time.Millisecond
	// cutOffAfter is how long an owner that reaches neither its standby nor etcd keeps that from its players.
	cutOffAfter = 500 * time.Millisecond
	// findRetry is the pause after a search that found no process.
	findRetry = 400 * time.Millisecond
)

// ownerState is what an owner knows of its match and of the processes that follow it.
type ownerState struct {
	progress   Progress
	released   uint32
	seated     *record.Match // the version that the match was last given
	endOrdered bool

	// followers is the standby, and after it any process that is being made ready to replace it.
	followers []*follower
	announced Announce
	searching bool
	searchAt  time.Duration
	// forHandOff says what the search is for, and targetID whom such a search has found.
	forHandOff bool
	targetID   string
}

// follower is a process that gets the match's checkpoints and journal.
type follower struct {
	id      string
	streams bool
	// holds means that it has a copy, which reaches to held.
	holds   bool
	held    uint32
	heardAt time.Duration
	leaving bool
	// failed lasts until it acknowledges again, and rejected for good.
	failed, rejected bool
	failedAt         time.Duration
}

func (f *follower) well() bool { return !f.failed && !f.rejected }

func (m *Machine) follower(id string) *follower {
	for _, f := range m.followers {
		if f.id == id {
			return f
		}
	}
	return nil
}

func (m *Machine) fail(f *follower) {
	if f.well() {
		f.failedAt = m.clock
	}
	f.failed = true
}

// failTarget gives up on a standby that has not taken the match. It may still mean to, so it is shut out.
func (m *Machine) failTarget() {
	if target := m.follower(m.targetID); target != nil {
		m.fail(target)
		target.rejected = true
	}
}

func (e Found) noteIn(m *Machine) {
	m.searching = false
	if e.Peer == "" {
		m.searchAt = m.clock + findRetry
		// One that drains must not wait for ever for a replacement.
		if standby := m.follower(m.record.Standby); standby != nil && standby.leaving && !m.forHandOff {
			m.fail(standby)
			standby.rejected = true
		}
		return
	}
	if !m.state.running() {
		return
	}
	if m.forHandOff {
		m.targetID = e.Peer
	}
	if m.follower(e.Peer) == nil {
		m.followers = append(m.followers, &follower{id: e.Peer, streams: e.Streams, heardAt: m.clock})
		m.do(Follow{e.Peer})
	}
}

func (e Acked) noteIn(m *Machine) {
	f := m.follower(e.Peer)
	if f == nil {
		return
	}
	f.heardAt, f.leaving = m.clock, e.Leaving
	if e.Holds {
		f.holds, f.held, f.failed = true, max(f.held, e.Tick), false
	}
}

func (e Broken) noteIn(m *Machine) {
	if f := m.follower(e.Peer); f != nil {
		m.fail(f)
	}
}

// mayBeNamed reports whether etcd names a process as the standby, or could come to.
func (m *Machine) mayBeNamed(id string) bool {
	return m.record.Standby == id || slices.Contains(m.proposed, id)
}

// wantedStandby is the newest follower that could carry the match on without undoing anything, or "".
func (m *Machine) wantedStandby() string {
	for _, f := range slices.Backward(m.followers) {
		if f.well() && f.holds && f.held >= m.released {
			return f.id
		}
	}
	return ""
}

// target returns the standby if the match is to be handed to it now.
func (m *Machine) target() *follower {
	f := m.follower(m.targetID)
	if f == nil || !f.well() || m.record.Standby != f.id || len(m.followers) > 1 || m.endReason() != "" {
		return nil
	}
	return f
}

// standbyHoldsResult reports whether whoever records a result, this process or its standby, records the same.
func (m *Machine) standbyHoldsResult() bool {
	standby := m.follower(m.record.Standby)
	inDoubt := slices.ContainsFunc(m.proposed, func(id string) bool { return id != m.record.Standby })
	return standby != nil && standby.held == ResultTick && m.record.Recovery && !inDoubt
}

// tendFollowers keeps the match supplied with a standby, and releases what is safe.
func (m *Machine) tendFollowers() {
	m.dropFollowers()
	m.search()
	if m.state == Accepting {
		return
	}
	m.release(m.safeTick())
	if m.state != Gathering && m.state != Frozen {
		m.announce()
	}
}

// dropFollowers lets go of those who are of no more use, once etcd is known not to name them.
func (m *Machine) dropFollowers() {
	for _, f := range m.followers {
		patience := slowAckPatience
		if f.streams && f.holds {
			patience = ackPatience
		}
		// A frozen match sends a follower that takes only checkpoints nothing to acknowledge.
		if m.clock-f.heardAt > patience && m.state != Frozen {
			m.fail(f)
		}
	}
	standby := slices.IndexFunc(m.followers, func(f *follower) bool { return f.id == m.wantedStandby() })
	var kept []*follower
	for i, f := range m.followers {
		if replaced := i < standby; f.well() && !replaced || m.mayBeNamed(f.id) {
			kept = append(kept, f)
			continue
		}
		m.do(Unfollow{Peer: f.id, Failed: !f.well()})
	}
	m.followers = kept
}

// search looks for a further follower, if one is wanted and none is being made ready.
func (m *Machine) search() {
	usable := func(f *follower) bool { return f.well() && !f.leaving }
	preparing := slices.ContainsFunc(m.followers, func(f *follower) bool { return usable(f) && f.id != m.record.Standby })
	if m.searching || m.clock < m.searchAt || preparing || m.state == Gathering || m.state == Frozen {
		return
	}
	target := m.follower(m.targetID)
	needsTarget := m.draining && m.state == Playing && m.endReason() == "" && (target == nil || !usable(target))
	needsStandby := m.record.Recovery && !slices.ContainsFunc(m.followers, usable)
	if !needsTarget && !needsStandby {
		return
	}
	// A match that no process has room for still wants a standby, so the two searches take turns.
	m.searching, m.forHandOff = true, needsTarget && (!needsStandby || !m.forHandOff)
	find := Find{Match: m.record, HandOff: m.forHandOff, Prefer: m.record.Standby}
	for _, f := range m.followers {
		if !usable(f) {
			find.Not = append(find.Not, f.id)
		}
	}
	m.do(find)
}

// safeTick is the last withheld tick that no recovery can undo. A follower that has yet to be named counts too, or
// it might never catch up with what is released.
func (m *Machine) safeTick() uint32 {
	safe := m.progress.Withheld
	for _, f := range m.followers {
		if f.holds {
			safe = min(safe, f.held)
		}
	}
	return safe
}

func (m *Machine) release(tick uint32) {
	if tick > m.released {
		m.released = tick
		m.do(Release{tick})
	}
}

// announce tells the players where to look if this process falls silent.
func (m *Machine) announce() {
	want := Announce{Peer: m.wantedStandby()}
	if named := m.follower(m.record.Standby); named != nil && want.Peer == "" {
		// This process may be cut off from the fleet and not from its players. Then the standby needs to see them.
		want = Announce{Peer: named.id, Gather: m.clock-named.failedAt > cutOffAfter}
	}
	if want != m.announced {
		m.announced = want
		m.do(want)
	}
}
