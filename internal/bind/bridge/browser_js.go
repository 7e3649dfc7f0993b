package bridge

import tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"

// A page cannot listen on a port.
var hostingCalls []Call

type hosted struct{} //nolint:unused // it keeps Client the same on every platform

// botCaller does nothing, as tickhall.js asks for bots itself, and net/http would add a megabyte to a page.
func (*Client) botCaller(*task, map[string]string) func(*tickhallv1.Ticket) {
	return func(*tickhallv1.Ticket) {}
}

// Sibling returns another client of the same signed-in player, for a binding that has an object for each match.
// It needs no Close once it has left its match.
func (c *Client) Sibling(hooks Hooks) *Client {
	sibling := New(c.game, hooks)
	sibling.account = c.account
	return sibling
}
