// Package token signs and checks the Ed25519 JWTs that lobbies issue: join tokens, which open one seat of one
// match, and access tokens, which identify a player. Neither passes for the other.
package token

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const (
	// JoinLifetime is how long a join token is issued for.
	JoinLifetime = time.Minute
	// Leeway is how far the clocks of a lobby and a verifier may differ.
	Leeway = 10 * time.Second
	// MaxBytes is the size of the longest token.
	MaxBytes = 4096

	joinAudience   = "tickhall/v1/join"
	accessAudience = "tickhall/v1/access"
	callAudience   = "tickhall/v1/call"
	attachAudience = "tickhall/v1/attach"
)

var (
	// ErrForged means that no lobby of this fleet issued the token for this purpose.
	ErrForged = errors.New("token is forged or damaged")
	// ErrExpired means that the token is genuine but too old.
	ErrExpired = errors.New("token has expired")
	// ErrUnknownKey is what [Keys] returns for an id that no lobby has published.
	ErrUnknownKey = errors.New("unknown signing key")
)

// Keys finds the public keys that lobbies have published.
type Keys interface {
	// PublicKey returns the key with the given id, or [ErrUnknownKey]. Any other error means that it cannot tell.
	PublicKey(ctx context.Context, id string) (ed25519.PublicKey, error)
}

// Join is what a join token says. It names no process, so it stays good when the match moves.
type Join struct {
	Match string
	// Player is 0 for a spectator.
	Player  uint32
	Account string
	// ID is unique to the token. To make a token work once, refuse an ID that was seen before Expires.
	// [Signer.SignJoin] ignores both fields.
	ID string
	// Expires is when [VerifyJoin] starts to refuse the token, leeway included.
	Expires time.Time
}

// Access is what an access token says.
type Access struct {
	Account     string             `json:"-"`
	DisplayName string             `json:"name,omitempty"`
	Skill       *float64           `json:"skill,omitempty"`
	QueueSkills map[string]float64 `json:"queue_skills,omitempty"`
	// Expires is when [VerifyAccess] starts to refuse the token, leeway included. [Signer.SignAccess] ignores it.
	Expires time.Time `json:"-"`
}

type claims struct {
	jwt.RegisteredClaims
	Access
	Match  string `json:"match,omitempty"`
	Player uint32 `json:"player,omitempty"`
}

// Signer holds one private key, which never leaves its process. It is also the [Keys] of that one key.
type Signer struct {
	// ID names the key in tokens and in etcd.
	ID      string
	Public  ed25519.PublicKey
	private ed25519.PrivateKey
}

// NewSigner makes a new key.
func NewSigner() *Signer {
	public, private, _ := ed25519.GenerateKey(nil) // the system's generator does not fail
	sum := sha256.Sum256(public)
	return &Signer{ID: hex.EncodeToString(sum[:8]), Public: public, private: private}
}

// PublicKey implements [Keys].
func (s *Signer) PublicKey(_ context.Context, id string) (ed25519.PublicKey, error) {
	if id != s.ID {
		return nil, ErrUnknownKey
	}
	return s.Public, nil
}

// SignJoin issues a join token that lasts [JoinLifetime] from now.
func (s *Signer) SignJoin(j Join, now time.Time) (string, error) {
	c := claims{Match: j.Match, Player: j.Player}
	c.ID = rand.Text()
	return s.sign(c, joinAudience, j.Account, now.Add(JoinLifetime))
}

// SignAccess issues an access token.
func (s *Signer) SignAccess(a Access, expires time.Time) (string, error) {
	return s.sign(claims{Access: a}, accessAudience, a.Account, expires)
}

// SignCall issues the token with which a lobby passes the backend's requests into one match, for [JoinLifetime].
func (s *Signer) SignCall(match string, now time.Time) (string, error) {
	return s.sign(claims{Match: match}, callAudience, "", now.Add(JoinLifetime))
}

// SignAttach issues the token with which a lobby offers its store to one session process, for [JoinLifetime].
func (s *Signer) SignAttach(process string, now time.Time) (string, error) {
	return s.sign(claims{}, attachAudience, process, now.Add(JoinLifetime))
}

func (s *Signer) sign(c claims, audience, account string, expires time.Time) (string, error) {
	c.Audience, c.Subject, c.ExpiresAt = jwt.ClaimStrings{audience}, account, jwt.NewNumericDate(expires)
	t := jwt.NewWithClaims(jwt.SigningMethodEdDSA, c)
	t.Header["kid"] = s.ID
	return t.SignedString(s.private)
}

// VerifyJoin checks a join token. Its error is fit to show to the player, and wraps [ErrForged], [ErrExpired]
// or the error with which keys failed.
func VerifyJoin(ctx context.Context, keys Keys, raw string, now time.Time) (Join, error) {
	c, err := verify(ctx, keys, raw, joinAudience, now)
	if err != nil {
		return Join{}, fmt.Errorf("join %w; ask the lobby for a new one with FindMatch", err)
	}
	return Join{Match: c.Match, Player: c.Player, Account: c.Subject, ID: c.ID, Expires: c.ExpiresAt.Add(Leeway)}, nil
}

// VerifyAccess checks an access token. Its errors are like those of [VerifyJoin].
func VerifyAccess(ctx context.Context, keys Keys, raw string, now time.Time) (Access, error) {
	c, err := verify(ctx, keys, raw, accessAudience, now)
	if err != nil {
		return Access{}, fmt.Errorf("access %w; sign in again", err)
	}
	c.Account, c.Expires = c.Subject, c.ExpiresAt.Add(Leeway)
	return c.Access, nil
}

// VerifyCall checks a token from [Signer.SignCall], and returns its match.
func VerifyCall(ctx context.Context, keys Keys, raw string, now time.Time) (match string, err error) {
	c, err := verify(ctx, keys, raw, callAudience, now)
	if err != nil {
		return "", fmt.Errorf("the backend's %w; call the lobby's CallMatch, and check the machines' clocks", err)
	}
	return c.Match, nil
}

// VerifyAttach checks a token from [Signer.SignAttach], and returns its process's id.
func VerifyAttach(ctx context.Context, keys Keys, raw string, now time.Time) (process string, err error) {
	c, err := verify(ctx, keys, raw, attachAudience, now)
	if err != nil {
		return "", fmt.Errorf("the lobby's %w; check the machines' clocks", err)
	}
	return c.Subject, nil
}

func verify(ctx context.Context, keys Keys, raw, audience string, now time.Time) (*claims, error) {
	if len(raw) > MaxBytes {
		return nil, ErrForged
	}
	var c claims
	var lookup error
	_, err := jwt.ParseWithClaims(raw, &c, func(t *jwt.Token) (any, error) {
		id, _ := t.Header["kid"].(string)
		var key ed25519.PublicKey
		key, lookup = keys.PublicKey(ctx, id)
		return key, lookup
	}, jwt.WithValidMethods([]string{jwt.SigningMethodEdDSA.Alg()}), jwt.WithAudience(audience),
		jwt.WithStrictDecoding(), // or the spare bits of base64 would give a token sixteen spellings
		jwt.WithExpirationRequired(), jwt.WithLeeway(Leeway), jwt.WithTimeFunc(func() time.Time { return now }))
	switch {
	case err == nil:
		return &c, nil
	case lookup != nil && !errors.Is(lookup, ErrUnknownKey):
		return nil, fmt.Errorf("token cannot be checked now: %w", lookup)
	case errors.Is(err, jwt.ErrTokenExpired) && !errors.Is(err, jwt.ErrTokenInvalidAudience):
		return nil, ErrExpired
	default:
		return nil, ErrForged
	}
}
