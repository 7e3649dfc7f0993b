package lobby_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

// provider is an OIDC provider with a lobby that trusts it. It is down until it publishes a key.
type provider struct {
	*replica
	url     string
	mock    atomic.Pointer[oidctest.Server]
	fetches atomic.Int32
}

func (f *fleet) provider() *provider {
	p := &provider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.fetches.Add(1)
		if mock := p.mock.Load(); mock != nil {
			mock.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	f.Cleanup(server.Close)
	p.url = server.URL
	p.replica = f.lobby(func(c *lobby.Config) {
		c.OIDC, c.SignInRate = lobby.OIDCConfig{Issuer: p.url, Audiences: []string{"pc", "console"}, SkillClaim: "mmr"}, 1000
	})
	return p
}

func newKey() *ecdsa.PrivateKey { return must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)) }

// publish replaces the provider's key.
func (p *provider) publish() *ecdsa.PrivateKey {
	key := newKey()
	mock := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.ES256}}, Algorithms: []string{oidc.ES256, "HS256"}}
	mock.SetIssuer(p.url)
	p.mock.Store(mock)
	return key
}

func (p *provider) issue(method jwt.SigningMethod, key any, changes jwt.MapClaims) string {
	claims := jwt.MapClaims{"iss": p.url, "aud": "console", "sub": "42", "exp": time.Now().Add(time.Hour).Unix(), "name": "Ann\nLee"}
	maps.Copy(claims, changes)
	return must(jwt.NewWithClaims(method, claims).SignedString(key))
}

func (p *provider) present(idToken string) error {
	_, err := p.SignIn(p.f.ctx, &pb.SignInRequest{Proof: &pb.SignInRequest_IdToken{IdToken: idToken}})
	return err
}

func (p *provider) signIn(key *ecdsa.PrivateKey, changes jwt.MapClaims) error {
	return p.present(p.issue(jwt.SigningMethodES256, key, changes))
}

func TestAnIDTokenSignsInAndItsClaimSetsSkill(t *testing.T) {
	f := newFleet(t)
	p, host := f.provider(), f.host(process("s1", 8), 0)
	key := p.publish()
	for subject, skill := range map[string]any{"42": 1750, "43": map[string]int{"solo": 1750, "ranked": 3}} {
		player := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{p.Addr()}, IDToken: func(context.Context) (string, error) {
			return p.issue(jwt.SigningMethodES256, key, jwt.MapClaims{"sub": subject, "mmr": skill}), nil
		}})
		seat := host.Match(must(player.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"})).MatchId).Seats[0]
		if seat.Account != "oidc:"+subject || seat.Skill != 1750 {
			t.Errorf("the seat is %v", seat)
		}
	}
	f.ok(p.signIn(key, jwt.MapClaims{"azp": "android"}))
	f.ok(p.signIn(key, jwt.MapClaims{"aud": []string{"pc", "shop"}, "azp": "pc"}))
	f.ok(p.signIn(key, jwt.MapClaims{"exp": time.Now().Unix()})) // as a provider whose clock is behind issues it

	f.refused(p.signIn(newKey(), nil), codes.Unauthenticated, "signature")
	f.refused(p.present(p.issue(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil)), codes.Unauthenticated, "algorithm")
	f.refused(p.present(p.issue(jwt.SigningMethodHS256, []byte("console"), nil)), codes.Unauthenticated, "algorithm")
	f.refused(p.signIn(key, jwt.MapClaims{"exp": time.Now().Add(-time.Minute).Unix()}), codes.Unauthenticated, "expired")
	f.refused(p.signIn(key, jwt.MapClaims{"iss": "another"}), codes.Unauthenticated, "different provider")
	f.refused(p.signIn(key, jwt.MapClaims{"aud": "shop"}), codes.Unauthenticated, "another application")
	f.refused(p.signIn(key, jwt.MapClaims{"aud": []string{"pc", "shop"}, "azp": "shop"}), codes.Unauthenticated, "another application")
	f.refused(p.signIn(key, jwt.MapClaims{"mmr": "high"}), codes.InvalidArgument, "no skill")
}

func TestSignInsFollowAProviderThatIsDownAtFirstAndThenChangesItsKey(t *testing.T) {
	f := newFleet(t)
	p := f.provider()
	f.refused(p.signIn(newKey(), nil), codes.Unavailable, "OIDC provider")
	first := p.publish()
	f.until("the provider is found", func() bool { return p.signIn(first, nil) == nil })
	second := p.publish()
	f.until("the new key is taken", func() bool { return p.signIn(second, nil) == nil })
	p.mock.Store(nil)
	f.ok(p.signIn(second, nil))
}

func TestLimitsOnAnIDTokenAndOnFetchingItsKeys(t *testing.T) {
	f := newFleet(t)
	p := f.provider()
	p.publish()
	began, forged := time.Now(), p.issue(jwt.SigningMethodES256, newKey(), nil)
	for range 30 {
		f.refused(p.present(forged), codes.Unauthenticated, "signature")
	}
	if fetches, most := p.fetches.Load(), 2+int32(time.Since(began)/(2*time.Second)); fetches > most {
		t.Errorf("forged tokens caused %d fetches, and %d were due", fetches, most)
	}
	f.refused(p.present(text(16<<10)), codes.Unauthenticated, "malformed")
	f.refused(p.present(text(16<<10+1)), codes.InvalidArgument, "keep it to 16384")
}
