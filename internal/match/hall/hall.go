// Package hall runs matches over game connections. A session process and a hosting player both use it; it knows
// neither etcd nor gRPC.
//
// One mechanism serves reconnect, hand-off, crash recovery and host migration. A match is its checkpoint, and a
// seat is a key that any holder of the checkpoint can check. A client that has lost its connection, or is told
// to gather, shows its key at the owner and at the standby. The standby parks it, and seats it the moment that
// it becomes the owner.
//
// A hall decides nothing about a match's life. With [Config.Supervised], a match withholds what it would tell the
// world, and its supervisor says when that is safe: see [Match.Release] and [Slot.Conclude].
package hall

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/net/token"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/sessioncore"
)

// Config describes a hall. Only Game is required.
type Config struct {
	Game *sessioncore.Game
	// Keys checks join tokens. Without it, players join by invite alone.
	Keys token.Keys
	// GRPC tells clients that requests are served on TCP too.
	GRPC bool
	// Supervised is for matches that another process could recover. Any other releases its answers and durable jobs
	// at once, and concludes as soon as its result is final.
	Supervised bool
	// OnTick hears how late each tick of [Match.Run] began and how long it took. It must not block.
	OnTick func(late, took, interval time.Duration)
	// OnRelease hears how long each answer, durable job or kick was withheld. It must not block.
	OnRelease func(waited time.Duration)
	// OnSample hears what each match of [Match.Run] did, once a second and when it stops. It must not block.
	OnSample func(Sample)
	// OnSave hears what came of each attempt to save a persistent world. It must not block.
	OnSave func(error)
	// Recorder, if set, writes a replay of each match of [Match.Run].
	Recorder *replay.Recorder
	Limits   listener.Config
	Logger   *slog.Logger
}

// Hall is one UDP port and the matches behind it.
type Hall struct {
	// Identity holds the certificates that clients pin.
	Identity *identity.Identity

	config   Config
	log      *slog.Logger
	listener *listener.Listener
	closing  context.Context
	close    context.CancelFunc
	running  sync.WaitGroup
	saving   atomic.Int64

	mu      sync.Mutex
	slots   map[string]*Slot
	started uint64
}

// Open starts to accept connections. It owns the socket from then on, also if it fails.
func Open(socket *net.UDPConn, config Config) (*Hall, error) {
	id, err := identity.New()
	if err != nil {
		socket.Close()
		return nil, err
	}
	h := &Hall{Identity: id, config: config, log: cmp.Or(config.Logger, slog.Default()), slots: map[string]*Slot{}}
	if h.listener, err = listener.Listen(socket, id, config.Limits); err != nil {
		return nil, err
	}
	h.closing, h.close = context.WithCancel(context.Background())
	h.running.Go(h.accept)
	h.running.Go(h.publishPins)
	h.running.Go(func() {
		if err := id.Run(h.closing); err != nil {
			h.log.Error("cannot renew the certificate; restart this process", "error", err)
		}
	})
	return h, nil
}

// Port returns the number of the UDP port.
func (h *Hall) Port() int { return h.listener.Addr().(*net.UDPAddr).Port }

// Pins returns the pins of the current and the next certificate.
func (h *Hall) Pins() [][]byte { return transport.PinBytes(h.Identity.Pins()) }

// Adopt serves a connection that has come through a gateway. It must not be called during or after [Hall.Close].
func (h *Hall) Adopt(conn transport.Conn) { h.listener.Adopt(conn) }

// Connections returns the listener's counts.
func (h *Hall) Connections() listener.Stats { return h.listener.Stats() }

// Close stops every match, waits for jobs and for players to receive their results, and frees the port.
func (h *Hall) Close() {
	h.close()
	h.running.Wait()
	h.listener.Close()
}

func (h *Hall) accept() {
	for {
		conn, err := h.listener.Accept(h.closing)
		if err != nil {
			return
		}
		h.running.Go(func() { h.serve(conn) })
	}
}

// publishPins keeps connected players able to come back after a rotation.
func (h *Hall) publishPins() {
	for {
		_, rotated := h.Identity.Watch()
		for _, m := range h.matches() {
			m.redirect.Store(true)
		}
		select {
		case <-rotated:
		case <-h.closing.Done():
			return
		}
	}
}

func (h *Hall) matches() []*Match {
	h.mu.Lock()
	defer h.mu.Unlock()
	var matches []*Match
	for _, r := range h.slots {
		if r.match != nil {
			matches = append(matches, r.match)
		}
	}
	return matches
}
