package lobby_test

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/golang-jwt/jwt/v5"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/token"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/lobby"
)

func TestGuestsAreOffUnlessAllowedAndASecretKeepsItsAccount(t *testing.T) {
	f := newFleet(t)
	_, err := f.client(f.lobby(func(c *lobby.Config) { c.Guests = false }).Addr()).SignIn(f.ctx)
	f.refused(err, codes.PermissionDenied, "--guests")

	r := f.lobby()
	f.host(process("s1", 8), 0)
	same := clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, GuestSecret: "a secret that is kept on disk"}
	seat := must(f.clientWith(same).Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"}))
	if found := must(f.clientWith(same).FindMatch(f.ctx)); found.MatchId != seat.MatchId {
		t.Errorf("after a restart the seat is %v", found)
	}
	same.GuestSecret = "short"
	_, err = f.clientWith(same).SignIn(f.ctx)
	f.refused(err, codes.InvalidArgument, "16 to 256")
}

func TestEachServiceTakesOnlyItsOwnCredential(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	f.host(process("s1", 8), 0)
	r.queue("solo", "ann")
	player, join := r.mint(&pb.Player{Account: "ann"}).Token, r.seat("ann").JoinToken
	foreign := must(token.NewSigner().SignAccess(token.Access{Account: "ann"}, time.Now().Add(time.Hour)))
	for _, credential := range []string{"", join, foreign, player, backendKey, operatorKey} {
		ctx := metadata.AppendToOutgoingContext(f.bearing(credential), "tickhall-account", "ann")
		check := func(allowed bool, err error) {
			if allowed {
				f.ok(err)
			} else {
				f.refused(err, codes.Unauthenticated, "")
			}
		}
		_, err := r.GetTicket(ctx, &pb.GetTicketRequest{})
		check(credential == player || credential == backendKey, err)
		_, err = r.MintToken(ctx, &pb.MintTokenRequest{Player: &pb.Player{Account: "bob"}})
		check(credential == backendKey, err)
		_, err = r.GetStatus(ctx, &pb.GetStatusRequest{})
		check(credential == operatorKey, err)
	}
	_, err := must(r.WatchResults(f.bearing(player), &pb.WatchResultsRequest{})).Recv()
	f.refused(err, codes.Unauthenticated, "--backend-key")
}

func TestAPlayerSeesAndCancelsOnlyTheirOwnTicket(t *testing.T) {
	f := newFleet(t)
	r := f.lobby()
	id := must(r.try("ann", spec(""))).Id
	bob := metadata.AppendToOutgoingContext(f.bearing(r.mint(&pb.Player{Account: "bob"}).Token), "tickhall-account", "ann")
	_, err := r.GetTicket(bob, &pb.GetTicketRequest{TicketId: id})
	f.refused(err, codes.NotFound, "no such ticket")
	_, err = must(r.WatchTicket(bob, &pb.WatchTicketRequest{TicketId: id})).Recv()
	f.refused(err, codes.NotFound, "no such ticket")
	_, err = r.CancelTicket(bob, &pb.CancelTicketRequest{TicketId: id})
	f.refused(err, codes.NotFound, "no such ticket")
	r.await("ann", searching)
}

func TestAnIDTokenSignsInAndItsClaimSetsSkill(t *testing.T) {
	f := newFleet(t)
	key, other := must(rsa.GenerateKey(rand.Reader, 2048)), must(rsa.GenerateKey(rand.Reader, 2048))
	mock := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: key.Public(), KeyID: "k", Algorithm: oidc.RS256}}}
	var up atomic.Bool
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if up.Load() {
			mock.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(provider.Close)
	mock.SetIssuer(provider.URL)
	issue := func(key *rsa.PrivateKey, changes jwt.MapClaims) string {
		claims := jwt.MapClaims{"iss": provider.URL, "aud": "console", "sub": "42", "exp": time.Now().Add(time.Hour).Unix(), "name": "Ann\nLee", "mmr": 1750}
		maps.Copy(claims, changes)
		unsigned := jwt.NewWithClaims(jwt.SigningMethodRS256, claims)
		unsigned.Header["kid"] = "k"
		return must(unsigned.SignedString(key))
	}
	r := f.lobby(func(c *lobby.Config) {
		c.OIDC = lobby.OIDCConfig{Issuer: provider.URL, Audiences: []string{"pc", "console"}, SkillClaim: "mmr"}
	})
	host := f.host(process("s1", 8), 0)
	signIn := func(idToken string) error {
		_, err := r.SignIn(f.ctx, &pb.SignInRequest{Proof: &pb.SignInRequest_IdToken{IdToken: idToken}})
		return err
	}
	f.refused(signIn(issue(key, nil)), codes.Unavailable, "OIDC provider")
	up.Store(true)

	for subject, skill := range map[string]any{"42": 1750, "43": map[string]int{"solo": 1750, "ranked": 3}} {
		player := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, IDToken: func(context.Context) (string, error) {
			return issue(key, jwt.MapClaims{"sub": subject, "mmr": skill}), nil
		}})
		seat := host.Match(must(player.Queue(f.ctx, clientsdk.QueueOptions{Queue: "solo"})).MatchId).Seats[0]
		if seat.Account != "oidc:"+subject || seat.DisplayName != "Ann Lee" || seat.Skill != 1750 {
			t.Errorf("the seat is %v", seat)
		}
	}
	f.refused(signIn(issue(other, nil)), codes.Unauthenticated, "signature")
	f.refused(signIn(issue(key, jwt.MapClaims{"exp": 1})), codes.Unauthenticated, "expired")
	f.refused(signIn(issue(key, jwt.MapClaims{"iss": "another"})), codes.Unauthenticated, "different provider")
	f.refused(signIn(issue(key, jwt.MapClaims{"aud": "shop"})), codes.Unauthenticated, "another application")
	f.refused(signIn(issue(key, jwt.MapClaims{"mmr": "high"})), codes.InvalidArgument, "no skill")
	f.refused(signIn(strings.Repeat("x", 20_000)), codes.InvalidArgument, "keep it to")
}

func TestKeysRotateWithoutADrop(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.SetKeyRotation(20 * time.Millisecond) })
	other, host := f.lobby(), f.host(process("s1", 8), 0)
	first := r.mint(&pb.Player{Account: "ann"}).Token
	r.queue("solo", "ann")
	f.until("ten keys have been used", func() bool {
		must(token.VerifyJoin(f.ctx, host, r.seat("ann").JoinToken, time.Now()))
		must(other.ListRegions(f.bearing(r.mint(&pb.Player{Account: rand.Text()}).Token), &pb.ListRegionsRequest{}))
		return f.count("live/keys/") > 10
	})
	r.Close()
	must(other.FindMatch(f.bearing(first), &pb.FindMatchRequest{}))
}

func TestTheSDKRefreshesATokenThatIsOldOrRejected(t *testing.T) {
	f := newFleet(t)
	r := f.lobby(func(c *lobby.Config) { c.TokenLifetime = 200 * time.Millisecond })
	minted := 0
	player := f.clientWith(clientsdk.LobbyConfig{Addresses: []string{r.Addr()}, AccessToken: func(context.Context) (*pb.AccessToken, error) {
		if minted++; minted == 1 {
			return &pb.AccessToken{Token: "from a fleet that is gone"}, nil
		}
		return r.mint(&pb.Player{Account: "ann"}), nil
	}})
	must(player.CreateParty(f.ctx))
	f.until("the good token is replaced too", func() bool { return must(player.SignIn(f.ctx)) == "ann" && minted > 2 })
}

func TestCallsAreLimitedPerPlayerAndSignInsPerAddress(t *testing.T) {
	f := newFleet(t)
	slow := func(c *lobby.Config) { c.CallRate, c.SignInRate = 0.001, 0.001 } // a burst of one
	direct := f.lobby(slow)
	proxied := f.lobby(slow, func(c *lobby.Config) { c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")} })
	signIn := func(r *replica, forwardedFor string) error {
		_, err := r.SignIn(metadata.AppendToOutgoingContext(f.ctx, "x-forwarded-for", forwardedFor), &pb.SignInRequest{})
		return err
	}
	f.ok(signIn(direct, "192.0.2.1"))
	f.refused(signIn(direct, "192.0.2.2"), codes.ResourceExhausted, "too many sign-ins")
	f.ok(signIn(proxied, "192.0.2.1"))
	f.ok(signIn(proxied, "2001:db8::1"))
	f.refused(signIn(proxied, "192.0.2.9, 192.0.2.1"), codes.ResourceExhausted, "too many sign-ins")
	f.refused(signIn(proxied, "2001:db8::2"), codes.ResourceExhausted, "too many sign-ins")

	call := func(account string) error {
		_, err := direct.ListRegions(f.bearing(direct.mint(&pb.Player{Account: account}).Token), &pb.ListRegionsRequest{})
		return err
	}
	f.ok(call("ann"))
	f.refused(call("ann"), codes.ResourceExhausted, "too many calls")
	f.ok(call("bob"))

	direct.queue("default", "cy")
	for range 8 {
		must(must(direct.WatchTicket(f.as("cy"), &pb.WatchTicketRequest{})).Recv())
	}
	_, err := must(direct.WatchTicket(f.as("cy"), &pb.WatchTicketRequest{})).Recv()
	f.refused(err, codes.ResourceExhausted, "watches open")
}
