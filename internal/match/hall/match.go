package hall

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// inboxLen bounds the work that waits for a tick, and so the work of one tick. Senders wait when it is full.
const inboxLen = 128

var errMoved = protocol.Refuse(sessioncore.CodeUnavailable, "the match no longer runs here")

// Match is a running match. One goroutine owns its [sessioncore.Server], by calling [Match.Run] or [Match.Pump].
// The other methods are for any goroutine: they leave work for the next tick, which costs it no wake-up.
type Match struct {
	hall             *Hall
	room             *Room
	log              *slog.Logger
	ctx              context.Context // the room's
	epoch, recovered uint64
	seating          *tickhallv1.Checkpoint_Seating
	// phase is the fraction of a tick by which this match is offset from the others.
	phase float64

	// beforeTick holds work that may feed the tick. afterTick holds work that needs the state as a tick left it.
	beforeTick, afterTick chan func()

	frozen   atomic.Bool // by a hand-off
	redirect atomic.Bool // the links need new directions
	ticks    atomic.Uint64
	changed  chan struct{}
	wanted   chan struct{}

	// Only the owning goroutine touches these.
	server     *sessioncore.Server
	links      map[sessioncore.PlayerID]*link
	entries    map[string]*tickhallv1.Checkpoint_Entry
	joins      map[sessioncore.PlayerID]int // in this second
	lastPlayer sessioncore.PlayerID
	reseated   bool // the report's seats are out of date
	backfill   bool
	jobs       []*sessioncore.Work // durable ones that wait for the standby
	working    int                 // jobs under way
	ending     int                 // ticks since the game's result
	outgrown   time.Time           // when it was last found too large for a checkpoint
	stopped    bool
	sample     Sample // in the making
	sampled    sessioncore.ServerStats

	mu       sync.Mutex
	report   Report
	standby  standby
	requests map[sessioncore.PlayerID]int // under way
}

// Start opens a new match to its players. seating is nil unless guests may join it by invite.
func (h *Hall) Start(config sessioncore.ServerConfig, seating *tickhallv1.Checkpoint_Seating) (*Match, error) {
	var server *sessioncore.Server
	err := catch(func() (err error) {
		server, err = sessioncore.NewServer(h.config.Game, config)
		return err
	})
	if err != nil {
		return nil, err
	}
	origin := &tickhallv1.Checkpoint{MatchId: config.MatchID, Key: []byte(rand.Text()), Seating: seating}
	for _, seat := range config.Roster {
		origin.LastPlayer = max(origin.LastPlayer, uint32(seat.Player))
	}
	return h.Expect(origin).open(server, origin, sessioncore.RestoreConfig{Epoch: config.Epoch}), nil
}

// Resume carries a match on from a checkpoint, and seats the players who wait in the room.
func (r *Room) Resume(checkpoint *tickhallv1.Checkpoint, config sessioncore.RestoreConfig) (*Match, error) {
	server, err := r.hall.restore(checkpoint, config)
	if err != nil {
		return nil, err
	}
	return r.open(server, checkpoint, config), nil
}

// Rehearse reports whether a checkpoint could be resumed here, and loads its assets.
func (h *Hall) Rehearse(checkpoint *tickhallv1.Checkpoint) error {
	if err := CheckPurpose(checkpoint); err != nil {
		return err
	}
	_, err := h.restore(checkpoint, sessioncore.RestoreConfig{Epoch: checkpoint.Epoch + 1})
	return err
}

func (h *Hall) restore(checkpoint *tickhallv1.Checkpoint, config sessioncore.RestoreConfig) (server *sessioncore.Server, err error) {
	err = catch(func() (err error) {
		server, err = sessioncore.Restore(h.config.Game, checkpoint.State, config)
		return err
	})
	return server, err
}

func (r *Room) open(server *sessioncore.Server, from *tickhallv1.Checkpoint, config sessioncore.RestoreConfig) *Match {
	h := r.hall
	m := &Match{
		hall: h, room: r, ctx: r.ctx, log: h.log.With("match", r.id, "epoch", config.Epoch),
		epoch: config.Epoch, recovered: from.RecoveredEpoch, seating: from.Seating,
		beforeTick: make(chan func(), inboxLen), afterTick: make(chan func(), inboxLen),
		changed: make(chan struct{}, 1), wanted: make(chan struct{}, 1),
		server: server, links: map[sessioncore.PlayerID]*link{}, entries: map[string]*tickhallv1.Checkpoint_Entry{},
		joins:      map[sessioncore.PlayerID]int{},
		lastPlayer: sessioncore.PlayerID(from.LastPlayer), reseated: true, requests: map[sessioncore.PlayerID]int{},
	}
	if config.Rewound {
		m.recovered = config.Epoch
	}
	maps.Copy(m.entries, from.Entries)
	h.mu.Lock()
	defer h.mu.Unlock()
	// Steps of the golden ratio spread any number of matches evenly over the tick.
	h.started++
	m.phase = float64(h.started*0x9E3779B97F4A7C15) / (1 << 64)
	r.match = m
	close(r.opened)
	return m
}

// Stop stands the match down without a result. Its players look for it elsewhere.
func (m *Match) Stop() { m.room.Close() }

// Done is closed once the match has stopped here, for any reason.
func (m *Match) Done() <-chan struct{} { return m.ctx.Done() }

// ID returns the match's id.
func (m *Match) ID() string { return m.room.id }

// Epoch returns the epoch under which the match runs here.
func (m *Match) Epoch() uint64 { return m.epoch }

// Recovered reports whether the match came here by a crash recovery.
func (m *Match) Recovered() bool { return m.recovered == m.epoch }

// Ticks counts the turns that the owning goroutine has finished. It stands still if game code hangs.
func (m *Match) Ticks() uint64 { return m.ticks.Load() }

// Local returns the client of a player in this process. Only the owning goroutine may call it.
func (m *Match) Local(player sessioncore.PlayerID, stage *sessioncore.Stage) *sessioncore.Client {
	return m.server.Local(player, stage)
}

// Invite returns the string with which guests join.
func (m *Match) Invite(addresses []string) string {
	return protocol.FormatInvite(&tickhallv1.Invite{
		Route:   &tickhallv1.Route{Addresses: addresses[:min(len(addresses), protocol.MaxAddresses)], CertificatePins: m.hall.Pins()},
		MatchId: m.room.id, Secret: m.room.inviteSecret(),
	})
}

// post leaves f for the owning goroutine.
func (m *Match) post(ctx context.Context, inbox chan<- func(), f func()) error {
	select {
	case inbox <- f:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-m.ctx.Done():
		return errMoved
	}
}

// ask has the owning goroutine call f, and waits for what it returns. After an error, f may still run.
func ask[T any](ctx context.Context, m *Match, inbox chan<- func(), f func() T) (T, error) {
	reply := make(chan T, 1)
	return await(ctx, m, reply, m.post(ctx, inbox, func() { reply <- f() }))
}

// await waits for the reply to work that was posted, unless posting it failed.
func await[T any](ctx context.Context, m *Match, reply <-chan T, posted error) (none T, err error) {
	if posted != nil {
		return none, posted
	}
	select {
	case value := <-reply:
		return value, nil
	case <-m.ctx.Done():
		return none, errMoved
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
