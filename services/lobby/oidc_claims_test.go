package lobby_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/services/lobby"
)

// seatOf plays alone under the chosen name Nova.
func (r *replica) seatOf(host *standin.Process, idToken string) (*record.Seat, error) {
	player := r.f.clientWith(clientsdk.LobbyConfig{
		Addresses: []string{r.Addr()}, DisplayName: "Nova", IDToken: func(context.Context) (string, error) { return idToken, nil },
	})
	assignment, err := player.Queue(r.f.ctx, clientsdk.QueueOptions{Queue: "solo"})
	if err != nil {
		return nil, err
	}
	return host.Match(assignment.MatchId).Seats[0], nil
}

func TestAClaimNamesThePlayerOnlyIfTheOperatorAsks(t *testing.T) {
	f := newFleet(t)
	p, host := f.provider(), f.host(process("s1", 8), 0)
	key := p.publish()
	asking := f.lobby(func(c *lobby.Config) {
		c.OIDC = lobby.OIDCConfig{Issuer: p.url, Audiences: []string{"console"}, NameClaim: "nickname"}
	})
	for _, c := range []struct {
		at     *replica
		claims jwt.MapClaims
		want   string
	}{
		{p.replica, jwt.MapClaims{"sub": "1", "name": "ann@example.com", "": "Odd"}, "Nova"},
		{asking, jwt.MapClaims{"sub": "2", "nickname": "Ann\nLee"}, "Ann Lee"},
		{asking, jwt.MapClaims{"sub": "3", "name": "ann@example.com"}, "Nova"},
	} {
		seat, err := c.at.seatOf(host, p.issue(jwt.SigningMethodES256, key, c.claims))
		if seat.GetDisplayName() != c.want {
			t.Errorf("%v: got %v, %v; want the name %s", c.claims, seat, err, c.want)
		}
	}
}

func TestASkillClaimIsReadFromAString(t *testing.T) {
	f := newFleet(t)
	p, host := f.provider(), f.host(process("s1", 8), 0)
	key := p.publish()
	for subject, c := range map[string]struct {
		claim any
		want  float64
	}{
		"number":           {"1750", 1750},
		"with spaces":      {" 1750.5 ", 1750.5},
		"by queue":         {map[string]any{"solo": "1750", "ranked": 3}, 1750},
		"object in string": {`{"solo": 1750}`, 1750},
		"empty":            {"", 1500},
		"null":             {nil, 1500},
	} {
		seat, err := p.seatOf(host, p.issue(jwt.SigningMethodES256, key, jwt.MapClaims{"sub": subject, "mmr": c.claim}))
		if seat.GetSkill() != c.want {
			t.Errorf("%s: got %v, %v; want the skill %g", subject, seat, err, c.want)
		}
	}
	for _, claim := range []any{"NaN", "1,500", true, []int{1}, map[string]string{"solo": "high"}} {
		f.refused(p.signIn(key, jwt.MapClaims{"mmr": claim}), codes.InvalidArgument, "no skill")
	}
}

func TestTheLongestSubjectThatOIDCAllowsGetsASeat(t *testing.T) {
	f := newFleet(t)
	p, host := f.provider(), f.host(process("s1", 8), 0)
	seat, err := p.seatOf(host, p.issue(jwt.SigningMethodES256, p.publish(), jwt.MapClaims{"sub": text(255)}))
	if seat.GetAccount() != "oidc:"+text(255) {
		t.Errorf("got %v, %v", seat, err)
	}
}

func TestAProviderWithKeysAndNoDiscoveryDocumentSignsPlayersIn(t *testing.T) {
	f := newFleet(t)
	p := &provider{url: "a-game-platform"}
	key := p.publish()
	keys := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/keys" {
			http.NotFound(w, r)
			return
		}
		p.mock.Load().ServeHTTP(w, r)
	}))
	t.Cleanup(keys.Close)
	p.replica = f.lobby(func(c *lobby.Config) {
		c.OIDC = lobby.OIDCConfig{Issuer: p.url, Audiences: []string{"console"}, JWKSURL: keys.URL + "/keys"}
	})
	f.ok(p.signIn(key, nil))
	f.refused(p.signIn(newKey(), nil), codes.Unauthenticated, "signature")
	f.refused(p.signIn(key, jwt.MapClaims{"iss": "another"}), codes.Unauthenticated, "different provider")
	f.refused(p.present(p.issue(jwt.SigningMethodHS256, []byte("console"), nil)), codes.Unauthenticated, "algorithm")

	cfg := f.config()
	cfg.OIDC = lobby.OIDCConfig{Issuer: p.url, Audiences: []string{"console"}, JWKSURL: "keys.json"}
	_, err := lobby.Start(f.ctx, cfg)
	f.refused(err, codes.Unknown, "--oidc-jwks-url")
}
