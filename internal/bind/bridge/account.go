package bridge

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/secret"
	"github.com/tickhall/tickhall/internal/base/wait"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// tokenReread is how soon the SDK picks up a new token, when the engine has not said how long the old one lasts.
const tokenReread = time.Second

// TokenKind is what an engine can be asked for.
type TokenKind string

const (
	askForID     TokenKind = "idToken"
	askForAccess TokenKind = "accessToken"
)

// ConfigureOptions is clientsdk.LobbyConfig. With no token, the player is a guest.
type ConfigureOptions struct {
	Addresses   []string  `json:"addresses" doc:"The lobby's replicas. A host:port uses TLS unless the host is loopback."`
	DisplayName string    `json:"displayName" doc:"What other players see."`
	GuestSecret string    `json:"guestSecret" doc:"16 to 256 random characters. Save them to be the same guest next time. The default is a new guest."`
	IDToken     string    `json:"idToken" doc:"From the lobby's OIDC provider."`
	AccessToken string    `json:"accessToken" doc:"Minted by the studio's backend."`
	AskFor      TokenKind `json:"askFor" doc:"Sends the notice tokenNeeded for each refresh of this kind of token."`
	PatienceMs  float64   `json:"patienceMs" doc:"How long a call goes on trying while no replica can serve it. The default is a minute."`
	CA          string    `json:"ca" doc:"Certificates in PEM, to trust in place of the system's."`
}

// SetTokenOptions is a new proof of who the player is.
type SetTokenOptions struct {
	Token      string  `json:"token" doc:"Of the kind that configure was given or told to ask for."`
	Account    string  `json:"account" doc:"Whom an access token identifies, for signIn to return."`
	LifetimeMs float64 `json:"lifetimeMs" doc:"How long an access token lasts, if it was asked for. The default is an hour."`
	Error      string  `json:"error" doc:"In place of a token that was asked for: why there is none."`
}

// account is a player's client of the lobby.
type account struct {
	options ConfigureOptions
	lobby   *clientsdk.Lobby
	token   atomic.Pointer[SetTokenOptions] // nil for a guest
	renewed chan struct{}
}

func (c *Client) configure(options ConfigureOptions) (None, error) {
	if c.account != nil {
		return None{}, Fail(WrongState, "the client is configured already; make a new one for another lobby or player")
	}
	if err := options.check(); err != nil {
		return None{}, err
	}
	a := &account{renewed: make(chan struct{}, 1)}
	config := clientsdk.LobbyConfig{
		Addresses: options.Addresses, Game: c.game.Name(), Version: c.game.Version(), DisplayName: options.DisplayName,
		Patience: milliseconds(options.PatienceMs),
	}
	if options.CA != "" {
		config.CA = []byte(options.CA)
	}
	switch {
	case options.IDToken != "" || options.AskFor == askForID:
		a.token.Store(&SetTokenOptions{Token: options.IDToken})
		config.IDToken = func(ctx context.Context) (string, error) {
			token, err := a.currentToken(ctx, c)
			return token.GetToken(), err
		}
	case options.AccessToken != "" || options.AskFor == askForAccess:
		a.token.Store(&SetTokenOptions{Token: options.AccessToken})
		config.AccessToken = func(ctx context.Context) (*tickhallv1.AccessToken, error) { return a.currentToken(ctx, c) }
	default:
		// The SDK would make one up too, but a helper that is started again must be the same guest.
		options.GuestSecret = cmp.Or(options.GuestSecret, secret.Text())
		config.GuestSecret = options.GuestSecret
	}
	lobby, err := clientsdk.NewLobby(config)
	if err != nil {
		return None{}, Fail(Invalid, "%v", err)
	}
	a.options, a.lobby = options, lobby
	c.account = a
	return None{}, nil
}

func (o ConfigureOptions) check() error {
	given := 0
	for _, proof := range []string{o.GuestSecret, o.IDToken, o.AccessToken, string(o.AskFor)} {
		if proof != "" {
			given++
		}
	}
	if given > 1 {
		return Fail(Invalid, "there is more than one of a guest secret, an ID token, an access token and askFor; give one")
	}
	if o.AskFor != "" && o.AskFor != askForID && o.AskFor != askForAccess {
		return Fail(Invalid, "askFor is %.40q; give %s or %s", o.AskFor, askForID, askForAccess)
	}
	return nil
}

// currentToken is called by the SDK for one refresh at a time.
func (a *account) currentToken(ctx context.Context, c *Client) (*tickhallv1.AccessToken, error) {
	if a.options.AskFor == "" {
		token := a.token.Load()
		return &tickhallv1.AccessToken{Token: token.Token, Account: token.Account, Lifetime: durationpb.New(tokenReread)}, nil
	}
	select {
	case <-a.renewed: // the late answer to an earlier notice
	default:
	}
	c.notify(0, tokenNotice, None{})
	select {
	case <-a.renewed:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	token := a.token.Load()
	if token.Error != "" {
		return nil, errors.New(token.Error)
	}
	return &tickhallv1.AccessToken{Token: token.Token, Account: token.Account, Lifetime: durationpb.New(milliseconds(token.LifetimeMs))}, nil
}

func (c *Client) setToken(token SetTokenOptions) (None, error) {
	a := c.account
	if a == nil || a.token.Load() == nil || token.Token == "" && token.Error == "" {
		return None{}, Fail(Invalid, "setting a token needs a token, and a client that began with a lobby and an ID token or access token")
	}
	a.token.Store(&token)
	wait.Signal(a.renewed)
	return None{}, nil
}

func (c *Client) lobby() (*clientsdk.Lobby, error) {
	if c.account == nil {
		return nil, Fail(Invalid, "the client has no lobby; configure it with the lobby's address first")
	}
	return c.account.lobby, nil
}

// SignedIn is who the player is.
type SignedIn struct {
	Account string `json:"account" doc:"The player's account."`
}

func signIn(ctx context.Context, _ *task, lobby *clientsdk.Lobby, _ None) (SignedIn, error) {
	account, err := lobby.SignIn(ctx)
	return SignedIn{account}, err
}

// Pings is how far away each region is.
type Pings struct {
	ByRegion map[string]uint32 `json:"byRegion" doc:"In milliseconds. A browser measures none."`
}

func pings(ctx context.Context, _ *task, lobby *clientsdk.Lobby, _ None) (Pings, error) {
	byRegion, err := lobby.Pings(ctx)
	return Pings{byRegion}, err
}

// milliseconds keeps any number within what a duration holds.
func milliseconds(ms float64) time.Duration {
	const century = 100 * 365 * 24 * 3600e3
	return time.Duration(min(max(ms, 0), century) * float64(time.Millisecond))
}

func inMilliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
