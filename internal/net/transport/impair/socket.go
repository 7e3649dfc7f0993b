package impair

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Socket is a net.PacketConn behind a [Link]. It has no deadlines, and one
// goroutine at a time may read it.
type Socket struct {
	// Not embedded: quic-go would find its batch methods and go around the link.
	udp     *net.UDPConn
	link    atomic.Pointer[Link]
	in, out *delayLine

	closed  chan struct{}
	close   sync.Once
	running sync.WaitGroup
}

// Wrap puts udp behind link, and takes ownership of it.
func Wrap(udp *net.UDPConn, link Link) *Socket {
	s := &Socket{udp: udp, in: newDelayLine(), out: newDelayLine(), closed: make(chan struct{})}
	s.SetLink(link)
	s.running.Go(s.receive)
	s.running.Go(s.send)
	return s
}

// SetLink changes the link for the packets that enter it from now on.
func (s *Socket) SetLink(link Link) { s.link.Store(&link) }

func (s *Socket) receive() {
	for {
		p := packets.Get().(*packet)
		var err error
		p.size, p.peer, err = s.udp.ReadFromUDPAddrPort(p.buffer[:])
		if err == nil {
			s.in.put(p, s.link.Load())
		} else if errors.Is(err, net.ErrClosed) {
			return
		}
	}
}

func (s *Socket) send() {
	write := func(p *packet) {
		_, _ = s.udp.WriteToUDPAddrPort(p.buffer[:p.size], p.peer) // A failure is one more loss.
		packets.Put(p)
	}
	for p := s.out.take(s.closed); p != nil; p = s.out.take(s.closed) {
		write(p)
	}
	for range len(s.out.inFlight) {
		write(<-s.out.inFlight)
	}
	s.udp.Close()
}

// ReadFrom returns the next packet to have crossed the link.
func (s *Socket) ReadFrom(b []byte) (int, net.Addr, error) {
	p := s.in.take(s.closed)
	if p == nil {
		return 0, nil, net.ErrClosed
	}
	defer packets.Put(p)
	return copy(b, p.buffer[:p.size]), net.UDPAddrFromAddrPort(p.peer), nil
}

// WriteTo puts a packet on the link. It never blocks.
func (s *Socket) WriteTo(b []byte, to net.Addr) (int, error) {
	peer, ok := to.(*net.UDPAddr)
	if !ok {
		return 0, net.InvalidAddrError("not a UDP address")
	}
	if len(b) <= maxPacketBytes {
		p := packets.Get().(*packet)
		p.size, p.peer = copy(p.buffer[:], b), peer.AddrPort()
		s.out.put(p, s.link.Load())
	}
	return len(b), nil
}

// Close sends at once what is still on its way out, and closes the socket.
func (s *Socket) Close() error {
	s.close.Do(func() { close(s.closed) })
	s.running.Wait()
	return nil
}

// LocalAddr returns the socket's address.
func (s *Socket) LocalAddr() net.Addr { return s.udp.LocalAddr() }

// SetDeadline is not supported. Close the socket to end a read.
func (*Socket) SetDeadline(time.Time) error { return errors.ErrUnsupported }

// SetReadDeadline is not supported.
func (*Socket) SetReadDeadline(time.Time) error { return errors.ErrUnsupported }

// SetWriteDeadline is not supported.
func (*Socket) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }

// SetReadBuffer sizes the kernel's buffer. Without it quic-go logs a warning.
func (s *Socket) SetReadBuffer(bytes int) error { return s.udp.SetReadBuffer(bytes) }

// SetWriteBuffer sizes the kernel's buffer.
func (s *Socket) SetWriteBuffer(bytes int) error { return s.udp.SetWriteBuffer(bytes) }

// SyscallConn lets quic-go check the sizes of the buffers.
func (s *Socket) SyscallConn() (syscall.RawConn, error) { return s.udp.SyscallConn() }
