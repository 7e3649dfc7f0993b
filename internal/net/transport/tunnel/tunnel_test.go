package tunnel

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

const interval = time.Second / 30

// path has a buffer that never fills, like those of TCP and a proxy together. It delivers the server's bytes at a rate.
type path struct {
	net.Conn
	queue chan []byte
	// perSecond is 0 while the path stalls.
	perSecond atomic.Int64
	delay     atomic.Int64
}

func (p *path) Write(data []byte) (int, error) {
	p.queue <- slices.Clone(data)
	return len(data), nil
}

func (p *path) deliver(t *testing.T) {
	type packet struct {
		data []byte
		due  time.Time
	}
	flying := make(chan packet, 1<<16)
	defer close(flying)
	go func() {
		for next := range flying {
			time.Sleep(time.Until(next.due))
			_, _ = p.Conn.Write(next.data)
		}
	}()
	for {
		select {
		case data := <-p.queue:
			for p.perSecond.Load() == 0 && t.Context().Err() == nil {
				time.Sleep(time.Millisecond)
			}
			time.Sleep(time.Duration(len(data)) * time.Second / time.Duration(max(p.perSecond.Load(), 1000)))
			flying <- packet{data, time.Now().Add(time.Duration(p.delay.Load()))}
		case <-t.Context().Done():
			return
		}
	}
}

// onPath runs a test on virtual time, with a fast path whose round trip is 100 ms.
func onPath(t *testing.T, test func(t *testing.T, p *path, server, client transport.Conn)) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		p := &path{Conn: far, queue: make(chan []byte, 1<<16)}
		p.perSecond.Store(10e6)
		p.delay.Store(int64(100 * time.Millisecond))
		go p.deliver(t)
		server := Serve(p, netip.MustParseAddrPort("192.0.2.7:0"))
		client, err := Open(t.Context(), near)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			client.Close(transport.CodeNormal, "")
			server.Close(transport.CodeNormal, "")
			time.Sleep(time.Minute)
		})
		test(t, p, server, client)
	})
}

// streamSnapshots sends snapshots of up to a size, as a match does. It returns the age of each datagram that arrived, and their bytes.
func streamSnapshots(server, client transport.Conn, size int, lasting time.Duration) (ages []time.Duration, total int) {
	for end := time.Now().Add(lasting); time.Now().Before(end); time.Sleep(interval) {
		for left := min(server.Budget(interval), size); left >= 8; left -= transport.MaxDatagram {
			datagram := make([]byte, min(left, transport.MaxDatagram))
			binary.BigEndian.PutUint64(datagram, uint64(time.Now().UnixNano()))
			_ = server.SendDatagram(datagram)
		}
		for datagram, ok := client.PollDatagram(); ok; datagram, ok = client.PollDatagram() {
			ages = append(ages, time.Since(time.Unix(0, int64(binary.BigEndian.Uint64(datagram)))))
			total += len(datagram)
		}
	}
	return ages, total
}

func TestAFastPathCarriesLargeSnapshotsWhole(t *testing.T) {
	onPath(t, func(t *testing.T, _ *path, server, client transport.Conn) {
		streamSnapshots(server, client, 10_000, 2*time.Second)
		if _, total := streamSnapshots(server, client, 10_000, 10*time.Second); total < 2_950_000 {
			t.Errorf("%d bytes of 3,000,000 arrived", total)
		}
	})
}

func TestASlowPathGetsSmallerSnapshotsAndNoQueue(t *testing.T) {
	for perSecond, bound := range map[int]time.Duration{5_000: 1500 * time.Millisecond, 20_000: 700 * time.Millisecond, 60_000: 500 * time.Millisecond} {
		onPath(t, func(t *testing.T, p *path, server, client transport.Conn) {
			p.perSecond.Store(int64(perSecond))
			streamSnapshots(server, client, 3000, 20*time.Second)
			ages, total := streamSnapshots(server, client, 3000, time.Minute)
			// With no skipping the last would be over 20 s old, even on the fastest of these.
			if oldest := slices.Max(ages); oldest > bound || total < perSecond*60*6/10 {
				t.Errorf("at %d B/s, %d B/s arrived, up to %v old", perSecond, total/60, oldest)
			}
		})
	}
}

func TestAStallLeavesFewStaleSnapshots(t *testing.T) {
	onPath(t, func(t *testing.T, p *path, server, client transport.Conn) {
		streamSnapshots(server, client, 400, time.Second)
		p.perSecond.Store(0)
		streamSnapshots(server, client, 400, 5*time.Second)
		p.perSecond.Store(10e6)
		ages, _ := streamSnapshots(server, client, 400, time.Second)
		stale := slices.IndexFunc(ages, func(age time.Duration) bool { return age < 200*time.Millisecond })
		if stale < 0 || stale > 10 || len(ages) < 25 {
			t.Errorf("after a stall of 150 snapshots, these came: %v", ages)
		}
	})
}

func TestAPathThatBecomesLongerIsUsedInFullAgain(t *testing.T) {
	for _, trip := range []time.Duration{130 * time.Millisecond, 150 * time.Millisecond, 190 * time.Millisecond, 600 * time.Millisecond} {
		onPath(t, func(t *testing.T, p *path, server, client transport.Conn) {
			streamSnapshots(server, client, 1000, time.Second)
			p.delay.Store(int64(trip))
			streamSnapshots(server, client, 1000, 5*time.Second)
			if _, total := streamSnapshots(server, client, 1000, 10*time.Second); total < 295_000 {
				t.Errorf("at %v, %d bytes of 300,000 arrived", trip, total)
			}
		})
	}
}

func TestAStreamThatNobodyReadsHoldsUpNoDatagramAndLosesNothing(t *testing.T) {
	onPath(t, func(t *testing.T, _ *path, server, client transport.Conn) {
		world := bytes.Repeat([]byte("0123456789"), 100_000)
		out, _ := server.AcceptStream(t.Context())
		in, _ := client.OpenStream(t.Context())
		go func() {
			_, _ = out.Write(world)
			_ = out.CloseWrite()
		}()
		if ages, _ := streamSnapshots(server, client, 400, 2*time.Second); len(ages) < 50 {
			t.Errorf("%d of 60 snapshots arrived", len(ages))
		}
		if got, err := io.ReadAll(in); err != nil || !bytes.Equal(got, world) {
			t.Errorf("read %d bytes: %v", len(got), err)
		}
	})
}

func TestTheReasonForACloseArrives(t *testing.T) {
	onPath(t, func(t *testing.T, _ *path, server, client transport.Conn) {
		server.Close(23, "читы\n")
		_, err := client.ReceiveDatagram(t.Context())
		if closed, _ := errors.AsType[*transport.CloseError](err); closed == nil || *closed != (transport.CloseError{Code: 23, Reason: "читы ", Remote: true}) {
			t.Errorf("the client heard %v", err)
		}
	})
}

func TestAQuietTunnelLastsAndASilentOneIsLost(t *testing.T) {
	onPath(t, func(t *testing.T, p *path, server, client transport.Conn) {
		time.Sleep(time.Hour)
		if err := errors.Join(server.Err(), client.Err()); err != nil {
			t.Fatal(err)
		}
		p.perSecond.Store(0)
		time.Sleep(17 * time.Second)
		if !errors.Is(client.Err(), transport.ErrLost) {
			t.Errorf("the client has %v", client.Err())
		}
	})
}

// hear returns a server that has been sent some bytes, by a client that reads nothing.
func hear(t *testing.T, sent []byte) *conn {
	near, far := net.Pipe()
	server := Serve(far, netip.AddrPort{})
	t.Cleanup(func() { near.Close() })
	_, _ = near.Write(sent)
	synctest.Wait()
	return server.(*conn)
}

// fullWindow is 128 KiB of the stream, in the largest frames.
func fullWindow() (frames []byte) {
	for payload := range slices.Chunk(make([]byte, 128<<10), 4000) {
		frames = appendFrame(frames, streamFrame, payload)
	}
	return frames
}

func TestLimitOnSilence(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := hear(t, appendFrame(nil, ackFrame, make([]byte, ackBytes)))
		time.Sleep(15 * time.Second)
		synctest.Wait()
		if err := server.Err(); err != nil {
			t.Errorf("after 15 s: %v", err)
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if err := server.Err(); !errors.Is(err, transport.ErrLost) {
			t.Errorf("at the next heartbeat: %v", err)
		}
	})
}

func TestLimitsOnWhatAPeerCanMakeATunnelHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if err := hear(t, fullWindow()).Err(); err != nil {
			t.Errorf("at the limits: %v", err)
		}
	})
	for want, sent := range map[string][]byte{
		"the limit is 4000":    appendFrame(nil, streamFrame, make([]byte, 4001)),
		"cannot have 1151":     appendFrame(nil, datagramFrame, make([]byte, transport.MaxDatagram+1)),
		"overrun":              appendFrame(fullWindow(), streamFrame, []byte{1}),
		"more than was sent":   appendFrame(nil, ackFrame, []byte{0, 0, 0, 1, 0, 0, 0, 0}),
		"read more than was":   appendFrame(nil, ackFrame, []byte{0, 0, 0, 0, 0, 0, 0, 1}),
		"kind 3 cannot have 0": appendFrame(nil, ackFrame, nil),
	} {
		synctest.Test(t, func(t *testing.T) {
			if err := hear(t, sent).Err(); !errors.Is(err, transport.ErrLost) || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
	synctest.Test(t, func(t *testing.T) {
		server := hear(t, bytes.Repeat(appendFrame(appendFrame(nil, 99, []byte("of a later release")), datagramFrame, []byte{1}), 1000))
		accepted := 0
		for range 1000 {
			if server.SendDatagram(make([]byte, transport.MaxDatagram)) == nil {
				accepted++
			}
		}
		if server.Err() != nil || len(server.unread) != maxUnread || accepted > 64 {
			t.Errorf("it holds %d datagrams in and %d out: %v", len(server.unread), accepted, server.Err())
		}
	})
}

func FuzzFrames(f *testing.F) {
	f.Add(appendClose(appendFrame(appendFrame(appendFrame(nil, datagramFrame, []byte{1}), streamFrame, []byte("hello")), ackFrame, make([]byte, ackBytes)), 17, "bye"))
	f.Fuzz(func(t *testing.T, sent []byte) {
		synctest.Test(t, func(t *testing.T) {
			if server := hear(t, sent); server.stream.unread.Len() > min(len(sent), streamWindow) || len(server.unread) > maxUnread {
				t.Error("it holds more than its limits allow")
			}
		})
	})
}
