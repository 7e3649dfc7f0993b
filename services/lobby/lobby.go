// Package lobby turns tickets into seats in matches. It knows no game code.
//
// What players keep is in the store, if there is one.
// All other state is in etcd, and each replica follows a copy of it, so any replica answers any call. Work that
// must be done once belongs to roles, which are spread over the replicas by election: a writer for each queue
// makes its matches, and one keeper retries placements, archives results and deletes expired records.
//
//	CreateTicket ─► waiting ─writer─► proposed ─players─► unplaced ─keeper─► offered ─process─► running ─► result
//
// A match with no accept step goes from its writer straight to "offered". Tickets are matched in matchmaking.go,
// or seated in rooms in room_seating.go.
package lobby

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc"
	"google.golang.org/grpc/health"

	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	"github.com/tickhall/tickhall/internal/net/token"
)

// Server is a running replica.
type Server struct {
	cfg      Config
	log      *slog.Logger
	registry *registry.Registry
	view     *registry.View
	queues   atomic.Pointer[rules.Queues]
	signer   atomic.Pointer[token.Signer]
	contact  etcdContact
	health   *health.Server
	oidc     *oidcProvider
	metrics  *metrics
	sessions *sessions
	// store is nil if the lobby has none.
	store    *store.Store
	storeLog rate.Sometimes
	// explanations holds an *explanation for each queue's name.
	explanations sync.Map
	watches      atomic.Int64
	trends       trends
	// builds holds what each player who has lately listed regions runs.
	builds edge.ExpiringMap[matchmaker.Build]
	// departed holds, as keys, the ids of the tickets that have yet to be marked as absent.
	departed sync.Map
	// errFull refuses a player beyond Config.MaxWaiting.
	errFull error
	// creating has an element for each ticket that is being created.
	creating chan struct{}

	// Each of these is nil if there is no such file.
	queueFile, certificate *edge.Files

	gateway  *gateway.Gateway
	listener net.Listener
	http     *http.Server
	// life ends when the replica starts to close.
	life   context.Context
	end    context.CancelCauseFunc
	tasks  sync.WaitGroup
	closed sync.Once
}

// Start returns once the replica answers calls. It runs until [Server.Close]; ctx bounds the start alone.
func Start(ctx context.Context, cfg Config) (*Server, error) {
	if err := cfg.complete(); err != nil {
		return nil, err
	}
	s := &Server{cfg: cfg, log: cfg.Logger, health: health.NewServer(), oidc: newOIDCProvider(cfg.OIDC), builds: edge.ExpiringMap[matchmaker.Build]{Keep: buildMemory}, creating: make(chan struct{}, maxCreating)}
	s.errFull = fullRefusal(cfg.MaxWaiting)
	s.gateway = gateway.New(gateway.Config{
		Processes: s.process, MaxTunnels: cfg.MaxTunnels, TunnelRate: cfg.SignInRate, Proxies: cfg.TrustedProxies, Logger: cfg.Logger,
	})
	s.storeLog.Interval = 30 * time.Second
	s.life, s.end = context.WithCancelCause(context.WithoutCancel(ctx))
	if err := s.start(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) (err error) {
	if err := s.loadQueues(); err != nil {
		return err
	}
	if err := s.listen(); err != nil {
		return err
	}
	if err := s.openStore(ctx); err != nil {
		return err
	}
	s.registry, err = registry.Open(ctx, s.cfg.Etcd, s.log)
	if err != nil {
		return err
	}
	s.registry.LeaseTTL = cmp.Or(s.cfg.leaseTTL, s.registry.LeaseTTL)
	k := &keeper{Server: s, compactor: s.registry.NewCompactor()}
	// A full etcd would refuse the replica's lease, and then nobody would be left to make room.
	if err := errors.Join(k.collectResults(ctx), k.compactor.Step(ctx)); err != nil {
		s.log.Warn("cannot make room in etcd", "error", err)
	}
	s.view, err = s.registry.NewView(ctx, registry.NewID())
	if err != nil {
		return err
	}
	s.metrics, s.sessions = newMetrics(s, k.compactor), &sessions{registered: s.process, conns: map[string]*grpc.ClientConn{}}
	if err := s.rotateKey(ctx); err != nil {
		return fmt.Errorf("publishing a signing key in etcd: %w", err)
	}
	s.contact.confirm(time.Now())
	s.campaign()

	s.every(time.Second, "reaching etcd", s.checkContact)
	s.every(s.cfg.keyRotation, "rotating the signing key", s.rotateKey)
	s.every(matchmaker.Interval, "making and placing matches", (&dispatcher{Server: s, refusals: map[string]time.Time{}}).step)
	s.every(matchmaker.Interval/4, "marking the tickets of players who have gone", s.markDepartures)
	s.every(trendInterval, "noting waits and load", s.noteTrends)
	k.start()
	s.startCollecting()
	s.every(attachInterval, "attaching to session processes", newAttacher(s).step)
	s.tasks.Go(func() { s.queueFile.Follow(s.life, s.log) })
	s.tasks.Go(func() { s.certificate.Follow(s.life, s.log) })
	s.tasks.Go(func() {
		err := s.http.Serve(s.listener)
		if !errors.Is(err, http.ErrServerClosed) {
			s.end(fmt.Errorf("the lobby stopped listening: %w", err))
		}
	})
	s.log.Info("lobby is listening", "address", s.Addr(), "tls", s.cfg.CertFile != "")
	if !s.cfg.Guests && s.cfg.OIDC.Issuer == "" && len(s.cfg.BackendKeys) == 0 {
		s.log.Warn("no player can sign in; give --guests, --oidc-issuer or --backend-key")
	}
	return nil
}

// process returns the registered session process with an id, or nil.
func (s *Server) process(id string) (p *record.Process) {
	s.view.Read(func(state *registry.State) { p = state.Owners[id] })
	return p
}

// Addr is the address on which the replica listens.
func (s *Server) Addr() string { return s.listener.Addr().String() }

// Wait returns nil when ctx ends or the replica is closed, or else why it has stopped serving. Close it either way.
func (s *Server) Wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-s.life.Done():
		if cause := context.Cause(s.life); !errors.Is(cause, context.Canceled) {
			return cause
		}
	}
	return nil
}

// Close ends watches and tunnels, so that their clients move to another replica, lets other calls finish, and gives up the
// replica's roles. It may be called more than once.
func (s *Server) Close() {
	s.closed.Do(func() {
		s.end(nil)
		s.health.Shutdown()
		if s.http != nil {
			ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
			defer cancel()
			_ = s.http.Shutdown(ctx) // Close cuts off what is left
			s.http.Close()
		}
		if s.listener != nil {
			s.listener.Close()
		}
		s.gateway.Close()
		s.tasks.Wait()
		if s.view != nil {
			s.sessions.close()
			s.view.Close()
		}
		if s.registry != nil {
			s.registry.Close()
		}
		if s.store != nil {
			s.store.Close()
		}
	})
}

// every runs a task at an interval until the replica closes. One that fails is tried again within a second.
func (s *Server) every(interval time.Duration, name string, task func(context.Context) error) {
	s.tasks.Go(func() {
		logLimit := rate.Sometimes{Interval: 30 * time.Second}
		for next := time.NewTimer(interval); ; {
			select {
			case <-s.life.Done():
				return
			case <-next.C:
			}
			next.Reset(interval)
			err := task(s.life)
			if err != nil && !errors.Is(err, registry.ErrConflict) && s.life.Err() == nil {
				logLimit.Do(func() { s.log.Warn("a task failed, and will be tried again", "task", name, "error", err) })
				next.Reset(min(interval, time.Second))
			}
		}
	})
}
