package cli

import (
	"context"
	"net/http"
	"net/netip"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/cli/internal/site"
	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/services/lobby"
)

// defaultQueues is the game's own queue file. The root binds it for the commands that take --queues.
type defaultQueues []byte

// portFlags are for a port that faces players: the lobby's, or a gateway's.
type portFlags struct {
	TLSCert      string         `group:"Network" env:"TICKHALL_TLS_CERT" name:"tls-cert" placeholder:"FILE" help:"The certificate. It is reloaded when it changes."`
	TLSKey       string         `group:"Network" env:"TICKHALL_TLS_KEY" name:"tls-key" placeholder:"FILE" help:"The certificate's key."`
	Plaintext    bool           `group:"Network" env:"TICKHALL_PLAINTEXT" help:"Serve without TLS beyond loopback, as behind a proxy that ends TLS."`
	TrustedProxy []netip.Prefix `group:"Network" env:"TICKHALL_TRUSTED_PROXY" placeholder:"CIDR" help:"Networks whose X-Forwarded-For is believed, such as 10.0.0.0/8."`
	MaxTunnels   int            `group:"Network" env:"TICKHALL_MAX_TUNNELS" default:"500" help:"How many game connections it carries over WebSocket."`
}

// lobbyCommand runs one lobby replica.
type lobbyCommand struct {
	Listen      string        `env:"TICKHALL_LISTEN" default:"127.0.0.1:7700" placeholder:"ADDR" help:"The address for gRPC, gRPC-Web, JSON and WebSocket (default ${default})."`
	Queues      string        `env:"TICKHALL_QUEUES" placeholder:"FILE" help:"A queue file in place of the game's own. It is reloaded when it changes."`
	Store       string        `env:"TICKHALL_STORE" placeholder:"URL|FILE" help:"The database for what players keep: a postgres:// URL, or for a single lobby an SQLite file (default none)."`
	Placement   string        `env:"TICKHALL_PLACEMENT" enum:"spread,pack" default:"spread" help:"Either spread, to share matches out among session processes, or pack, to fill few."`
	KeepResults time.Duration `env:"TICKHALL_KEEP_RESULTS" default:"6h" help:"How long the backend has to read a result."`
	LostAfter   time.Duration `env:"TICKHALL_LOST_AFTER" default:"12s" help:"How long a match may lack a session process before it is recorded as lost."`
	MaxWaiting  int           `env:"TICKHALL_MAX_WAITING" placeholder:"N" help:"How many players may wait on this replica (default one for each 192 KiB of GOMEMLIMIT, if that is set)."`
	Replays     string        `env:"TICKHALL_REPLAYS" placeholder:"DIR" help:"Let operators watch the replays in this directory. The replica then runs the game's rules for them."`

	Port       portFlags `embed:""`
	CallRate   float64   `group:"Network" env:"TICKHALL_CALL_RATE" default:"5" help:"Calls a second from one player."`
	SignInRate float64   `group:"Network" env:"TICKHALL_SIGN_IN_RATE" default:"20" help:"Sign-ins, and new tunnels, a second from one address."`

	Guests         bool          `group:"Identity" env:"TICKHALL_GUESTS" help:"Let anybody sign in, as a guest."`
	OIDCIssuer     string        `group:"Identity" env:"TICKHALL_OIDC_ISSUER" name:"oidc-issuer" placeholder:"URL" help:"The OIDC provider whose ID tokens sign players in."`
	OIDCAudience   []string      `group:"Identity" env:"TICKHALL_OIDC_AUDIENCE" name:"oidc-audience" placeholder:"ID" help:"The game's client ids at that provider."`
	OIDCSkillClaim string        `group:"Identity" env:"TICKHALL_OIDC_SKILL_CLAIM" name:"oidc-skill-claim" placeholder:"NAME" help:"The claim that holds a player's skill."`
	OIDCNameClaim  string        `group:"Identity" env:"TICKHALL_OIDC_NAME_CLAIM" name:"oidc-name-claim" placeholder:"NAME" help:"The claim that other players see in place of the name that a player chose."`
	OIDCJWKSURL    string        `group:"Identity" env:"TICKHALL_OIDC_JWKS_URL" name:"oidc-jwks-url" placeholder:"URL" help:"Where the provider's keys are, if it has no discovery document."`
	BackendKey     []string      `group:"Identity" env:"TICKHALL_BACKEND_KEY" placeholder:"SECRET" help:"The key of the studio's backend, of 16 characters or more. Give two while replacing it."`
	OperatorKey    []string      `group:"Identity" env:"TICKHALL_OPERATOR_KEY" placeholder:"SECRET" help:"The operators' key, of 16 characters or more. Give two while replacing it."`
	TokenLifetime  time.Duration `group:"Identity" env:"TICKHALL_TOKEN_LIFETIME" default:"15m" help:"How long an access token lasts."`

	Etcd  etcdFlags  `embed:""`
	Admin adminFlags `embed:""`
}

func (c *lobbyCommand) Run(ctx context.Context, app App, queues defaultQueues, metrics *prometheus.Registry) error {
	admin, err := c.Admin.open(metrics)
	if err != nil {
		return err
	}
	defer admin.close()
	config := c.config(queues)
	config.Handlers = map[string]http.Handler{"GET /": site.New(app.Page), viewer.Pattern: forOperators(c.OperatorKey, viewer.InDirectory(ctx, app.Game, c.Replays))}
	replica, err := lobby.Start(ctx, config)
	if err != nil {
		return err
	}
	defer replica.Close()
	if err := admin.show(replica); err != nil {
		return err
	}
	return replica.Wait(ctx)
}

func (c *lobbyCommand) config(queues defaultQueues) lobby.Config {
	return lobby.Config{
		Listen: c.Listen, Etcd: c.Etcd.config(), Queues: queues, QueuesFile: c.Queues, Placement: lobby.Placement(c.Placement),
		KeepResults: c.KeepResults, LostAfter: c.LostAfter, MaxWaiting: c.MaxWaiting, Store: c.Store,
		CertFile: c.Port.TLSCert, KeyFile: c.Port.TLSKey, Plaintext: c.Port.Plaintext, TrustedProxies: c.Port.TrustedProxy,
		CallRate: c.CallRate, SignInRate: c.SignInRate, MaxTunnels: c.Port.MaxTunnels,
		Guests: c.Guests, BackendKeys: c.BackendKey, OperatorKeys: c.OperatorKey, TokenLifetime: c.TokenLifetime,
		OIDC: lobby.OIDCConfig{
			Issuer: c.OIDCIssuer, Audiences: c.OIDCAudience, JWKSURL: c.OIDCJWKSURL, SkillClaim: c.OIDCSkillClaim, NameClaim: c.OIDCNameClaim,
		},
	}
}
