package token

import (
	"context"
	"crypto/ed25519"
	"errors"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

type unreachable struct{}

func (unreachable) PublicKey(context.Context, string) (ed25519.PublicKey, error) {
	return nil, context.DeadlineExceeded
}

func TestAJoinTokenOpensItsSeatAndNothingElse(t *testing.T) {
	signer, now := NewSigner(), time.Now()
	signed := func(raw string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return raw
	}
	seat := Join{Match: "m", Player: 3, Account: "ann"}
	join := signed(signer.SignJoin(seat, now))
	got, err := VerifyJoin(t.Context(), signer, join, now)
	seat.ID, seat.Expires = got.ID, got.Expires
	if err != nil || got != seat || got.ID == "" {
		t.Fatalf("got %+v, %v", got, err)
	}
	if _, err := VerifyAccess(t.Context(), signer, join, now); !errors.Is(err, ErrForged) {
		t.Errorf("as an access token it gave %v", err)
	}

	impostor := NewSigner()
	impostor.ID = signer.ID
	for name, c := range map[string]struct {
		keys Keys
		raw  string
		at   time.Time
		want error
	}{
		"in its last moment":  {signer, join, got.Expires.Add(-time.Millisecond), nil},
		"expired":             {signer, join, got.Expires, ErrExpired},
		"of another fleet":    {NewSigner(), join, now, ErrForged},
		"under a false id":    {signer, signed(impostor.SignJoin(seat, now)), now, ErrForged},
		"cut short":           {signer, join[:len(join)-4], now, ErrForged},
		"spelt another way":   {signer, join[:len(join)-1] + string(join[len(join)-1]+1), now, ErrForged},
		"unsigned":            {signer, signed(jwt.New(jwt.SigningMethodNone).SignedString(jwt.UnsafeAllowNoneSignatureType)), now, ErrForged},
		"an access token":     {signer, signed(signer.SignAccess(Access{Account: "ann"}, now.Add(time.Hour))), now, ErrForged},
		"while etcd is quiet": {unreachable{}, join, now, context.DeadlineExceeded},
	} {
		if _, err := VerifyJoin(t.Context(), c.keys, c.raw, c.at); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
