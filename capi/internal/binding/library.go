// Package binding is the C library without the C: handles, and a client that is polled instead of calling back.
package binding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/bind/cabi"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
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
)

type failure struct {
	error
	status Status
}

// Fail returns an error with a status.
func Fail(status Status, format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), status}
}

// StatusOf classes an error of this package or of the SDK.
func StatusOf(err error) Status {
	if err == nil {
		return OK
	}
	if f, ok := errors.AsType[failure](err); ok {
		return f.status
	}
	if code := sessioncore.CodeOf(err); code == 0 || code == sessioncore.CodeUnavailable {
		return Unavailable
	}
	return Refused
}

// Handle is th_client.
type Handle uint64

// Library is a game and its open clients.
type Library struct {
	abi     atomic.Pointer[cabi.ABI]
	last    atomic.Uint64
	clients sync.Map // of *Client, by Handle
}

// SetGame sets the game of clients that connect from now on.
func (l *Library) SetGame(game *sessioncore.Game) { l.abi.Store(cabi.New(game)) }

// Config is th_config.
type Config struct {
	Schema, Lobby, DisplayName        string
	GuestSecret, IDToken, AccessToken string
}

// Connect opens a client.
func (l *Library) Connect(config Config) (Handle, error) {
	abi := l.abi.Load()
	switch {
	case abi == nil:
		return 0, Fail(Internal, "the library has no game; call capi.Export from an init function, not from main")
	case config.Schema != abi.Schema:
		return 0, Fail(WrongSchema, "th_config.schema is %.80q and the library has %q; run the game's headers command and compile again", config.Schema, abi.Schema)
	case config.IDToken != "" && config.AccessToken != "" || config.GuestSecret != "" && config.IDToken+config.AccessToken != "":
		return 0, Fail(Invalid, "th_config has more than one of guest_secret, id_token and access_token; give one")
	}
	c := &Client{abi: abi, name: config.DisplayName, input: make([]byte, abi.Input.Size)}
	if config.Lobby != "" {
		if err := c.openLobby(config); err != nil {
			return 0, failure{err, Invalid}
		}
	}
	handle := Handle(l.last.Add(1))
	l.clients.Store(handle, c)
	return handle, nil
}

// tokenReread is how soon the SDK picks up a token from SetToken. The engine knows its true lifetime, and we do not.
const tokenReread = time.Second

func (c *Client) openLobby(config Config) (err error) {
	lobby := clientsdk.LobbyConfig{
		Addresses: strings.Fields(strings.ReplaceAll(config.Lobby, ",", " ")), Game: c.abi.Game.Name(), Version: c.abi.Game.Version(),
		DisplayName: config.DisplayName, GuestSecret: config.GuestSecret,
	}
	if token := cmp.Or(config.IDToken, config.AccessToken); token != "" {
		c.token.Store(&token)
	}
	if config.IDToken != "" {
		lobby.IDToken = func(context.Context) (string, error) { return *c.token.Load(), nil }
	}
	if config.AccessToken != "" {
		lobby.AccessToken = func(context.Context) (*tickhallv1.AccessToken, error) {
			return &tickhallv1.AccessToken{Token: *c.token.Load(), Lifetime: durationpb.New(tokenReread)}, nil
		}
	}
	c.lobby, err = clientsdk.NewLobby(lobby)
	return err
}

// With lends a client to call, which has it alone. A panic must not reach the engine, and costs only the match.
func (l *Library) With(handle Handle, call func(*Client) error) (err error) {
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
			c.Leave()
			err = Fail(Internal, "the game panicked: %v\n%s", value, debug.Stack())
		}
	}()
	return call(c)
}

func stale(handle Handle) error {
	return Fail(Stale, "client %d is closed or never was open; make one with th_connect", handle)
}

// Close frees a client.
func (l *Library) Close(handle Handle) error {
	return l.With(handle, func(c *Client) error {
		l.clients.Delete(handle)
		c.closed = true
		c.Leave()
		if c.wound != nil {
			<-c.wound
		}
		if c.lobby != nil {
			c.lobby.Close()
		}
		return nil
	})
}
