package seat

import (
	"cmp"
	"context"
	"errors"
	"unicode/utf8"

	"github.com/tickhall/tickhall/internal/base/limit"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// maxPending bounds the requests that a game has made and not yet heard back from.
	maxPending     = 64
	maxMethodBytes = 512
)

type call struct {
	stay    stay // the one that it was made in
	request *tickhallv1.Request
	answer  func(body []byte, err error)
}

// Request queues a request. Unless it returns an error, a later Update calls answer.
func (s *Seat) Request(method string, body []byte, answer func([]byte, error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.ctx.Err() != nil:
		return context.Cause(s.ctx)
	case len(method) > maxMethodBytes || !utf8.ValidString(method):
		return protocol.Refuse(sessioncore.CodeInvalidArgument, "%.40q is no method's name; write it as /package.Service/Method", method)
	case len(body) > limit.RequestBytes:
		return protocol.Refuse(sessioncore.CodeInvalidArgument, "a request of %d bytes is over the limit of %d; send less", len(body), limit.RequestBytes)
	case s.stats.Pending == maxPending:
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "%d requests await their answers; make fewer, and keep calling Update", maxPending)
	}
	s.stats.Pending++
	s.nextID++
	s.calls <- call{s.present(), &tickhallv1.Request{Id: s.nextID, Method: method, Body: body}, answer}
	return nil
}

// sendRequests sends one request at a time, so that they take effect in the order in which they were made.
func (s *Seat) sendRequests() {
	var direct grpcLine
	defer direct.close()
	defer close(s.answered)
	for {
		select {
		case c := <-s.calls:
			s.answer(c, s.deliver(&direct, c))
		case <-s.ctx.Done():
			s.mu.Lock() // after this, Request sees the end
			left := len(s.calls)
			s.mu.Unlock()
			for range left {
				s.answer(<-s.calls, nil)
			}
			return
		}
	}
}

// answer leaves a response for Update. It is nil if the seat ended first, or the player moved on.
func (s *Seat) answer(c call, response *tickhallv1.Response) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if response == nil && s.result != nil {
		response = &tickhallv1.Response{Refusal: protocol.Status(protocol.Refuse(sessioncore.CodeFailedPrecondition, "the match is over"))}
	}
	err := protocol.FromStatus(response.GetRefusal())
	if response != nil {
		s.stats.Answered++
	} else {
		s.stats.Unanswered++
		// A refusal would say that the request has not run, and it may have.
		err = cmp.Or(context.Cause(s.ctx), errMovedAway)
		if sessioncore.CodeOf(err) != 0 {
			err = errors.New("the seat ended before the answer came: " + err.Error())
		}
	}
	s.answers = append(s.answers, func() {
		if c.answer != nil {
			c.answer(response.GetBody(), err)
		}
	})
}

// deliver asks each owner in turn until one responds. The request's id makes it take effect once.
func (s *Seat) deliver(direct *grpcLine, c call) *tickhallv1.Response {
	for request := c.request; s.ctx.Err() == nil; {
		s.mu.Lock()
		l, home, moved, at := s.link, s.home, s.moved, s.present()
		s.mu.Unlock()
		if at != c.stay {
			return nil
		}
		ctx, cancel := context.WithCancel(s.ctx)
		s.running.Go(func() {
			select {
			case <-moved:
				cancel()
			case <-ctx.Done():
			}
		})
		var response *tickhallv1.Response
		if home != nil {
			response, _ = home.Request(ctx, request) // it fails only when the match has stopped
		} else {
			response = s.ask(ctx, direct, l, request)
		}
		if response == nil {
			<-ctx.Done()
		}
		cancel()
		if response != nil {
			return response
		}
	}
	return nil
}

// ask tries gRPC and then the game connection, which also works where only UDP or only a gateway gets through.
func (s *Seat) ask(ctx context.Context, direct *grpcLine, l *link, request *tickhallv1.Request) *tickhallv1.Response {
	if l.welcome.Grpc && l.via == QUIC && !s.config.UDPOnly {
		s.mu.Lock()
		pins := l.route.CertificatePins
		s.mu.Unlock()
		if response := direct.call(ctx, l, pins, request); response != nil {
			return response
		}
	}
	l.send(&tickhallv1.ClientMessage{Kind: &tickhallv1.ClientMessage_Request{Request: request}})
	for {
		select {
		case response := <-l.responses:
			if response.Id == request.Id {
				return response
			}
		case <-ctx.Done():
			return nil
		}
	}
}
