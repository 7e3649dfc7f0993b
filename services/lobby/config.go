package lobby

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"runtime/debug"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	"github.com/tickhall/tickhall/services"
)

// DefaultAddress is where a lobby listens unless it is told otherwise.
const DefaultAddress = "127.0.0.1:7700"

const minKeyBytes = 16

// Placement picks a match's session process among those with room in its best region.
type Placement string

const (
	// Spread picks the emptiest.
	Spread Placement = "spread"
	// Pack picks the fullest, so that idle ones can be removed.
	Pack Placement = "pack"
)

// Config describes one replica. The zero Config serves plaintext on loopback beside a local etcd, and lets nobody
// in: set Guests, OIDC or BackendKeys. Replicas of one fleet should have the same Config.
type Config struct {
	// Listen is the TCP address, [DefaultAddress] by default. Port 0 picks a free one.
	Listen string
	Etcd   services.EtcdConfig
	// Store is the database for what players keep: a postgres:// URL, or for a single replica the path of an SQLite
	// file. Empty means none. docs/backend/store.md describes it.
	Store string
	// CertFile and KeyFile turn on TLS. They are in PEM, and are reloaded when they change.
	CertFile, KeyFile string
	// Plaintext allows an address other than loopback without TLS, as behind a proxy that ends TLS.
	Plaintext bool
	// Handlers are served on the same port, by their [http.ServeMux] patterns.
	Handlers map[string]http.Handler

	// Queues is the queue file's YAML. The default has one queue, "default", of one against one.
	Queues []byte
	// QueuesFile replaces Queues with a file, which is reloaded when it changes.
	QueuesFile string
	// Placement is [Spread] by default.
	Placement Placement

	// Guests lets anybody sign in.
	Guests bool
	OIDC   OIDCConfig
	// BackendKeys and OperatorKeys are the credentials of the studio's backend and of operators, each of at
	// least 16 characters. List two while replacing one.
	BackendKeys, OperatorKeys []string
	// LocalOperators lets callers on loopback act as operators with no key. It is for development.
	LocalOperators bool
	// TokenLifetime is that of an access token. The default is 15 minutes.
	TokenLifetime time.Duration

	// CallRate limits one player's calls a second, 5 by default, and SignInRate the sign-ins a second from one
	// address, 20 by default. Each replica counts for itself, and allows a burst of ten seconds' worth.
	// An address may have a hundred seconds' worth of connections open.
	CallRate, SignInRate float64
	// MaxWaiting is how many players may wait on this replica. The default is one for each 192 KiB of GOMEMLIMIT,
	// and without that variable there is no limit.
	MaxWaiting int
	// MaxTunnels is how many game connections the replica carries for players who cannot use UDP. The default is 500.
	// An address may open them at SignInRate, and hold twelve seconds' worth, up to a quarter of all.
	MaxTunnels int
	// TrustedProxies are the networks whose X-Forwarded-For header gives the caller's address.
	TrustedProxies []netip.Prefix

	// KeepResults is how long a backend has to read a result, if etcd has the room. The default is 6 hours.
	KeepResults time.Duration
	// LostAfter is how long a match may be without a live session process before it is recorded as lost.
	// Only time in which etcd answers counts. The default is 12 s, which leaves a standby time to recover it.
	LostAfter time.Duration

	// Logger defaults to [slog.Default].
	Logger *slog.Logger

	// keyRotation is how often the replica makes a new signing key, and keepTickets how long a ticket that is over
	// can be read, from when it left its queue. leaseTTL replaces the registry's. endPatience is how long a session
	// process has to end a match for an operator: enough for the game's last call and 5 s of durable jobs.
	keyRotation, keepTickets, leaseTTL, endPatience time.Duration
}

// OIDCConfig names the provider whose ID tokens sign players in.
type OIDCConfig struct {
	// Issuer is the provider's URL. Empty turns OIDC off.
	Issuer string
	// Audiences are the client ids for which a token may be issued.
	Audiences []string
	// JWKSURL is where the provider's keys are, for one that has no discovery document.
	JWKSURL string
	// SkillClaim names a claim that holds the player's skill: a number, or an object with a number for each queue.
	// Either may be in a string. Players must not be able to write the claim.
	SkillClaim string
	// NameClaim names a claim that other players see in place of the name that the player chose.
	NameClaim string
}

// complete fills in the defaults, and checks what needs no file or socket.
func (c *Config) complete() error {
	c.Listen = cmp.Or(c.Listen, DefaultAddress)
	c.Logger = cmp.Or(c.Logger, slog.Default())
	c.TokenLifetime, c.keyRotation = cmp.Or(c.TokenLifetime, 15*time.Minute), cmp.Or(c.keyRotation, time.Hour)
	c.CallRate, c.SignInRate = cmp.Or(c.CallRate, 5), cmp.Or(c.SignInRate, 20)
	c.KeepResults, c.keepTickets = cmp.Or(c.KeepResults, 6*time.Hour), cmp.Or(c.keepTickets, time.Minute)
	c.LostAfter, c.Placement = cmp.Or(c.LostAfter, 12*time.Second), cmp.Or(c.Placement, Spread)
	c.MaxWaiting, c.endPatience = cmp.Or(c.MaxWaiting, waitingThatFit(debug.SetMemoryLimit(-1))), cmp.Or(c.endPatience, 8*time.Second)
	if len(c.Queues) == 0 {
		c.Queues = []byte(rules.DefaultFile)
	}
	if err := cmp.Or(c.OIDC.checkJWKSURL(), c.port().Check(), gateway.Config{MaxTunnels: c.MaxTunnels}.Check()); err != nil {
		return err
	}
	switch {
	case min(c.TokenLifetime, c.KeepResults, c.LostAfter) < 0 || !(min(c.CallRate, c.SignInRate) > 0):
		return errors.New("a time or a rate is negative; make it positive, or leave it out for the default")
	case c.MaxWaiting < 0:
		return errors.New("--max-waiting is negative; make it positive, or leave it out for the default")
	case c.Placement != Spread && c.Placement != Pack:
		return fmt.Errorf("there is no placement %.40q; use %s or %s", c.Placement, Spread, Pack)
	case (c.OIDC.Issuer == "") != (len(c.OIDC.Audiences) == 0):
		return errors.New("OIDC needs a provider and your client id there; give both --oidc-issuer and --oidc-audience")
	case slices.ContainsFunc(slices.Concat(c.BackendKeys, c.OperatorKeys), func(key string) bool { return len(key) < minKeyBytes }):
		return fmt.Errorf("a backend or operator key has under %d characters; make one with: openssl rand -hex 32", minKeyBytes)
	}
	return nil
}

func (c *Config) port() edge.Port {
	return edge.Port{Service: "lobby", Listen: c.Listen, CertFile: c.CertFile, KeyFile: c.KeyFile, Plaintext: c.Plaintext, ALPN: []string{"h2", "http/1.1"}}
}
