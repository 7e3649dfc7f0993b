package hall

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/net/protocol"
	"github.com/tickhall/tickhall/internal/net/transport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// maxParkedPerSeat allows for a client's earlier attempts that have yet to time out.
const maxParkedPerSeat = 4

// Slot is a match's place in a hall. Players wait in it until the match starts there.
type Slot struct {
	hall   *Hall
	id     string
	key    []byte
	extras Extras

	ctx    context.Context // ends when the slot closes
	cancel context.CancelFunc
	opened chan struct{} // closed once match is set

	// Guarded by the hall's mutex.
	match  *Match
	parked map[sessioncore.PlayerID]int
	result *tickhallv1.Result // set by Conclude
}

// Extras are what a fleet gives a match. The zero value suits one that a player hosts.
type Extras struct {
	// Without a Store, saved data lasts as long as the match. Without a Mover, every move fails.
	Store saved.Store
	Mover saved.Mover
	// World is set for a persistent world.
	World     World
	SaveEvery time.Duration
	// Spectators is how many can watch through the lobby, and Delay how far behind.
	Spectators int
	Delay      time.Duration
}

// SetExtras must come before the slot's match starts or resumes.
func (r *Slot) SetExtras(extras Extras) { r.extras = extras }

// NewSlot makes a slot for a new match, in place of any that it had. Follow it with [Slot.Start] or [Slot.Close].
func (h *Hall) NewSlot(id string) *Slot { return h.newSlot(id, []byte(rand.Text())) }

// Expect makes a slot for a match that runs elsewhere, in place of any that it had. Follow it with
// [Slot.Resume] or [Slot.Close].
func (h *Hall) Expect(checkpoint *tickhallv1.Checkpoint) *Slot {
	return h.newSlot(checkpoint.MatchId, checkpoint.Key)
}

func (h *Hall) newSlot(id string, key []byte) *Slot {
	r := &Slot{hall: h, id: id, key: key, opened: make(chan struct{}), parked: map[sessioncore.PlayerID]int{}}
	r.ctx, r.cancel = context.WithCancel(h.closing)
	h.mu.Lock()
	defer h.mu.Unlock()
	if former := h.slots[id]; former != nil {
		former.cancel()
	}
	h.slots[id] = r
	return r
}

// Close stops the slot's match, if it has one, and sends its players away.
func (r *Slot) Close() {
	r.cancel()
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	if r.hall.slots[r.id] == r {
		delete(r.hall.slots, r.id)
	}
}

// Conclude stops the slot's match, if it has one, and gives the players their result. Those who come with a seat key
// in the next seconds get it too, as they do when the match has ended in a crash of its owner.
func (r *Slot) Conclude(result *tickhallv1.Result) {
	h := r.hall
	// The slot that stays behind has no match, whose memory is then free.
	after := &Slot{hall: h, id: r.id, key: r.key, ctx: r.ctx, cancel: r.cancel, result: result}
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.ctx.Err() != nil {
		return
	}
	r.result, h.slots[r.id] = result, after
	r.cancel()
	time.AfterFunc(lingerTime, after.Close)
}

// Result returns what the slot's players were told, or nil.
func (r *Slot) Result() *tickhallv1.Result {
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	return r.result
}

// dismiss gives a client of a slot that has closed its result, if there is one. It returns why the connection
// ends, and needs nothing of the tick, which may be stuck.
func (r *Slot) dismiss(l *link, player sessioncore.PlayerID) error {
	result := r.Result()
	if result == nil {
		return errMoved
	}
	l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Result{Result: ResultFor(player, result)}})
	r.hall.linger(l)
	return protocol.Refuse(sessioncore.CodeAborted, protocol.MatchIsOver)
}

// Waiting returns how many players are parked in the slot.
func (r *Slot) Waiting() int {
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	return len(r.parked)
}

// await returns the slot's match. Until there is one, a client with a seat key is parked. A first join is not,
// since only the match knows whether its proof has been used.
func (r *Slot) await(l *link, p credential) (*Match, error) {
	select {
	case <-r.opened:
		return r.match, nil
	default:
	}
	switch over := r.Result() != nil; {
	case p.entry != "" && over:
		return nil, errNoMatch(r.id)
	case p.entry != "" || p.spectator != "" && !over:
		return nil, protocol.Refuse(sessioncore.CodeUnavailable, "the match does not run here yet; try again")
	case over:
		return nil, r.dismiss(l, p.player)
	}
	defer r.park(p.player, -1)
	if r.park(p.player, 1) > maxParkedPerSeat {
		return nil, protocol.Refuse(sessioncore.CodeUnavailable, "too many connections wait for this seat; close the others")
	}
	l.conn.Vouch()
	l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Parked{Parked: &tickhallv1.Parked{}}})
	select {
	case <-r.opened:
		return r.match, nil
	case <-r.ctx.Done():
		return nil, r.dismiss(l, p.player)
	case <-l.conn.Done():
		return nil, transport.ErrLost
	}
}

func (r *Slot) park(player sessioncore.PlayerID, change int) int {
	r.hall.mu.Lock()
	defer r.hall.mu.Unlock()
	r.parked[player] += change
	if r.parked[player] == 0 {
		delete(r.parked, player)
	}
	return r.parked[player]
}

func (h *Hall) slot(id string) (*Slot, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r := h.slots[id]; r != nil {
		return r, nil
	}
	return nil, errNoMatch(id)
}

func errNoMatch(id string) error {
	return protocol.Refuse(sessioncore.CodeNotFound, "match %.40q has ended or moved; ask the lobby or the host where to play", id)
}
