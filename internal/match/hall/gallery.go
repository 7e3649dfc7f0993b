package hall

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickhall/tickhall/internal/base/engine"

	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// gallery is a match's spectators from the lobby. They watch the match's own server, or with a delay a second one that
// replays its journal. The goroutine that owns that server calls [gallery.tend].
type gallery struct {
	match *Match
	// ctx ends when there is no more to watch here.
	ctx context.Context
	// opensAt is when the delay has passed for the first tick.
	opensAt time.Time
	inbox   chan func()
	// count is of those who watch or wait to.
	count atomic.Int32
	// joins is for all of them together, since each costs a tick a baseline and anybody can have many accounts.
	joins      *rate.Limiter
	spectators []*spectator
	server     *sessioncore.Server
}

// spectator is a link that has no seat.
type spectator struct {
	*link
	gallery  *gallery
	observer engine.Observer
	wants    atomic.Uint32
	// told is the player whom the client was last told that it follows.
	told uint32
}

var (
	errNoGallery  = protocol.Refuse(sessioncore.CodePermissionDenied, "the match takes no spectators")
	errNoRequests = protocol.Refuse(sessioncore.CodePermissionDenied, "a spectator can make no request")
	errCrowding   = protocol.Refuse(sessioncore.CodeUnavailable, "too many spectators have just connected; try again shortly")
	errPlaying    = protocol.Refuse(sessioncore.CodePermissionDenied, "you have a seat in this match, and so cannot watch it")
)

// Budget has nothing to conceal from a delayed spectator, for whom the end is long past.
func (s *spectator) Budget(interval time.Duration) int {
	if s.gallery.match.slot.extras.Delay > 0 {
		return s.conn.Budget(interval)
	}
	return s.link.Budget(interval)
}

// Close need not be withheld, since a spectator has nothing that a recovery could give back.
func (s *spectator) Close(reason *sessioncore.Refusal) { go protocol.Close(s.conn, reason) }

func (m *Match) openGallery() {
	extras := m.slot.extras
	if extras.Spectators == 0 {
		return
	}
	g := &gallery{match: m, ctx: m.ctx, inbox: make(chan func(), inboxLen)}
	g.joins = rate.NewLimiter(maxJoinsPerSecond, extras.Spectators+maxJoinsPerSecond)
	m.gallery = g
	if extras.Delay == 0 {
		g.server = m.server
		return
	}
	var end context.CancelFunc
	g.ctx, end = context.WithCancel(m.hall.closing)
	g.opensAt = time.Now().Add(extras.Delay)
	go func() { // no task of the hall's, since it runs game code
		defer end()
		if err := catch(g.replay); err != nil && m.ctx.Err() == nil {
			m.log.Error("cannot show a match to its spectators", "error", err)
		}
	}()
}

// watch looks after a spectator's connection until it ends.
func (m *Match) watch(l *link, account string) error {
	g := m.gallery
	if g == nil {
		return errNoGallery
	}
	if l.hello.Epoch > m.epoch {
		return errMoved
	}
	defer g.count.Add(-1)
	if limit := m.slot.extras.Spectators; int(g.count.Add(1)) > limit {
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "the match has its %d spectators; try again when one has left", limit)
	}
	if !g.joins.Allow() {
		return errCrowding
	}
	l.conn.Vouch()
	l.match, l.account = m, account
	s := &spectator{link: l, gallery: g}
	defer context.AfterFunc(g.ctx, func() { protocol.Close(l.conn, m.slot.dismiss(l, 0)) })()
	if left := time.Until(g.opensAt); left > 0 {
		l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Parked{Parked: &tickhallv1.Parked{WaitMs: uint32(left.Milliseconds())}}})
		select {
		case <-time.After(left):
		case <-l.conn.Done():
			return nil
		}
	}
	select {
	case g.inbox <- func() { g.admit(s) }:
	case <-l.conn.Done():
		return nil
	}
	return l.readAll(func(message *tickhallv1.ClientMessage) {
		switch kind := message.Kind.(type) {
		case *tickhallv1.ClientMessage_Follow:
			s.wants.Store(kind.Follow)
		case *tickhallv1.ClientMessage_Request:
			refusal := protocol.Status(errNoRequests)
			l.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Response{Response: &tickhallv1.Response{Id: kind.Request.Id, Refusal: refusal}}})
		}
	})
}

func (g *gallery) admit(s *spectator) {
	m := g.match
	for _, earlier := range g.spectators {
		if earlier.account == s.account {
			code := sessioncore.CodeAborted
			if slices.Equal(earlier.hello.Instance, s.hello.Instance) {
				code = sessioncore.CodeUnavailable
			}
			earlier.Close(protocol.Refuse(code, "a newer connection watches for this account"))
		}
	}
	var err error = errPlaying
	if !m.hasSeated(s.account) {
		s.observer, err = engine.ServerOf(g.server).Observe(sessioncore.Spectator{Account: s.account, Delay: m.slot.extras.Delay}, s)
	}
	if err != nil {
		go protocol.Close(s.conn, err)
		return
	}
	s.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Welcome{Welcome: &tickhallv1.Welcome{
		Protocol: s.Protocol(), MatchId: m.slot.id, Epoch: m.epoch, RecoveredEpoch: m.recovered, SeatKey: m.slot.spectatorKey(s.account),
	}}})
	g.spectators = append(g.spectators, s)
}

// hasSeated reports whether an account has a seat in the match as it is now, whatever the delay.
func (m *Match) hasSeated(account string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.accounts[account]
}

// tend comes before each of the server's ticks.
func (g *gallery) tend() {
	drain(g.inbox)
	g.spectators = slices.DeleteFunc(g.spectators, func(s *spectator) bool {
		playing := g.match.hasSeated(s.account)
		if playing {
			s.Close(errPlaying)
		}
		if playing || s.conn.Err() != nil {
			s.observer.Close()
			return true
		}
		s.observer.Want(s.wants.Load())
		if following := s.observer.Following(); following != s.told {
			s.told = following
			s.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Following{Following: following}})
		}
		return false
	})
}

// Spectators returns how many watch the match, or wait to.
func (m *Match) Spectators() int {
	if m.gallery == nil {
		return 0
	}
	return int(m.gallery.count.Load())
}
