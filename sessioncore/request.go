package sessioncore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// allowance limits one caller's requests.
type allowance struct {
	perSecond, burst float64
	replies          int // how many answers are kept, so that a retry takes effect once
}

func allowanceOf(caller PlayerID) allowance {
	if caller == 0 {
		return allowance{perSecond: 100, burst: 256, replies: 1024}
	}
	return allowance{perSecond: 20, burst: 32, replies: 32}
}

// Method is one of the game's own unary gRPC methods. Its handler runs inside a tick of the server.
type Method[Req, Resp proto.Message] struct{ key }

// NewMethod returns the handle of a method. name is the full gRPC name, as in "/arena.v1.ArenaService/SetLoadout".
func NewMethod[Req, Resp proto.Message](name string) *Method[Req, Resp] {
	return &Method[Req, Resp]{key{name}}
}

// Name returns the method's full gRPC name.
func (m *Method[Req, Resp]) Name() string { return m.name }

type handler func(server *Authority, caller PlayerID, body []byte) ([]byte, error)

// With gives the method its handler, for [Rules.Parts]. caller is the player whose connection the request came
// on, or 0 for the studio's backend. An error refuses the request: see [Refuse].
func (m *Method[Req, Resp]) With(handle func(server *Authority, caller PlayerID, request Req) (Resp, error)) Part {
	return partFunc(func(g *Game) error {
		if !strings.HasPrefix(m.name, "/") || strings.Count(m.name, "/") != 2 {
			return fmt.Errorf("method %q: its name must have the form /package.Service/Method", m.name)
		}
		g.methods[m.name] = func(server *Authority, caller PlayerID, body []byte) ([]byte, error) {
			var none Req
			request := none.ProtoReflect().New().Interface().(Req)
			if (proto.UnmarshalOptions{RecursionLimit: 32}).Unmarshal(body, request) != nil {
				return nil, Refuse(CodeInvalidArgument, "the message is not a %s", request.ProtoReflect().Descriptor().FullName())
			}
			response, err := handle(server, caller, request)
			if err != nil {
				return nil, err
			}
			if body, err = (proto.MarshalOptions{Deterministic: true}).Marshal(response); err != nil || len(body) > limit.RequestBytes {
				return nil, Refuse(CodeInternal, "the game's answer is not valid or is over %d bytes", limit.RequestBytes)
			}
			return body, nil
		}
		g.methodTypes = append(g.methodTypes, untyped.Method{Name: m.name, Request: *new(Req), Response: *new(Resp)})
		return g.claim("method", m.name)
	})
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
	s.pending = append(s.pending, happening{answer: answer, Happening: &corev1.Happening{
		Kind: corev1.Happening_KIND_REQUEST, Player: uint32(r.Player), Id: r.ID, Text: r.Method, Body: r.Body,
	}})
}

func (s *Server) admitRequest(r Request) error {
	caller, allowed := s.caller(r.Player), allowanceOf(r.Player)
	switch {
	case s.stopped != nil:
		return s.stopped
	case caller == nil:
		return errNoSeat
	case !caller.allow(r.ID, s.now, allowed):
		return Refuse(CodeResourceExhausted, "too many requests: make at most %v a second", allowed.perSecond)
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
	used    float64         // of its burst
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
func (c *caller) allow(id uint64, now Tick, allowed allowance) bool {
	c.used, c.usedAt = max(0, c.used-float64(now.Number-c.usedAt)*allowed.perSecond*now.DeltaTime), now.Number
	if over := c.used + 1 - allowed.burst; over > allowed.burst || over > 0 && c.reply(id) == nil {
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
	if reply.Id = request.Id; reply.Id != 0 {
		caller.replies = append(caller.replies[max(0, len(caller.replies)+1-allowanceOf(player).replies):], reply)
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
