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

	"github.com/tickhall/tickhall/internal/net/token"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	maxIDTokenBytes = 16 << 10
	// verifierLifetime is how long a key that the provider has withdrawn can still sign players in. go-oidc keeps
	// its keys until a token fails under them, however long that takes.
	verifierLifetime = 10 * time.Minute
)

// oidcProvider discovers its provider at the first sign-in, so that the lobby can start while that is down.
type oidcProvider struct {
	cfg    OIDCConfig
	client *http.Client

	mu       sync.Mutex
	verifier *oidc.IDTokenVerifier
	renewAt  time.Time
}

func newOIDCProvider(cfg OIDCConfig) *oidcProvider {
	return &oidcProvider{cfg: cfg, client: &http.Client{Transport: &cachingTransport{byURL: map[string]*document{}}}}
}

func (o *oidcProvider) discover() (*oidc.IDTokenVerifier, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if time.Now().Before(o.renewAt) {
		return o.verifier, nil
	}
	// The provider keeps this context for fetching keys, so it is no caller's.
	provider, err := oidc.NewProvider(oidc.ClientContext(context.Background(), o.client), o.cfg.Issuer)
	if err != nil {
		return nil, refuse(codes.Unavailable, "the lobby cannot use its OIDC provider (%.200v); try again, or check --oidc-issuer", err)
	}
	// It takes the asymmetric algorithms that the provider lists, and so never "none" or an HMAC.
	o.renewAt, o.verifier = time.Now().Add(verifierLifetime), provider.Verifier(&oidc.Config{
		SkipClientIDCheck: true,                                                      // identify allows several
		Now:               func() time.Time { return time.Now().Add(-token.Leeway) }, // it allows for no skew at expiry
	})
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
	}

	var claims map[string]json.RawMessage
	_ = id.Claims(&claims) // Verify has parsed them
	var name, party string
	_ = json.Unmarshal(claims["name"], &name) // optional
	_ = json.Unmarshal(claims["azp"], &party) // optional
	// Among several audiences, azp names the one that asked for the token, which go-oidc does not check. Beside
	// a lone audience it may be the same studio's app for another platform.
	ours := func(client string) bool { return slices.Contains(o.cfg.Audiences, client) }
	if !slices.ContainsFunc(id.Audience, ours) || len(id.Audience) > 1 && party != "" && !ours(party) {
		return nil, refuse(codes.Unauthenticated, "the ID token is for another application; ask for one with a client id in --oidc-audience")
	}
	// A player cannot mend the name that their provider gives, so it is cut to fit rather than refused.
	name = strings.Join(strings.FieldsFunc(name, unicode.IsControl), " ")
	player := &tickhallv1.Player{Account: "oidc:" + id.Subject, DisplayName: strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")}
	skill := claims[o.cfg.SkillClaim]
	if o.cfg.SkillClaim == "" || skill == nil {
		return player, nil
	}
	if err := json.Unmarshal(skill, &player.Skill); err != nil {
		player.Skill = nil
		if err := json.Unmarshal(skill, &player.QueueSkills); err != nil {
			return nil, invalid("the ID token's %s claim is no skill; make it a number, or an object with a number for each queue", o.cfg.SkillClaim)
		}
	}
	return player, nil
}
