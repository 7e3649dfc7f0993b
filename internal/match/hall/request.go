package hall

import (
	"context"

	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// These bound the requests under way for each seat, and for the backend, which speaks for many.
const maxPlayerRequests, maxBackendRequests = 8, inboxLen / 2

// Caller is the seat that a seat key opens.
type Caller struct {
	match  *Match
	player sessioncore.PlayerID
}

// Caller checks the seat key of a request that does not come on a game connection.
func (h *Hall) Caller(seatKey string) (Caller, error) {
	p, err := h.checkKey(seatKey)
	switch {
	case err != nil:
		return Caller{}, err
	case p.spectator != "": // whose player, 0, would be the backend
		return Caller{}, errNoRequests
	}
	return p.slot.caller(p.player)
}

// Backend is the caller of a request from the studio's backend, whose token has been checked.
func (h *Hall) Backend(matchID string) (Caller, error) {
	r, err := h.slot(matchID)
	if err != nil {
		return Caller{}, err
	}
	return r.caller(0)
}

func (r *Slot) caller(player sessioncore.PlayerID) (Caller, error) {
	select {
	case <-r.opened:
		return Caller{r.match, player}, nil
	default:
	}
	if r.Result() != nil {
		return Caller{}, errNoMatch(r.id)
	}
	return Caller{}, errMoved
}

// Request runs a player's request inside a tick. An error means that it may not have run; the match's own
// refusal is in the response.
func (m *Match) Request(ctx context.Context, player sessioncore.PlayerID, r *tickhallv1.Request) (*tickhallv1.Response, error) {
	return Caller{m, player}.Call(ctx, r, func() ([]byte, error) { return r.Body, nil })
}

// Call is [Match.Request] for a request whose body has yet to arrive. The request is under way from before receive
// is called until its answer is released, so neither holding the body back nor giving up makes room for more.
func (c Caller) Call(ctx context.Context, r *tickhallv1.Request, receive func() ([]byte, error)) (*tickhallv1.Response, error) {
	m := c.match
	respond := func(body []byte, refusal error) *tickhallv1.Response {
		return &tickhallv1.Response{Id: r.Id, Body: body, Refusal: protocol.Status(refusal)}
	}
	if err := c.begin(); err != nil {
		return respond(nil, err), nil
	}
	reply := make(chan *tickhallv1.Response, 1)
	answer := func(body []byte, refusal error) {
		if m.ctx.Err() != nil {
			return // a refusal because the match has moved is no answer
		}
		m.withhold(func() {
			c.end()
			reply <- respond(body, refusal)
		})
	}
	body, err := receive()
	if err == nil {
		request := sessioncore.Request{Player: c.player, ID: r.Id, Method: r.Method, Body: body}
		err = m.post(ctx, m.beforeTick, func() { m.server.Request(request, answer) })
	}
	if err != nil {
		c.end()
		return nil, err
	}
	return await(ctx, reply, m.ctx.Done())
}

func (c Caller) begin() error {
	limit := maxPlayerRequests
	if c.player == 0 {
		limit = maxBackendRequests
	}
	c.match.mu.Lock()
	defer c.match.mu.Unlock()
	if c.match.requests[c.player] == limit {
		return protocol.Refuse(sessioncore.CodeResourceExhausted, "a caller may have %d requests under way; wait for their answers", limit)
	}
	c.match.requests[c.player]++
	return nil
}

func (c Caller) end() {
	c.match.mu.Lock()
	defer c.match.mu.Unlock()
	c.match.requests[c.player]--
	if c.match.requests[c.player] == 0 {
		delete(c.match.requests, c.player)
	}
}
