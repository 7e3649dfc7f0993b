package lifecycle

import (
	"cmp"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// headStart is how long a new match waits for a standby before its players are sent to it. Until then a crash
	// costs nothing, because the lobby places the match again.
	headStart = 500 * time.Millisecond
	// resumeTimeout ends a recovery whose assets never load. Its players have given up by then.
	resumeTimeout = time.Minute
	// thawTimeout is how long a failed hand-off waits for etcd to shut the standby out, before it plays on regardless.
	thawTimeout = 3 * time.Second
	// recordPatience is how long players wait for etcd to take a result that the standby holds.
	recordPatience = 500 * time.Millisecond
)

var (
	// ErrNoRoom is how [Load] fails when the process takes no further match.
	ErrNoRoom = errors.New("the process has no room for the match")
	// ErrEnded is how [Gather] and [HandOff] fail when the game has a result, which is no fault of the standby.
	ErrEnded = errors.New("the match has ended")
)

const shutdownReason = "the server was shut down, and no other took the match over"

// Machine is one match's life in one process. It is not safe for concurrent use.
type Machine struct {
	self              *record.Process
	draining, closing bool

	state State
	// clock advances with each check, and entered is what it showed when the state began.
	clock, entered time.Duration
	// answer is what the action that began the state has come to, or nil while it is under way.
	answer *Done
	stint

	now     time.Time
	actions []Action
}

// stint is what a machine knows between leaving Idle and coming back to it.
type stint struct {
	epoch uint64
	// lost means that etcd has given the match to another process.
	lost   bool
	result *tickhallv1.Result // final, but perhaps not recorded
	recordState
	ownerState
	standbyState
}

// New returns an idle machine. Of the process's record it reads the id and the name.
func New(self *record.Process) *Machine { return &Machine{self: self} }

// State returns the present state.
func (m *Machine) State() State { return m.state }

// Record returns the latest version of the match's record that the machine has seen, or nil.
func (m *Machine) Record() *record.Match { return m.record }

// Step takes an event, and returns what to do about it, in order. The result is valid until the next call.
func (m *Machine) Step(now time.Time, event Event) []Action {
	m.now, m.actions = now, m.actions[:0]
	event.noteIn(m)
	for next := m.next(); next != m.state; next = m.next() {
		m.enter(next)
	}
	if m.state.running() {
		m.obeyOrders()
		m.tendFollowers()
	}
	m.inspect()
	m.write()
	return m.actions
}

// next is the transition function: the state that follows from the present one and from what is known.
func (m *Machine) next() State {
	if m.state != Idle && (m.lost || m.record.GetPhase() == record.Phase_PHASE_FINISHED) {
		return Idle
	}
	succeeded, failed := m.answer != nil && m.answer.Err == nil, m.answer != nil && m.answer.Err != nil
	switch s := m.state; {
	case s == Idle && m.isOwner() && m.record.Phase == record.Phase_PHASE_OFFERED:
		return Loading
	case s == Idle && m.owner != "":
		return Standby
	case !s.Owns() && m.isOwner() && m.obstacle() != nil:
		return Recording
	case !s.Owns() && m.isOwner():
		return Resuming

	case s == Loading && succeeded:
		return Accepting
	case s == Loading && failed && errors.Is(m.answer.Err, ErrNoRoom):
		return Refusing
	case s == Loading && failed:
		return Recording
	case s == Accepting && m.record.Phase == record.Phase_PHASE_RUNNING:
		return Playing

	case s == Playing && m.progress.Result != nil:
		return Ending
	case s == Playing && m.target() != nil:
		return Gathering
	case s == Gathering && succeeded:
		return Frozen
	case s == Gathering && failed:
		return Playing
	case s == Frozen && succeeded:
		return Idle
	case s == Frozen && failed && (len(m.followers) == 0 || errors.Is(m.answer.Err, ErrEnded) || m.waited(thawTimeout)):
		return Playing

	case s == Ending && m.progress.Final:
		return Recording
	case s == Recording && m.standbyHoldsResult() && m.waited(recordPatience):
		return Told

	case s == Standby && m.finding == dismissed:
		return Dismissed
	case s == Standby && m.finding == ownerless:
		return Claiming
	case s == Claiming && m.finding != ownerless:
		return Standby
	case s == Dismissed && m.finding != dismissed:
		return Standby
	case s == Resuming && succeeded:
		return Playing
	case s == Resuming && (failed || m.waited(resumeTimeout)):
		return Recording
	}
	return m.state
}

// enter does what a change of state calls for.
func (m *Machine) enter(next State) {
	from, failure := m.state, cmp.Or(m.answer, &Done{}).Err
	m.state, m.entered, m.answer = next, m.clock, nil
	m.do(Entered{From: from, To: next, Match: m.record, Err: failure})
	switch next {
	case Idle:
		m.leave(from)
	case Loading:
		m.do(Load{m.record})
	case Resuming:
		m.do(Resume{Match: m.record, Exact: m.asked && m.now.Before(m.exactUntil)})
	case Playing:
		m.targetID = ""
		if from == Frozen {
			m.do(Thaw{})
		}
	case Gathering:
		m.announced = Announce{Peer: m.targetID, Gather: true}
		m.do(Gather{m.targetID})
	case Frozen:
		m.do(HandOff{m.targetID})
	case Recording:
		m.result = m.finalResult(from, failure)
		m.do(Share{m.result})
	case Told:
		m.tell(m.result)
	case Dismissed:
		m.do(Drop{})
		m.writing, m.inspecting = false, false
	}
}

// finalResult is the result that this process will record, by the state that led there.
func (m *Machine) finalResult(from State, failure error) *tickhallv1.Result {
	switch {
	case from == Ending:
		return m.progress.Result
	case from == Loading:
		// Refusing would send the same settings round the fleet for ever.
		return &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_CRASHED, Reason: "cannot start the match: " + failure.Error()}
	case from == Resuming && failure != nil:
		return lost(failure.Error())
	case from == Resuming:
		return lost("it did not load within a minute")
	}
	return m.obstacle()
}

// leave ends the stint, and tells the players whatever is safe to tell.
func (m *Machine) leave(from State) {
	switch recorded := m.record.GetResult(); {
	case from == Told:
	case recorded != nil:
		// The record's copy may lack payloads that were too large for etcd, and were not for the players.
		if own := cmp.Or(m.result, m.heldResult); m.isRecorded(own) {
			recorded = own
		}
		m.tell(recorded)
	case from == Recording && m.standbyHoldsResult():
		m.tell(m.result) // the standby has taken the match, to record just this
	}
	m.do(Drop{})
	m.stint = stint{}
}

func (m *Machine) tell(result *tickhallv1.Result) {
	// The ticks that led to the match's own result are as safe as it is. After another's, they never count.
	if result == m.result {
		m.release(ResultTick)
	}
	m.do(Tell{result})
}

// supersede ends the stint, if there is one, for news of a later epoch.
func (m *Machine) supersede(epoch uint64) {
	if m.state != Idle {
		m.enter(Idle)
	}
	m.epoch = epoch
}

// obeyOrders passes on to the match what the lobby, an operator or a shutdown wants of it.
func (m *Machine) obeyOrders() {
	if m.seated != m.record {
		m.seated = m.record
		m.do(Seat{m.record})
	}
	if reason := m.endReason(); reason != "" && !m.endOrdered {
		m.endOrdered = true
		m.do(End{reason})
	}
}

func (m *Machine) endReason() string {
	if m.closing {
		return cmp.Or(m.record.EndReason, shutdownReason)
	}
	return m.record.EndReason
}

func (m *Machine) do(action Action) { m.actions = append(m.actions, action) }

// waited reports whether the present state has lasted that long.
func (m *Machine) waited(d time.Duration) bool { return m.clock-m.entered >= d }

func (Check) noteIn(m *Machine)      { m.clock += CheckEvery }
func (Drain) noteIn(m *Machine)      { m.draining = true }
func (Shutdown) noteIn(m *Machine)   { m.draining, m.closing = true, true }
func (e Progress) noteIn(m *Machine) { m.progress = e }

func (e Done) noteIn(m *Machine) {
	m.answer = &e
	if e.Err != nil && !errors.Is(e.Err, ErrEnded) && (m.state == Gathering || m.state == Frozen) {
		m.failTarget()
	}
}
