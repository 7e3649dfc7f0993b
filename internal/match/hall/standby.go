package hall

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// outgrownRest is how long a match that was too large for a checkpoint is taken to stay so. Finding out stalls its tick.
const outgrownRest = 30 * time.Second

// ErrTooLarge means that a match's state does not fit in a checkpoint.
var ErrTooLarge = protocol.Refuse(sessioncore.CodeResourceExhausted, "the match is too large for a checkpoint")

// standby is what a match knows of the process that could carry it on.
type standby struct {
	route *tickhallv1.Route
	// player is set if it is a guest. They are not told of it, or their connection would oust their local client.
	player sessioncore.PlayerID
	// gather is what clients are told. gatherings counts its values, so that a late answer fits no later call.
	gather, gatherings uint32
	// guarded means that a recovery is possible, and would turn time back to the tick held at the earliest.
	guarded bool
	held    uint32
}

// Announce tells players where the standby is, or with nil that there is none. With gather, they connect to it
// at once; without, only when the owner falls silent.
func (m *Match) Announce(route *tickhallv1.Route, gather bool) { m.announce(route, 0, gather) }

func (m *Match) announce(route *tickhallv1.Route, player sessioncore.PlayerID, gather bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.standby.route, m.standby.player, m.standby.gather = route, player, 0
	if gather {
		m.standby.gatherings++
		m.standby.gather = m.standby.gatherings
	}
	m.redirect.Store(true)
}

func (m *Match) directions(to sessioncore.PlayerID) *tickhallv1.ServerMessage {
	s := m.currentStandby()
	if s.player == to {
		s = standby{}
	}
	return &tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Directions{
		Directions: &tickhallv1.Directions{CertificatePins: m.hall.Pins(), Standby: s.route, Gather: s.gather},
	}}
}

func (m *Match) currentStandby() standby {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.standby
}

// Guard says whether another process could recover the match. While one could, a durable job waits for
// [Match.Held]. Turn it on before the first checkpoint for a standby, and off only once none can take over.
func (m *Match) Guard(on bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.standby.guarded = on
}

// Held says that no recovery can turn time back past a tick.
func (m *Match) Held(tick uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.standby.held = tick
}

// Wanted wakes one reader when a checkpoint should not wait for its turn: for a durable job, or for the result.
func (m *Match) Wanted() <-chan struct{} { return m.wanted }

// Checkpoint returns the match as the next tick leaves it, or its result if it has one, or [ErrTooLarge].
func (m *Match) Checkpoint(ctx context.Context) (*tickhallv1.Checkpoint, error) {
	checkpoint, err := m.save(ctx, m.checkpoint)
	if result := m.Report().Result; result != nil {
		return &tickhallv1.Checkpoint{MatchId: m.room.id, Epoch: m.epoch, Key: m.room.key, Tick: math.MaxUint32, Result: result}, nil
	}
	return checkpoint, err
}

// save has the owning goroutine call f after a tick.
func (m *Match) save(ctx context.Context, f func() (*tickhallv1.Checkpoint, error)) (*tickhallv1.Checkpoint, error) {
	type saved struct {
		checkpoint *tickhallv1.Checkpoint
		err        error
	}
	s, err := ask(ctx, m, m.afterTick, func() (s saved) {
		s.checkpoint, s.err = f()
		return s
	})
	return s.checkpoint, cmp.Or(err, s.err)
}

func (m *Match) checkpoint() (*tickhallv1.Checkpoint, error) {
	if time.Since(m.outgrown) < outgrownRest {
		return nil, ErrTooLarge
	}
	state, err := m.server.Checkpoint()
	if err != nil {
		m.outgrown = time.Now()
		m.log.Warn("a match is too large to move or to outlive a crash, and plays on here", "error", err)
		return nil, ErrTooLarge
	}
	return &tickhallv1.Checkpoint{
		MatchId: m.room.id, Epoch: m.epoch, RecoveredEpoch: m.recovered, Key: m.room.key, Seating: m.seating,
		Tick: m.server.Tick(), State: state,
		LastPlayer: uint32(m.lastPlayer), Entries: maps.Clone(m.entries), Connected: uint32(len(m.links)),
	}, nil
}

// startJobs runs the game's jobs, each on a goroutine of its own. The engine limits how many there are.
func (m *Match) startJobs() {
	fresh := m.server.Jobs()
	if m.jobs = append(m.jobs, fresh...); len(m.jobs) == 0 {
		return
	}
	s := m.currentStandby()
	m.jobs = slices.DeleteFunc(m.jobs, func(job *sessioncore.Work) bool {
		if job.Durable && s.guarded && job.Tick > s.held {
			return false
		}
		m.working++
		m.hall.running.Go(func() { m.work(job) })
		return true
	})
	if len(fresh) > 0 && len(m.jobs) > 0 {
		wait.Signal(m.wanted)
	}
}

func (m *Match) work(job *sessioncore.Work) {
	// A job outlives the end of its match, so that one which saves the last tick's rewards is not cut off.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(m.ctx, func() {
		if m.Report().Result == nil {
			cancel()
		}
	})()
	response, err := job.Run(ctx)
	_ = m.post(m.ctx, m.beforeTick, func() { // if the match has moved, its new owner runs the job again
		m.working--
		m.server.Answer(job, response, err)
	})
}
