// Package registry is all that Tickhall keeps in etcd, and every transaction on it.
//
// A session process takes part through a [Member], and a lobby replica through a [View]. The keys lie under
// PREFIX/v1/, where v1 is the version of this layout and of the values in package record:
//
//	live/processes/NAME      Process  under the process's lease
//	live/replicas/ID         Replica  under the replica's lease
//	live/roles/ROLE          Claim    under its holder's lease; its revision fences the holder's writes
//	live/keys/ID             Key
//	live/tickets/ID          Ticket
//	live/ticket-of/ACCOUNT   Claim    one ticket per player
//	live/parties/CODE        Party
//	live/party-of/ACCOUNT    Claim    one party per player
//	live/matches/OWNER/ID    Match    so that a process watches its own alone; OWNER is empty until placed
//	live/bans/ACCOUNT        Ban
//	pulses/ID                Pulse    under the process's lease, while it has matches
//	drains/ID                         under the process's lease; an operator's order to drain it
//	results/CURSOR           Result   in the order in which matches finished
//	results-floor                     the cursor of the last result that was collected
//
// Every write compares the revisions of the records that it was decided on. A write that timed out may have
// happened, so each is safe to repeat.
package registry

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"

	"github.com/tickhall/tickhall/services"
)

// The tables, as key prefixes.
const (
	live         = "live/"
	processes    = live + "processes/"
	replicas     = live + "replicas/"
	roles        = live + "roles/"
	keys         = live + "keys/"
	tickets      = live + "tickets/"
	ticketOf     = live + "ticket-of/"
	parties      = live + "parties/"
	partyOf      = live + "party-of/"
	matches      = live + "matches/"
	bans         = live + "bans/"
	results      = "results/"
	resultsFloor = "results-floor"
)

// callTimeout bounds one call to etcd, whose client would otherwise wait for a connection for ever.
const callTimeout = 5 * time.Second

// Registry is a connection to etcd. Any number of members and views can share one.
type Registry struct {
	// LeaseTTL is how long a silent member or view counts as live. Open sets it to 5 s; etcd grants no less than 2.
	LeaseTTL time.Duration

	client  *clientv3.Client
	root    string
	log     *slog.Logger
	latency latency
}

// Open connects, and fails within five seconds if etcd does not answer.
func Open(ctx context.Context, cfg services.EtcdConfig, log *slog.Logger) (*Registry, error) {
	if len(cfg.Endpoints) == 0 {
		cfg.Endpoints = []string{"127.0.0.1:2379"}
	}
	unreachable := func(err error) error {
		return fmt.Errorf("cannot reach etcd at %s (%w); start it, or check --etcd and its TLS flags",
			strings.Join(cfg.Endpoints, ","), err)
	}
	// gRPC's own backoff grows to two minutes, which would prolong every outage.
	reconnect := backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second}
	latency := newLatency()
	options := []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(latency.intercept),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: callTimeout}),
	}
	if cfg.CAFile+cfg.CertFile+cfg.KeyFile != "" {
		first, err := loadCredentials(cfg)
		if err != nil {
			return nil, err
		}
		options = append(options, grpc.WithTransportCredentials(freshCredentials{first, cfg}))
	}
	client, err := clientv3.New(clientv3.Config{
		Endpoints: cfg.Endpoints, Username: cfg.Username, Password: cfg.Password,
		DialTimeout: callTimeout, DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: callTimeout,
		DialOptions: options, Logger: zap.NewNop(),
	})
	if err != nil {
		return nil, unreachable(err)
	}
	r := &Registry{
		client:   client,
		latency:  latency,
		root:     strings.TrimSuffix(cmp.Or(cfg.Prefix, "/tickhall"), "/") + "/v1/",
		LeaseTTL: 5 * time.Second,
		log:      log,
	}
	if _, err := r.get(ctx, resultsFloor); err != nil {
		r.Close()
		return nil, unreachable(err)
	}
	return r, nil
}

// Close disconnects. Close members and views first.
func (r *Registry) Close() {
	_ = r.client.Close() // it reports only that its own context was cancelled
}

func (r *Registry) get(ctx context.Context, key string, opts ...clientv3.OpOption) (*clientv3.GetResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return r.client.Get(ctx, r.root+key, opts...)
}

// pause waits a little before a retry, and reports whether ctx is still live.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(100*time.Millisecond + rand.N(200*time.Millisecond)):
		return true
	}
}

// signal wakes the reader of a channel with room for one, unless it is already due to wake.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
