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
//	live/absent/TICKET                nobody waits for the ticket, so it is not matched
//	live/parties/CODE        Party
//	live/party-of/ACCOUNT    Claim    one party per player
//	live/matches/OWNER/ID    Match    so that a process watches its own alone; OWNER is empty until placed
//	live/worlds/ROOM         Claim    one match per persistent world
//	live/reports/MATCH       Report   from the match's end until it is in the lobby's store
//	live/bans/ACCOUNT        Ban
//	pulses/ID                Pulse    tick statistics, under the process's lease, while it has matches
//	drains/ID                         under the process's lease; an operator's order to drain it
//	markers/ID               a time   by which a connection notices that etcd has lost data
//	results/CURSOR           Result   in the order in which matches finished
//
// A later layout writes its number to PREFIX/layout, at which this one stops: it would find no record of the
// other's, and serve an empty fleet beside it.
//
// Every write compares the revisions of the records that it was decided on. A write that timed out may have
// happened, so each is safe to repeat.
package registry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/services"
)

// The tables, as key prefixes.
const (
	live      = "live/"
	processes = live + "processes/"
	replicas  = live + "replicas/"
	roles     = live + "roles/"
	keys      = live + "keys/"
	tickets   = live + "tickets/"
	ticketOf  = live + "ticket-of/"
	absent    = live + "absent/"
	parties   = live + "parties/"
	partyOf   = live + "party-of/"
	matches   = live + "matches/"
	worlds    = live + "worlds/"
	reports   = live + "reports/"
	bans      = live + "bans/"
	results   = "results/"
)

// layout is the version of the keys and values.
const layout = "1"

// callTimeout bounds one call to etcd, whose client would otherwise wait for a connection for ever.
const callTimeout = 5 * time.Second

// QuickReconnect replaces gRPC's own backoff, which grows to two minutes and would prolong every outage.
var QuickReconnect = grpc.WithConnectParams(grpc.ConnectParams{
	Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
	MinConnectTimeout: callTimeout,
})

// Registry is a connection to etcd. Any number of members and views can share one.
type Registry struct {
	// LeaseTTL is how long a silent member or view counts as live. Open sets it to 5 s; etcd grants no less than 2.
	LeaseTTL time.Duration

	client       *clientv3.Client
	prefix, root string // both end in a slash
	log          *slog.Logger
	latency      latency
	history      *history
	// tracking starts the history's upkeep, and stopTracking ends it.
	tracking     sync.Once
	stopTracking func()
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
	prefix := strings.TrimSuffix(cmp.Or(cfg.Prefix, "/tickhall"), "/") + "/"
	r := &Registry{
		latency:      newLatency(),
		root:         prefix + "v" + layout + "/",
		prefix:       prefix,
		LeaseTTL:     5 * time.Second,
		log:          log,
		stopTracking: func() {},
	}
	r.history = newHistory(r)
	options := []grpc.DialOption{
		grpc.WithChainUnaryInterceptor(r.latency.intercept, requireLeader(len(cfg.Endpoints))),
		grpc.WithChainStreamInterceptor(r.history.checkWatches),
		QuickReconnect,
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
		// etcd drops a client that pings more often than every 5 s, and gRPC pings no more often than every 10.
		DialTimeout: callTimeout, DialKeepAliveTime: 10 * time.Second, DialKeepAliveTimeout: callTimeout,
		DialOptions: options, Logger: zap.NewNop(),
	})
	if err != nil {
		return nil, unreachable(err)
	}
	r.client = client
	if _, err := r.revision(ctx); err != nil {
		r.Close()
		if _, refused := errors.AsType[*Refusal](err); refused {
			return nil, err
		}
		return nil, unreachable(err)
	}
	return r, nil
}

// Close disconnects. Close members and views first.
func (r *Registry) Close() {
	r.stopTracking()
	_ = r.client.Close() // it reports only that its own context was cancelled
}

// track makes the connection notice from now on when etcd loses data. Whatever keeps a copy calls it first.
func (r *Registry) track(ctx context.Context) error {
	r.tracking.Do(func() {
		ctx, cancel := context.WithCancel(context.Background())
		var wg sync.WaitGroup
		r.stopTracking = func() { cancel(); wg.Wait() }
		wg.Go(func() { r.history.run(ctx) })
	})
	if err := r.history.check(ctx); err != nil {
		return err
	}
	return r.history.mark(ctx)
}

func (r *Registry) get(ctx context.Context, key string, opts ...clientv3.OpOption) (*clientv3.GetResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return r.client.Get(ctx, r.root+key, opts...)
}

// revision returns etcd's, which is past every write that has finished, and checks the layout on the way.
func (r *Registry) revision(ctx context.Context) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	resp, err := r.client.Get(ctx, r.prefix+"layout")
	if err != nil {
		return 0, err
	}
	if len(resp.Kvs) > 0 && string(resp.Kvs[0].Value) != layout {
		return 0, Refuse(codes.Unavailable, "the records in etcd have layout %.20s, and this build knows layout %s; update Tickhall, or give another --etcd-prefix",
			resp.Kvs[0].Value, layout)
	}
	return resp.Header.Revision, nil
}

// waitToRetry sleeps for a short, random time, or until ctx ends.
func waitToRetry(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(100*time.Millisecond + rand.N(200*time.Millisecond)):
	}
}

// signal wakes the reader of a channel with room for one, unless it is already due to wake.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
