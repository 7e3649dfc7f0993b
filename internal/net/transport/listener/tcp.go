package listener

import (
	"net"
	"sync"
)

// TCP is a listener with a limit on the connections that are unauthenticated. When it is full, a new one takes
// the place of the oldest from the source that has most.
type TCP struct {
	net.Listener
	unauthenticated *evictingLimit

	mu    sync.Mutex
	conns map[string]*tcpConn // by remote address
}

// LimitTCP puts the limit on a TCP listener.
func LimitTCP(inner net.Listener, limit int) *TCP {
	return &TCP{Listener: inner, unauthenticated: newEvictingLimit(limit), conns: map[string]*tcpConn{}}
}

// Accept implements [net.Listener].
func (l *TCP) Accept() (net.Conn, error) {
	inner, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	// Whoever serves an evicted connection finds it closed, and closes it too.
	c := &tcpConn{Conn: inner, listener: l, leave: l.unauthenticated.join(sourceOf(inner.RemoteAddr()), func() { inner.Close() })}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conns[c.RemoteAddr().String()] = c
	return c, nil
}

// Vouch marks the connection from an address as authenticated, which takes it out of the limit.
func (l *TCP) Vouch(remote net.Addr) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.conns[remote.String()]; c != nil {
		c.leave()
	}
}

// Sever closes the listener and every connection, with no word to their peers.
func (l *TCP) Sever() {
	l.Close()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, c := range l.conns {
		c.Conn.Close()
	}
}

// Conns returns how many connections are open.
func (l *TCP) Conns() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.conns)
}

type tcpConn struct {
	net.Conn
	listener *TCP
	leave    func()
}

func (c *tcpConn) Close() error {
	c.leave()
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	if remote := c.RemoteAddr().String(); c.listener.conns[remote] == c {
		delete(c.listener.conns, remote)
	}
	return c.Conn.Close()
}
