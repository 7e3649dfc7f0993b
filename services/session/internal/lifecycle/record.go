package lifecycle

import (
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// writeRetry is the pause after a write that failed, unless a newer record comes first.
const writeRetry = 200 * time.Millisecond

// recordState is what a machine knows of etcd. The machine never queues a write: it compares the record that it has
// with the one that it wants, so a lost or repeated write does no harm.
type recordState struct {
	record *record.Match
	// proposed lists the standbys, "" among them, that writes against this revision have named. Any of those writes
	// may yet happen, even one that has failed, until a later revision is seen.
	proposed []string
	writing  bool
	writeAt  time.Duration
}

func (m *Machine) isOwner() bool {
	return m.record.GetOwner() == m.self.Id && m.record.Phase != record.Phase_PHASE_FINISHED
}

// learn takes a version of the record, unless it knows a later one.
func (m *Machine) learn(r *record.Match) {
	if r.Revision > m.record.GetRevision() {
		m.record, m.epoch, m.proposed, m.writeAt = r, r.Epoch, nil, m.clock
	}
}

func (e Record) noteIn(m *Machine) {
	r := e.Match
	claimed := m.state.StandsBy() && r.Epoch == m.epoch+1 && r.Phase != record.Phase_PHASE_OFFERED
	switch {
	case r.Epoch < m.epoch, m.state == Idle && r.Phase == record.Phase_PHASE_FINISHED:
		return
	case r.Epoch > m.epoch && !claimed:
		m.supersede(r.Epoch)
	}
	m.learn(r)
}

func (e Gone) noteIn(m *Machine) {
	if m.state.Owns() && e.Epoch == m.epoch {
		m.lost = true
	}
}

func (Erased) noteIn(m *Machine) {
	if m.state == Claiming {
		m.finding = unknown
	}
	if !m.state.Owns() {
		m.record = nil
		return
	}
	m.record = proto.CloneOf(m.record)
	m.record.Revision = 0
}

func (e Written) noteIn(m *Machine) {
	m.writing = false
	switch {
	case e.Match == nil:
		m.writeAt = m.clock + writeRetry
		if m.state == Claiming {
			m.finding = unknown
		}
	case m.state == Refusing:
		m.lost = true
	default:
		m.learn(e.Match)
	}
}

// write sends the change that the state calls for, if there is one.
func (m *Machine) write() {
	if m.writing || m.clock < m.writeAt {
		return
	}
	edit := m.wantedEdit()
	if edit == nil {
		return
	}
	next := proto.CloneOf(m.record)
	edit(next)
	if !slices.Contains(m.proposed, next.Standby) {
		m.proposed = append(m.proposed, next.Standby)
	}
	m.writing = true
	m.do(Write{Was: m.record, Next: next})
}

func (m *Machine) wantedEdit() func(*record.Match) {
	switch s := m.state; {
	case s == Refusing:
		return (*record.Match).Withdraw
	case s == Accepting && m.record.Recovery && m.wantedStandby() == "" && !m.waited(headStart):
		return nil
	case s.running() && m.outdated():
		return m.update
	case s == Recording, s == Told:
		return m.finish
	case s == Claiming:
		return m.claim
	case s == Dismissed && m.isNamed():
		return resign
	}
	return nil
}

// outdated reports whether [Machine.update] would change the record, or is needed to rule out an earlier write.
func (m *Machine) outdated() bool {
	r, standby := m.record, m.wantedStandby()
	if r.Phase != record.Phase_PHASE_RUNNING || r.Revision == 0 || r.Backfill != m.backfill() || r.Strikes != m.strikes() {
		return true
	}
	if r.Admitted != m.admitted() || !maps.Equal(r.Properties, m.properties()) {
		return true
	}
	if r.Standby != standby || slices.ContainsFunc(m.proposed, func(id string) bool { return id != standby }) {
		return true
	}
	for seat := range r.Taken() {
		if m.hasLeft(seat) {
			return true
		}
	}
	return false
}

// update makes a record say what is true of the running match.
func (m *Machine) update(r *record.Match) {
	r.Phase, r.Standby, r.Backfill, r.Strikes = record.Phase_PHASE_RUNNING, m.wantedStandby(), m.backfill(), m.strikes()
	r.Admitted, r.Properties = m.admitted(), m.properties()
	var left []*record.Seat
	for seat := range r.Taken() {
		if m.hasLeft(seat) {
			seat.Kicked = slices.Contains(m.progress.Kicked, seat.Player)
			left = append(left, seat)
		}
	}
	r.Release(left...)
}

func (m *Machine) finish(r *record.Match) {
	r.Admitted = m.admitted()
	r.Finish(m.result, m.now)
}

// admitted changes only while a ticket waits for it, so that other seats cost no write. A standby that records a result
// never runs the game, and goes by its copy.
func (m *Machine) admitted() uint32 {
	given := max(m.progress.LastPlayer, m.heldPlayer)
	return max(m.record.Admitted, min(given, m.record.Awaited))
}

func (m *Machine) properties() map[string]string {
	if m.progress.LastPlayer == 0 { // the match has yet to report
		return m.record.Properties
	}
	return m.progress.Properties
}

// isRecorded reports whether the finished record's result was made from this one.
func (m *Machine) isRecorded(result *tickhallv1.Result) bool {
	if result == nil {
		return false
	}
	again := proto.CloneOf(m.record)
	again.Finish(result, m.record.Result.EndTime.AsTime())
	return proto.Equal(again.Result, m.record.Result)
}

func (m *Machine) hasLeft(seat *record.Seat) bool {
	_, seated := slices.BinarySearch(m.progress.Seated, seat.Player)
	return !seated && seat.Player <= m.progress.LastPlayer
}

func (m *Machine) backfill() bool {
	if m.progress.LastPlayer == 0 { // the match has yet to report
		return m.record.Backfill
	}
	return m.progress.Backfill
}

func (m *Machine) strikes() uint32 {
	if m.progress.Played >= probation {
		return 0
	}
	return m.record.Strikes
}
