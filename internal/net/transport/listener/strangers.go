package listener

import (
	"net"
	"net/http"
	"sync"
)

// Strangers is the limit of [TCP] for an HTTP server, whose connections count until they are upgraded.
type Strangers struct {
	limit *evictingLimit
	// leave holds a function for each net.Conn.
	leave sync.Map
}

// NewStrangers allows so many connections.
func NewStrangers(limit int) *Strangers { return &Strangers{limit: newEvictingLimit(limit)} }

// Track is an [http.Server.ConnState].
func (s *Strangers) Track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		// Closing TLS can wait for the peer.
		s.leave.Store(conn, s.limit.join(sourceOf(conn.RemoteAddr()), func() { go conn.Close() }))
	case http.StateHijacked, http.StateClosed:
		if leave, ok := s.leave.LoadAndDelete(conn); ok {
			leave.(func())()
		}
	}
}
