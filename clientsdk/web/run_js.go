package web

import (
	"cmp"
	"encoding/json"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/browser"
	"github.com/tickhall/tickhall/sessioncore"
)

// Run serves the page that loaded this program, and never returns.
func Run(game *sessioncore.Game, queries Queries) {
	p := &page{game: game, queries: queries, clients: map[int]*client{}}
	js.Global().Call("tickhallStarted", map[string]any{
		"name": game.Name(), "version": game.Version(),
		"open": export(p.open), "drop": export(p.drop), "call": export(p.call),
		"update": export(p.update), "query": export(p.query), "impair": export(impair),
		"feed": export(p.feed), "replayed": export(p.replayed), "aboutReplay": export(p.aboutReplay),
	})
	select {}
}

// export makes a function for tickhall.js, which returns JSON: a failure or null, and then a value. None may wait
// for the network, as a browser does no I/O until a call has returned.
func export(function func(args []js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		value, err := function(args)
		encoded, unfit := encode(value)
		failure, _ := encode(bridge.FailureOf(cmp.Or(err, unfit))) // JSON holds any text
		return "[" + string(failure) + "," + string(encoded) + "]"
	})
}

// encode gives null for a value that JSON cannot hold.
func encode(value any) (json.RawMessage, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null"), bridge.Fail(bridge.Internal, "a state, an event or a query has a value that a page cannot be given (%v); keep floats finite", err)
	}
	return encoded, nil
}

// page has a client for each Lobby and each Match of tickhall.js, which names it by a number.
type page struct {
	game    *sessioncore.Game
	queries Queries
	clients map[int]*client
	last    int
	replay  replay
}

type client struct {
	*bridge.Client
	frame frame
}

// open takes a function for messages, and the number of a client whose player the new one shares, or 0.
func (p *page) open(args []js.Value) (any, error) {
	c, deliver := new(client), args[0]
	hooks := bridge.Hooks{Prepare: c.frame.listen, Deliver: func(m bridge.Message) {
		encoded, _ := encode(m) // its parts are JSON already
		deliver.Invoke(string(encoded))
	}}
	if signedIn := p.clients[args[1].Int()]; signedIn != nil {
		c.Client = signedIn.Sibling(hooks)
	} else {
		c.Client = bridge.New(p.game, hooks)
	}
	p.last++
	p.clients[p.last] = c
	return p.last, nil
}

// drop forgets a client that is in no match.
func (p *page) drop(args []js.Value) (any, error) {
	delete(p.clients, args[0].Int())
	return nil, nil
}

// call takes a client, and the id, the name and the arguments of one of the bridge's calls.
func (p *page) call(args []js.Value) (any, error) {
	c := p.clients[args[0].Int()]
	if c == nil { // a player has answered a proposal after its ticket has ended
		return bridge.Message{}, nil
	}
	return c.Call(uint64(args[1].Int()), args[2].String(), []byte(args[3].String())), nil
}

// update takes a client, the milliseconds since its last frame, and the function that returns a tick's input.
func (p *page) update(args []js.Value) (any, error) {
	c := p.clients[args[0].Int()]
	c.frame.begin(args[2])
	head, err := c.Update(args[1].Float() / 1000)
	c.frame.finish(head, c.Client)
	err = cmp.Or(err, c.frame.mistake)
	if err != nil { // the page does not get this frame
		c.frame.sent.forget()
	}
	return &c.frame, err
}

func (p *page) query(args []js.Value) (any, error) {
	query := p.queries[args[1].String()]
	if query == nil {
		return nil, bridge.Fail(bridge.Invalid, "the game has no query %q; add it to the Queries that web.Run is given", args[1].String())
	}
	return query(cmp.Or(p.replay.stage, p.clients[args[0].Int()].Stage())), nil
}

// impair takes a client and a link as JSON, and worsens all the page's connections.
// Unlike the SDK's option, it can change during a match.
func impair(args []js.Value) (any, error) {
	var link struct{ RTT, Jitter, Loss float64 }
	if err := json.Unmarshal([]byte(args[1].String()), &link); err != nil {
		return nil, bridge.Fail(bridge.Invalid, "rtt, jitter and loss must be numbers: %v", err)
	}
	if min(link.RTT, link.Jitter, link.Loss) < 0 || max(link.RTT, link.Jitter) > 10_000 || link.Loss > 1 {
		return nil, bridge.Fail(bridge.Invalid, "rtt and jitter must be from 0 to 10,000 ms, and loss from 0 to 1")
	}
	const ms = float64(time.Millisecond)
	browser.Network = transport.Impairment{RTT: time.Duration(link.RTT * ms), Jitter: time.Duration(link.Jitter * ms), Loss: link.Loss}
	return nil, nil
}
