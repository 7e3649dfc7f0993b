// Package binding is the C library without the C: handles and statuses, around the bridge.
package binding

import (
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/cabi"
	"github.com/tickhall/tickhall/internal/bind/helper"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/sessioncore"
)

// Status is th_status.
type Status int32

// tickhall.h describes each.
const (
	OK Status = iota
	Invalid
	Stale
	WrongState
	WrongSchema
	Refused
	Unavailable
	Internal
	Canceled
)

// kinds has the bridge's name for each status.
var kinds = [...]bridge.FailureKind{
	Invalid: bridge.Invalid, Stale: "stale", WrongState: bridge.WrongState, WrongSchema: bridge.WrongSchema,
	Refused: bridge.Refused, Unavailable: bridge.Unavailable, Internal: bridge.Internal, Canceled: bridge.Canceled,
}

// Fail returns an error with a status.
func Fail(status Status, format string, args ...any) error {
	return bridge.Fail(kinds[status], format, args...)
}

// StatusOf classes an error.
func StatusOf(err error) Status {
	if err == nil {
		return OK
	}
	return Status(slices.Index(kinds[:], bridge.FailureOf(err).Kind))
}

// Handle is th_client.
type Handle uint64

// Library is a game and its open clients.
type Library struct {
	game    atomic.Pointer[game]
	last    atomic.Uint64
	clients sync.Map // of *Client, by Handle
}

type game struct {
	abi   *cabi.ABI
	model *model.Model
}

var errNoGame = Fail(Internal, "the library has no game; call capi.Export from an init function, not from main")

// SetGame sets the game of clients that connect from now on.
func (l *Library) SetGame(rules *sessioncore.Game) {
	l.game.Store(&game{cabi.New(rules), model.Of(rules)})
}

// Config is th_config.
type Config struct {
	Schema, Lobby, DisplayName        string
	GuestSecret, IDToken, AccessToken string
}

// Connect opens a client.
func (l *Library) Connect(config Config) (Handle, error) {
	g := l.game.Load()
	switch {
	case g == nil:
		return 0, errNoGame
	case config.Schema != g.abi.Schema:
		return 0, Fail(WrongSchema, "th_config.schema is %.80q and the library has %q; run the game's headers command and compile again", config.Schema, g.abi.Schema)
	case config.IDToken != "" && config.AccessToken != "" || config.GuestSecret != "" && config.IDToken+config.AccessToken != "":
		return 0, Fail(Invalid, "th_config has more than one of guest_secret, id_token and access_token; give one")
	}
	c := &Client{model: g.model, name: config.DisplayName, bridge: bridge.NewPacker(g.abi.Rules, g.abi.Game), requests: map[uint64]uint64{}}
	if config.Lobby != "" {
		_, err := c.call("configure", bridge.ConfigureOptions{
			Addresses: strings.Fields(strings.ReplaceAll(config.Lobby, ",", " ")), DisplayName: config.DisplayName,
			GuestSecret: config.GuestSecret, IDToken: config.IDToken, AccessToken: config.AccessToken,
		})
		if err != nil {
			return 0, err
		}
	}
	return l.add(c), nil
}

// Open opens a client that speaks the helper's protocol.
func (l *Library) Open() (Handle, error) {
	g := l.game.Load()
	if g == nil {
		return 0, errNoGame
	}
	return l.add(&Client{session: helper.NewSession(g.abi.Rules)}), nil
}

func (l *Library) add(c *Client) Handle {
	handle := Handle(l.last.Add(1))
	l.clients.Store(handle, c)
	return handle
}

// With lends a client from Connect to call, which has it alone.
func (l *Library) With(handle Handle, call func(*Client) error) error {
	return l.lend(handle, func(c *Client) error {
		if c.bridge == nil {
			return Fail(Invalid, "client %d is from th_open, and takes only th_exchange and th_close", handle)
		}
		return call(c)
	})
}

// WithSession is With for a client from Open.
func (l *Library) WithSession(handle Handle, call func(*Client) error) error {
	return l.lend(handle, func(c *Client) error {
		if c.session == nil {
			return Fail(Invalid, "client %d is from th_connect; make one with th_open", handle)
		}
		return call(c)
	})
}

// lend keeps any panic from the engine. The bridge has dealt with those of the game.
func (l *Library) lend(handle Handle, call func(*Client) error) (err error) {
	found, ok := l.clients.Load(handle)
	if !ok {
		return stale(handle)
	}
	c := found.(*Client)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return stale(handle)
	}
	defer func() {
		if value := recover(); value != nil {
			err = Fail(Internal, "the library panicked: %v\n%s", value, debug.Stack())
		}
	}()
	return call(c)
}

func stale(handle Handle) error {
	return Fail(Stale, "client %d is closed or never was open; make one with th_connect", handle)
}

// Close frees a client.
func (l *Library) Close(handle Handle) error {
	return l.lend(handle, func(c *Client) error {
		l.clients.Delete(handle)
		c.closed = true
		if c.session != nil {
			c.session.Close()
			return nil
		}
		defer c.bridge.Close()
		return c.Leave()
	})
}
