// Package session is a session process for any game: it registers in etcd, runs the matches that lobbies place on
// it, stands by for other processes' matches, and hands its own off when it drains.
//
// A running match needs neither a lobby nor etcd. They are needed to start one, to change its owner, and to record
// its result, which waits for them. docs/operators/reliability.md says what each fault costs.
//
// Package lifecycle decides all that happens to a match here, and match.go passes its actions to the other files.
package session

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/match/reload"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/match/ticktrace"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
)

// closeTimeout is how long a closing process waits for its last matches' durable jobs, and for etcd to take the results.
const closeTimeout = hall.OrderedEndingLimit + 3*time.Second

// Server is a running session process. Its methods are safe for concurrent use.
type Server struct {
	cfg      Config
	udp      *net.UDPConn
	tcp      *listener.TCP
	hall     *hall.Hall
	rpc      *grpc.Server
	registry *registry.Registry
	member   *registry.Member
	peers    *peers
	storage  *storage
	recorder *replay.Recorder
	lateness lateness
	metrics  *metrics
	// inheritance is nil unless a live reload started the process.
	inheritance reload.Inheritance

	life    context.Context
	end     context.CancelFunc
	tasks   sync.WaitGroup
	stopped sync.Once

	ordered chan struct{} // closed by an operator's order
	logs    *logQueue

	mu      sync.Mutex
	matches map[string]*match
	streams map[string]*journalStream // by the peer's id
	load    int                       // seats reserved
	// windDown is nil until the process drains or closes, and then the event that says which.
	windDown lifecycle.Event
	settled  chan struct{} // signalled when a match is dropped
}

// Start returns once the process takes matches. It runs until [Server.Close]; ctx bounds the start alone.
func Start(ctx context.Context, cfg Config) (*Server, error) {
	if err := cfg.complete(); err != nil {
		return nil, err
	}
	tcp, udp, err := listener.Bind(cfg.Listen)
	if err != nil {
		return nil, err
	}
	srv := &Server{
		cfg: cfg, udp: udp, ordered: make(chan struct{}), settled: make(chan struct{}, 1),
		matches: map[string]*match{}, streams: map[string]*journalStream{}, inheritance: reload.From(ctx),
	}
	srv.storage = newStorage(srv)
	srv.life, srv.end = context.WithCancel(context.Background())
	srv.cfg.Logger, srv.logs = queueLogs(cfg.Logger)
	if err := srv.start(ctx, tcp); err != nil {
		tcp.Close()
		udp.Close()
		srv.stop()
		return nil, err
	}
	srv.cfg.Logger.Info("session process is listening", "address", srv.cfg.Advertise,
		"game", cfg.Game.Name(), "version", cfg.Game.Version(), "capacity", cfg.Capacity)
	return srv, nil
}

func (srv *Server) start(ctx context.Context, tcp net.Listener) (err error) {
	cfg := &srv.cfg
	if err := cfg.settle(srv.udp.LocalAddr().(*net.UDPAddr)); err != nil {
		return err
	}
	cfg.Logger = cfg.Logger.With("process", cfg.Name)
	if replays := cfg.Replays; replays.Dir != "" {
		if srv.recorder, err = replay.NewRecorder(cfg.Game, replays.Dir, replays.MaxBytes, cfg.Logger); err != nil {
			return err
		}
	}
	if srv.registry, err = registry.Open(ctx, cfg.Etcd, cfg.Logger); err != nil {
		return err
	}
	srv.member, err = srv.registry.Join(ctx, &record.Process{
		Name: cfg.Name, Address: cfg.Advertise, PeerAddress: cfg.PeerAddress, Region: cfg.Region, Node: cfg.Node,
		Game: cfg.Game.Name(), Version: cfg.Game.Version(), TakesJournal: true,
		Documents: engine.GameOf(cfg.Game).Documents(), Moves: engine.GameOf(cfg.Game).HasMoves(),
		Gateway: cfg.Gateway, GatewayKey: []byte(rand.Text()),
	})
	if err != nil {
		return err
	}
	srv.metrics = newMetrics(srv)
	onTick := srv.onTick
	if trace := ticktrace.From(ctx); trace != nil {
		onTick = func(late, took, interval time.Duration) {
			srv.onTick(late, took, interval)
			trace(late)
		}
	}
	// Each seat may have a connection that is being replaced, and a parked one for a match that runs elsewhere.
	maxConns := 4*cfg.Capacity + 1024
	srv.hall, err = hall.Open(srv.udp, hall.Config{
		Game: cfg.Game, Keys: srv.member, GRPC: true, Supervised: true, OnTick: onTick, Logger: cfg.Logger,
		OnRelease: srv.metrics.onRelease, OnSample: srv.metrics.onSample, OnSave: srv.metrics.onSave,
		Limits: listener.Config{MaxConns: maxConns}, Recorder: srv.recorder,
	})
	if err != nil {
		return err
	}
	srv.peers = newPeers(srv.life, srv.member, srv.hall.Identity, srv.metrics.standbyBytes)
	srv.tcp = listener.LimitTCP(tcp, maxConns)
	srv.serveRPC()
	srv.tasks.Go(srv.publish)
	srv.tasks.Go(srv.followEtcd)
	srv.tasks.Go(srv.keepTime)
	srv.tasks.Go(srv.monitor)
	srv.tasks.Go(srv.publishStats)
	srv.tasks.Go(func() {
		if srv.member.AwaitDrainOrder(srv.life) {
			close(srv.ordered)
		}
	})
	return nil
}

// publish offers the process's seats, now that it has pins to go with them, and keeps the pins fresh.
func (srv *Server) publish() {
	for {
		pins, rotated := srv.hall.Identity.Watch()
		srv.member.Update(func(self *record.Process) {
			self.Pins, self.Capacity = transport.PinBytes(pins), uint32(srv.cfg.Capacity)
		})
		select {
		case <-rotated:
		case <-srv.life.Done():
			return
		}
	}
}

// Name is what operators call the process.
func (srv *Server) Name() string { return srv.cfg.Name }

// Addr is where players reach it.
func (srv *Server) Addr() string { return srv.cfg.Advertise }

// Ready returns why the process takes no further part in the fleet, or nil. One that is full or overloaded is
// ready, because Kubernetes scales down the pods that are not first.
func (srv *Server) Ready() error {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	if srv.windDown != nil {
		return errors.New("the process is draining")
	}
	return nil
}

// DrainOrdered is closed when an operator orders a drain. The program should then call Drain and Close.
func (srv *Server) DrainOrdered() <-chan struct{} { return srv.ordered }

// Drain stops the process taking matches, and hands each running one to another process. A match for which none
// has room plays on. It stands by for others' matches until their owners have replaced it, which takes a moment.
// Drain returns when nothing is left and the store has every change to saved data, or else when ctx ends.
func (srv *Server) Drain(ctx context.Context) {
	srv.mu.Lock()
	if srv.windDown == nil {
		srv.cfg.Logger.Info("draining")
		srv.windDown = lifecycle.Drain{}
	}
	srv.mu.Unlock()
	srv.member.Update(func(self *record.Process) { self.Draining = true })
	srv.broadcast(lifecycle.Drain{})
	srv.awaitNone(ctx, func(s lifecycle.State) bool { return s.Owns() || s.StandsBy() })
	srv.awaitSaved(ctx)
}

// awaitNone returns when no match is in such a state.
func (srv *Server) awaitNone(ctx context.Context, such func(lifecycle.State) bool) {
	defer wait.Signal(srv.settled) // for any other who waits
	for srv.count(such) > 0 {
		select {
		case <-srv.settled:
		case <-ctx.Done():
			return
		case <-srv.life.Done():
			return
		}
	}
}

func (srv *Server) count(such func(lifecycle.State) bool) (count int) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, m := range srv.matches {
		if such(m.machine.State()) {
			count++
		}
	}
	return count
}

// Close ends the matches that are left, and leaves the fleet. Each game gets its last call and a few seconds for its
// durable jobs. The results are then recorded, and the players told why.
func (srv *Server) Close() {
	srv.mu.Lock()
	srv.windDown = lifecycle.Shutdown{}
	srv.mu.Unlock()
	srv.broadcast(lifecycle.Shutdown{})
	ctx, cancel := context.WithTimeout(srv.life, closeTimeout)
	defer cancel()
	srv.awaitNone(ctx, lifecycle.State.Owns)
	if left := srv.count(lifecycle.State.Owns); left > 0 && srv.life.Err() == nil {
		srv.cfg.Logger.Error("closing before etcd has every result; those that no standby holds are lost", "matches", left)
	}
	srv.awaitSaved(ctx)
	if left := srv.hall.Saving(); left > 0 && srv.life.Err() == nil {
		srv.cfg.Logger.Error("closing before the store has every change to saved data; they may be lost", "changes", left)
	}
	srv.stop()
}

// Kill stops the process as a crash would, with no word to its players or its standbys. It is for a game's
// tests of recovery.
func (srv *Server) Kill() {
	srv.udp.Close()
	srv.tcp.Sever()
	srv.stop()
}

func (srv *Server) stop() {
	srv.stopped.Do(func() {
		srv.mu.Lock() // a task is started only under the mutex, or by another task or a handler
		srv.end()
		srv.mu.Unlock()
		if srv.rpc != nil {
			srv.rpc.Stop()
		}
		if srv.member != nil {
			srv.member.Close()
		}
		srv.tasks.Wait()
		if srv.hall != nil {
			srv.hall.Close()
			srv.peers.close()
		}
		if srv.recorder != nil {
			srv.recorder.Close()
		}
		if srv.registry != nil {
			srv.registry.Close()
		}
		srv.logs.close()
	})
}

// runningMatches returns the matches that tick here.
func (srv *Server) runningMatches() (matches []*hall.Match) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, m := range srv.matches {
		if m.running != nil {
			matches = append(matches, m.running)
		}
	}
	return matches
}

// reservation is a number of the process's seats. The process's mutex guards it.
type reservation struct{ seats int }

// reserve changes a reservation. Call it with the mutex held.
func (srv *Server) reserve(r *reservation, seats int) {
	if seats != r.seats {
		srv.load, r.seats = srv.load+seats-r.seats, seats
		srv.member.Update(func(self *record.Process) { self.Load = uint32(srv.load) })
	}
}

// hasRoom reports whether the process takes a further match. Call it with the mutex held.
func (srv *Server) hasRoom(seats int) bool {
	return srv.windDown == nil && !srv.lateness.overloaded.Load() && srv.load+seats <= srv.cfg.Capacity
}
