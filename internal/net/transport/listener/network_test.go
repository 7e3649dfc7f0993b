package listener_test

import (
	"encoding/binary"
	"errors"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

const tick = time.Second / 60

func TestADeadPeerNeverBlocksTheSender(t *testing.T) {
	t.Parallel()
	s := serve(t, listener.Config{IdleTimeout: 3 * time.Second})
	relay := s.relay(impair.Link{})
	_, accepted := s.connect(relay.Addr())
	relay.SetLink(impair.Link{Loss: 1})

	// A send that blocked would return only once the connection was lost.
	snapshot := make([]byte, transport.MaxDatagram)
	eventually(t, "a thousand datagrams are dropped", func() bool {
		for range 20 {
			if err := accepted.SendDatagram(snapshot); !errors.Is(err, transport.ErrQueueFull) {
				check(t, err)
			}
		}
		return accepted.Stats().DatagramsDropped > 1000 && accepted.Budget(tick) == 0
	})
	if err := s.ending(accepted); !errors.Is(err, transport.ErrLost) {
		t.Errorf("ended with %v", err)
	}
}

// medianAge offers three full datagrams a tick to a link that carries a fraction
// of that, and returns how many ticks old they typically arrive.
func medianAge(t *testing.T, paced bool) uint32 {
	s := serve(t, listener.Config{})
	relay := s.relay(impair.Link{RTT: 100 * time.Millisecond})
	client, accepted := s.connect(relay.Addr())
	relay.SetLink(impair.Link{RTT: 100 * time.Millisecond, Loss: 0.05, BytesPerSecond: 50_000})

	var ages []uint32
	snapshot := make([]byte, 1100)
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for now := uint32(0); len(ages) < 100; now++ {
		<-ticker.C
		check(t, errors.Join(s.ctx.Err(), accepted.Err()))
		budget := 3 * len(snapshot)
		if paced {
			budget = min(budget, accepted.Budget(tick))
		}
		binary.BigEndian.PutUint32(snapshot, now)
		for ; budget >= 4; budget -= len(snapshot) {
			_ = accepted.SendDatagram(snapshot[:min(budget, len(snapshot))]) // Unpaced, most are dropped.
		}
		for p, ok := client.PollDatagram(); ok; p, ok = client.PollDatagram() {
			if now > 60 { // Let congestion control find the link's limit first.
				ages = append(ages, now-binary.BigEndian.Uint32(p))
			}
		}
	}
	slices.Sort(ages)
	return ages[len(ages)/2]
}

func TestSnapshotsStayFreshOnACongestedLink(t *testing.T) {
	t.Parallel()
	paced, unpaced := medianAge(t, true), medianAge(t, false)
	t.Logf("median age in ticks: %d within the budget, %d ignoring it", paced, unpaced)
	// The link itself takes 3 ticks, and its buffer up to 6 more.
	if paced > 12 || unpaced < 2*paced {
		t.Fail()
	}
}

func TestTheSmallestPathWorksOverIPv6(t *testing.T) {
	s := serveAt(t, "[::1]:0", listener.Config{})
	client, accepted := s.connect(s.relay(impair.Link{MTU: 1280}).Addr())
	go echo(accepted)
	check(t, call(s.ctx, client, 100_000))
	deliver(t, client, accepted)
	deliver(t, accepted, client)
	if address := accepted.RemoteAddr(); !address.Addr().Is6() {
		t.Errorf("the client is at %v", address)
	}
}

func TestPlayGoesOnWhenTheClientsPortChanges(t *testing.T) {
	s := serve(t, listener.Config{})
	relay := s.relay(impair.Link{RTT: 10 * time.Millisecond})
	client, accepted := s.connect(relay.Addr())
	go echo(accepted)
	for range 3 {
		check(t, call(s.ctx, client, 10))
		before := accepted.RemoteAddr()
		relay.Rebind()
		eventually(t, "the listener follows the client", func() bool {
			_ = client.SendDatagram([]byte("input")) // Some are lost with the old port.
			return accepted.RemoteAddr() != before
		})
		deliver(t, client, accepted)
		deliver(t, accepted, client)
	}
}

func TestClientsJoinAndStayOnATerribleLink(t *testing.T) {
	t.Parallel()
	s := serve(t, listener.Config{})
	go func() {
		for conn, err := s.Accept(s.ctx); err == nil; conn, err = s.Accept(s.ctx) {
			go echo(conn)
			go play(conn, 300)
		}
	}()
	link := impair.Link{RTT: 250 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.2}
	var clients errgroup.Group
	for range 16 {
		clients.Go(func() error {
			conn, err := s.dial(s.address(), quicconn.DialOptions{Link: link, Timeout: patience})
			if err != nil {
				return err
			}
			go play(conn, 40)
			for range 30 {
				if _, err := conn.ReceiveDatagram(s.ctx); err != nil {
					return err
				}
			}
			return call(s.ctx, conn, 500)
		})
	}
	check(t, clients.Wait())
}

// play sends a datagram on every tick that the budget allows, until conn ends.
func play(conn transport.Conn, size int) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for payload := make([]byte, size); conn.Err() == nil; <-ticker.C {
		if conn.Budget(tick) > 0 {
			_ = conn.SendDatagram(payload) // The receiver counts what arrives.
		}
	}
}
