package lobby

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"google.golang.org/grpc/codes"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const maxIDTokenBytes = 16 << 10

// oidcProvider discovers its provider at the first sign-in, so that the lobby can start while that is down.
type oidcProvider struct {
	cfg OIDCConfig

	mu       sync.Mutex
	verifier *oidc.IDTokenVerifier
	failure  error
	retryAt  time.Time
}

func (o *oidcProvider) discover() (*oidc.IDTokenVerifier, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.verifier != nil || time.Now().Before(o.retryAt) {
		return o.verifier, o.failure
	}
	// The provider keeps this context for fetching keys, so it is no caller's.
	ctx := oidc.ClientContext(context.Background(), &http.Client{Timeout: 5 * time.Second})
	provider, err := oidc.NewProvider(ctx, o.cfg.Issuer)
	if err != nil {
		o.retryAt = time.Now().Add(time.Second)
		o.failure = refuse(codes.Unavailable, "the lobby cannot use its OIDC provider (%.200v); try again, or check --oidc-issuer", err)
		return nil, o.failure
	}
	o.verifier, o.failure = provider.Verifier(&oidc.Config{SkipClientIDCheck: true}), nil // identify allows several
	return o.verifier, nil
}

func (o *oidcProvider) identify(ctx context.Context, raw string) (*tickhallv1.Player, error) {
	if o.cfg.Issuer == "" {
		return nil, refuse(codes.FailedPrecondition, "this lobby has no OIDC provider; start it with --oidc-issuer")
	}
	if len(raw) > maxIDTokenBytes {
		return nil, invalid("id_token has %d bytes; keep it to %d", len(raw), maxIDTokenBytes)
	}
	verifier, err := o.discover()
	if err != nil {
		return nil, err
	}
	id, err := verifier.Verify(ctx, raw)
	switch {
	case err != nil && strings.Contains(err.Error(), "fetching keys"): // go-oidc has no type for it
		return nil, refuse(codes.Unavailable, "the lobby cannot fetch its OIDC provider's keys; try again")
	case err != nil:
		return nil, refuse(codes.Unauthenticated, "the ID token is refused (%.200v); get a new one from the provider", err)
	case id.Subject == "":
		return nil, refuse(codes.Unauthenticated, "the ID token has no subject; have the provider set its sub claim")
	case !slices.ContainsFunc(id.Audience, func(audience string) bool { return slices.Contains(o.cfg.Audiences, audience) }):
		return nil, refuse(codes.Unauthenticated, "the ID token is for another application; ask for one with a client id in --oidc-audience")
	}

	var claims map[string]json.RawMessage
	_ = id.Claims(&claims) // Verify has parsed them
	var name string
	_ = json.Unmarshal(claims["name"], &name) // it is optional
	// A player cannot mend the name that their provider gives, so it is cut to fit rather than refused.
	name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
	player := &tickhallv1.Player{Account: "oidc:" + id.Subject, DisplayName: strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")}
	if skill := claims[o.cfg.SkillClaim]; skill != nil && json.Unmarshal(skill, &player.Skill) != nil {
		if player.Skill = nil; json.Unmarshal(skill, &player.QueueSkills) != nil {
			return nil, invalid("the ID token's %s claim is no skill; make it a number, or an object with a number for each queue", o.cfg.SkillClaim)
		}
	}
	return player, nil
}
