package sessioncore

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// requestLimits bound one caller's requests.
type requestLimits struct {
	perSecond, burst float64
	replies          int // how many answers are kept, so that a retry takes effect once
}

func requestLimitsOf(caller PlayerID) requestLimits {
	if caller == 0 {
		return requestLimits{perSecond: 100, burst: 256, replies: 1024}
	}
	return requestLimits{perSecond: 20, burst: 32, replies: 32}
}

// Request is a call of a [Method].
type Request struct {
	Player PlayerID
	// ID is the same for every retry of one call, and otherwise new. 0 is a call that is never retried.
	ID     uint64
	Method string
	Body   []byte
}

// Request queues a call for the next tick. answer runs once: at the end of that tick, or at once if the call is
// refused here. Its error is a [*Refusal]. The server keeps r.Body.
func (s *Server) Request(r Request, answer func(body []byte, err error)) {
	if err := s.admitRequest(r); err != nil {
		answer(nil, err)
		return
	}
	s.pending = append(s.pending, command{answer: answer, Happening: &corev1.Happening{
		Kind: corev1.Happening_KIND_REQUEST, Player: uint32(r.Player), Id: r.ID, Text: r.Method, Body: r.Body,
	}})
}

func (s *Server) admitRequest(r Request) error {
	caller, limits := s.caller(r.Player), requestLimitsOf(r.Player)
	switch {
	case s.stopped != nil:
		return s.stopped
	case caller == nil:
		return errNoSeat
	}
	withinRate := caller.allow(r.ID, s.now, limits)
	switch {
	case !withinRate:
		return Refuse(CodeResourceExhausted, "too many requests: make at most %v a second", limits.perSecond)
	case s.game.methods[r.Method] == nil:
		return Refuse(CodeUnimplemented, "%s has no method %.100q: it has %q", s.game.Name(), r.Method, s.game.types().MethodNames())
	case len(r.Body) > limit.RequestBytes:
		return Refuse(CodeResourceExhausted, "the request has %d bytes: send at most %d", len(r.Body), limit.RequestBytes)
	}
	return nil
}

// caller is a player, or the backend, as a source of requests.
type caller struct {
	replies []*corev1.Reply // oldest first
	used    float64         // how much of its burst, as of the tick usedAt
	usedAt  uint32
}

func (s *Server) caller(player PlayerID) *caller {
	if player == 0 {
		return &s.backend
	}
	if seat := s.seat(player); seat != nil {
		return &seat.caller
	}
	return nil
}

// allow counts a call against the caller's rate. The retry of one that has run may overdraw by a second burst, since a
// refusal would tell the caller that it had not.
func (c *caller) allow(id uint64, now Tick, limits requestLimits) bool {
	c.used, c.usedAt = max(0, c.used-float64(now.Number-c.usedAt)*limits.perSecond*now.DeltaTime), now.Number
	if over := c.used + 1 - limits.burst; over > limits.burst || over > 0 && c.reply(id) == nil {
		return false
	}
	c.used++
	return true
}

// reply returns the answer that is kept for a call, or nil.
func (c *caller) reply(id uint64) *corev1.Reply {
	if i := slices.IndexFunc(c.replies, func(r *corev1.Reply) bool { return r.Id == id }); i >= 0 {
		return c.replies[i]
	}
	return nil
}

// serve runs a request inside the tick, unless it has run before.
func (s *Server) serve(request *corev1.Happening) *corev1.Reply {
	player := PlayerID(request.Player)
	caller, handle := s.caller(player), s.game.methods[request.Text]
	if caller == nil || handle == nil {
		return refusedReply(errNoSeat)
	}
	if reply := caller.reply(request.Id); reply != nil {
		return reply
	}
	if s.result != nil {
		return refusedReply(errEnded)
	}
	if seat := s.seat(player); seat != nil && seat.status() < StatusPlaying {
		return refusedReply(errors.New("the player has not joined yet: make requests once the world has arrived"))
	}
	body, err := handle(&s.authority, player, request.Body)
	reply := &corev1.Reply{Body: body}
	if err != nil {
		reply = refusedReply(err)
	}
	reply.Id = request.Id
	if reply.Id != 0 {
		caller.replies = append(caller.replies[max(0, len(caller.replies)+1-requestLimitsOf(player).replies):], reply)
	}
	return reply
}

func refusedReply(err error) *corev1.Reply {
	return &corev1.Reply{Code: uint32(cmp.Or(CodeOf(err), CodeFailedPrecondition)), Reason: clip(err.Error())}
}

// clip bounds the text of an error that the match keeps. It may well quote what a client sent.
func clip(text string) string {
	const maxBytes = 1 << 10
	if len(text) <= maxBytes {
		return text
	}
	return strings.Clone(strings.ToValidUTF8(text[:maxBytes], ""))
}

func deliver(reply *corev1.Reply, answer func([]byte, error)) {
	if reply.Code != 0 {
		answer(nil, &Refusal{Code(reply.Code), reply.Reason})
	} else {
		answer(reply.Body, nil)
	}
}
