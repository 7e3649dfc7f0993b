// Package session is a session process for any game: it registers in etcd, runs the matches that lobbies place on
// it, stands by for other processes' matches, and hands its own off when it drains.
//
// A running match needs neither a lobby nor etcd. They are needed to start one, to change its owner, and to record
// its result, which waits for them. docs/reliability.md says what each fault costs.
package session

import (
	"context"
	"net"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/tickhall/tickhall/internal/hall"
	"github.com/tickhall/tickhall/internal/registry"
	"github.com/tickhall/tickhall/internal/registry/record"
	"github.com/tickhall/tickhall/internal/replay"
	"github.com/tickhall/tickhall/internal/transport"
	"github.com/tickhall/tickhall/internal/transport/listener"
	"github.com/tickhall/tickhall/internal/wait"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// resultTimeout is how long a closing process waits for etcd to take its last results.
const resultTimeout = 3 * time.Second

// Process is a running session process. Its methods are safe for concurrent use.
type Process struct {
	cfg      Config
	udp      *net.UDPConn
	hall     *hall.Hall
	rpc      *grpc.Server
	registry *registry.Registry
	member   *registry.Member
	peers    *peers
	recorder *replay.Recorder
	counters counters
	metrics  *metrics

	life    context.Context
	end     context.CancelFunc
	tasks   sync.WaitGroup
	stopped sync.Once

	ordered    chan struct{} // closed by an operator's order
	draining   context.Context
	startDrain context.CancelFunc

	mu      sync.Mutex
	owned   map[string]*owned
	spares  map[string]*spare
	load    int           // seats reserved
	busy    int           // matches whose work here is unfinished, and take-overs under way
	settled chan struct{} // signalled when busy falls
	closing bool
}

// Start returns once the process takes matches. It runs until [Process.Close]; ctx bounds the start alone.
func Start(ctx context.Context, cfg Config) (*Process, error) {
	if err := cfg.complete(); err != nil {
		return nil, err
	}
	tcp, udp, err := listener.Bind(cfg.Listen)
	if err != nil {
		return nil, err
	}
	p := &Process{
		cfg: cfg, udp: udp, ordered: make(chan struct{}), settled: make(chan struct{}, 1),
		owned: map[string]*owned{}, spares: map[string]*spare{},
	}
	p.life, p.end = context.WithCancel(context.Background())
	p.draining, p.startDrain = context.WithCancel(context.Background())
	if err := p.start(ctx, tcp); err != nil {
		tcp.Close()
		udp.Close()
		p.stop()
		return nil, err
	}
	p.cfg.Logger.Info("session process is listening", "address", p.cfg.Advertise,
		"game", cfg.Game.Name(), "version", cfg.Game.Version(), "capacity", cfg.Capacity)
	return p, nil
}

func (p *Process) start(ctx context.Context, tcp net.Listener) (err error) {
	cfg := &p.cfg
	if err := cfg.settle(p.udp.LocalAddr().(*net.UDPAddr)); err != nil {
		return err
	}
	cfg.Logger = cfg.Logger.With("process", cfg.Name)
	recordMatch, err := p.openReplays()
	if err != nil {
		return err
	}
	if p.registry, err = registry.Open(ctx, cfg.Etcd, cfg.Logger); err != nil {
		return err
	}
	p.member, err = p.registry.Join(ctx, &record.Process{
		Name: cfg.Name, Address: cfg.Advertise, PeerAddress: cfg.PeerAddress, Region: cfg.Region, Node: cfg.Node,
		Game: cfg.Game.Name(), Version: cfg.Game.Version(),
	})
	if err != nil {
		return err
	}
	p.metrics = newMetrics(p)
	// Each seat may have a connection that is being replaced, and a parked one for a match that runs elsewhere.
	maxConns := 4*cfg.Capacity + 1024
	p.hall, err = hall.Open(p.udp, hall.Config{
		Game: cfg.Game, Keys: p.member, GRPC: true, OnTick: p.onTick, OnStart: cfg.OnStart, Logger: cfg.Logger,
		OnSample: p.onSample, Limits: listener.Config{MaxConns: maxConns}, Record: recordMatch,
	})
	if err != nil {
		return err
	}
	p.peers = newPeers(p.member, p.hall.Identity)
	p.serveRPC(tcp, maxConns)
	p.tasks.Go(p.publish)
	p.tasks.Go(p.followEvents)
	p.tasks.Go(p.monitor)
	p.tasks.Go(p.sendPulses)
	p.tasks.Go(func() {
		if p.member.AwaitDrainOrder(p.life) {
			close(p.ordered)
		}
	})
	return nil
}

// publish offers the process's seats, now that it has pins to go with them, and keeps the pins fresh.
func (p *Process) publish() {
	for {
		pins, rotated := p.hall.Identity.Watch()
		p.member.Update(func(self *record.Process) {
			self.Pins, self.Capacity = transport.PinBytes(pins), uint32(p.cfg.Capacity)
		})
		select {
		case <-rotated:
		case <-p.life.Done():
			return
		}
	}
}

// Name is what operators call the process.
func (p *Process) Name() string { return p.cfg.Name }

// Addr is where players reach it.
func (p *Process) Addr() string { return p.cfg.Advertise }

// DrainOrdered is closed when an operator orders a drain. The program should then call Drain and Close.
func (p *Process) DrainOrdered() <-chan struct{} { return p.ordered }

// Drain stops the process taking matches, and hands each running one to another process. A match for which none
// has room plays on. Drain returns when no match is left, or else when ctx ends.
func (p *Process) Drain(ctx context.Context) {
	if p.draining.Err() == nil {
		p.cfg.Logger.Info("draining")
	}
	p.startDrain()
	p.member.Update(func(self *record.Process) { self.Draining = true })
	p.awaitIdle(ctx)
}

func (p *Process) awaitIdle(ctx context.Context) {
	defer wait.Signal(p.settled) // for any other who waits
	for {
		p.mu.Lock()
		idle := p.busy == 0
		p.mu.Unlock()
		if idle {
			return
		}
		select {
		case <-p.settled:
		case <-ctx.Done():
			return
		case <-p.life.Done():
			return
		}
	}
}

// Close ends the matches that are left, tells their players why, records their results and leaves the fleet.
func (p *Process) Close() {
	p.mu.Lock()
	p.closing = true
	p.mu.Unlock()
	for _, match := range p.matches() {
		endForShutdown(match)
	}
	ctx, cancel := context.WithTimeout(p.life, resultTimeout)
	defer cancel()
	p.awaitIdle(ctx)
	p.stop()
}

func endForShutdown(match *hall.Match) {
	match.End(tickhallv1.Outcome_OUTCOME_ENDED, "the server was shut down, and no other took the match over")
}

// Kill stops the process as a crash would, with no word to its players or its standbys. It is for trying out
// recovery within one program.
func (p *Process) Kill() {
	p.udp.Close()
	p.stop()
}

func (p *Process) stop() {
	p.stopped.Do(func() {
		p.mu.Lock() // a task is started only under the mutex, or by another task
		p.end()
		p.mu.Unlock()
		p.startDrain()
		if p.rpc != nil {
			p.rpc.Stop()
		}
		if p.member != nil {
			p.member.Close()
		}
		p.tasks.Wait()
		if p.hall != nil {
			p.hall.Close()
			p.peers.close()
		}
		if p.recorder != nil {
			p.recorder.Close()
		}
		if p.registry != nil {
			p.registry.Close()
		}
	})
}

func (p *Process) matches() (matches []*hall.Match) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, o := range p.owned {
		if o.match != nil {
			matches = append(matches, o.match)
		}
	}
	return matches
}

// reservation is a number of the process's seats. The process's mutex guards it.
type reservation struct{ seats int }

// reserve changes a reservation. Call it with the mutex held.
func (p *Process) reserve(r *reservation, seats int) {
	if seats != r.seats {
		p.load, r.seats = p.load+seats-r.seats, seats
		p.member.Update(func(self *record.Process) { self.Load = uint32(p.load) })
	}
}

// hasRoom reports whether the process takes a further match. Call it with the mutex held.
func (p *Process) hasRoom(seats int) bool {
	return p.draining.Err() == nil && !p.closing && !p.counters.overloaded.Load() && p.load+seats <= p.cfg.Capacity
}

// settle undoes a rise of busy.
func (p *Process) settle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy--
	wait.Signal(p.settled)
}
