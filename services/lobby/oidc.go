package lobby

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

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
	provider, err := o.provider()
	if err != nil {
		return nil, refuse(codes.Unavailable, "the lobby cannot use its OIDC provider (%.200v); "+
			"try again, check --oidc-issuer, or give --oidc-jwks-url if it has no discovery document", err)
	}
	// It takes the asymmetric algorithms that the provider lists, and so never "none" or an HMAC.
	o.renewAt, o.verifier = time.Now().Add(verifierLifetime), provider.Verifier(&oidc.Config{
		SkipClientIDCheck: true,                                                      // identify allows several
		Now:               func() time.Time { return time.Now().Add(-token.Leeway) }, // it allows for no skew at expiry
	})
	return o.verifier, nil
}

func (o *oidcProvider) provider() (*oidc.Provider, error) {
	// The provider keeps this context for fetching keys, so it is no caller's.
	ctx := oidc.ClientContext(context.Background(), o.client)
	if o.cfg.JWKSURL == "" {
		return oidc.NewProvider(ctx, o.cfg.Issuer)
	}
	asymmetric := []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA}
	given := oidc.ProviderConfig{IssuerURL: o.cfg.Issuer, JWKSURL: o.cfg.JWKSURL, Algorithms: asymmetric}
	return given.NewProvider(ctx), nil
}

// checkJWKSURL refuses an address from which no key could be fetched.
func (c OIDCConfig) checkJWKSURL() error {
	address, err := url.Parse(c.JWKSURL)
	switch {
	case c.JWKSURL == "":
		return nil
	case c.Issuer == "":
		return errors.New("--oidc-jwks-url needs the issuer that the tokens name; give --oidc-issuer and --oidc-audience too")
	case err != nil || address.Host == "" || address.Scheme != "https" && address.Scheme != "http":
		return fmt.Errorf("--oidc-jwks-url %.200q is no web address; give one that starts with https://", c.JWKSURL)
	}
	return nil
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
		return nil, refuse(codes.Unavailable, "the lobby cannot fetch its OIDC provider's keys; try again, and if it lasts check any --oidc-jwks-url")
	case err != nil:
		return nil, refuse(codes.Unauthenticated, "the ID token is refused (%.200v); get a new one from the provider", err)
	case id.Subject == "":
		return nil, refuse(codes.Unauthenticated, "the ID token has no subject; have the provider set its sub claim")
	}

	var claims map[string]json.RawMessage
	_ = id.Claims(&claims) // Verify has parsed them
	var party string
	_ = json.Unmarshal(claims["azp"], &party) // optional
	// Among several audiences, azp names the one that asked for the token, which go-oidc does not check. Beside
	// a lone audience it may be the same studio's app for another platform.
	ours := func(client string) bool { return slices.Contains(o.cfg.Audiences, client) }
	if !slices.ContainsFunc(id.Audience, ours) || len(id.Audience) > 1 && party != "" && !ours(party) {
		return nil, refuse(codes.Unauthenticated, "the ID token is for another application; ask for one with a client id in --oidc-audience")
	}
	return o.cfg.player(id.Subject, claims)
}
