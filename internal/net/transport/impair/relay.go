package impair

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
)

// Relay is a NAT on loopback, for tests. Clients dial [Relay.Addr] in place of
// the server, and each gets a port and a link of its own.
type Relay struct {
	front   *net.UDPConn
	server  *net.UDPAddr
	running sync.WaitGroup

	mu     sync.Mutex
	link   Link
	routes map[netip.AddrPort]*Socket // By client.
}

// NewRelay starts a relay to server, a host and port on this machine.
func NewRelay(server string, link Link) (*Relay, error) {
	if err := link.Validate(); err != nil {
		return nil, err
	}
	address, err := net.ResolveUDPAddr("udp", server)
	if err != nil {
		return nil, fmt.Errorf("relay to %s: %w", server, err)
	}
	front, err := net.ListenUDP("udp", &net.UDPAddr{IP: address.IP})
	if err != nil {
		return nil, fmt.Errorf("relay to %s: %w", server, err)
	}
	r := &Relay{front: front, server: address, link: link, routes: map[netip.AddrPort]*Socket{}}
	r.running.Go(r.forward)
	return r, nil
}

// Addr returns the address for clients to dial.
func (r *Relay) Addr() string { return r.front.LocalAddr().String() }

// SetLink changes every client's link. A Loss of 1 cuts them off.
func (r *Relay) SetLink(link Link) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.link = link
	for _, route := range r.routes {
		route.SetLink(link)
	}
}

// Rebind forgets all ports, as a NAT that restarts does. A client's next packet
// reaches the server from a new one.
func (r *Relay) Rebind() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, route := range r.routes {
		route.Close()
	}
	clear(r.routes)
}

// Close stops the relay and waits for its goroutines.
func (r *Relay) Close() {
	r.front.Close()
	r.running.Wait()
}

func (r *Relay) forward() {
	defer r.Rebind()
	buffer := make([]byte, maxPacketBytes)
	for {
		n, client, err := r.front.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			continue
		}
		if route, err := r.route(client); err == nil {
			_, _ = route.WriteTo(buffer[:n], r.server) // A failure is one more loss.
		}
	}
}

func (r *Relay) route(client netip.AddrPort) (*Socket, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if route, ok := r.routes[client]; ok {
		return route, nil
	}
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: r.server.IP})
	if err != nil {
		return nil, err
	}
	route := Wrap(udp, r.link)
	r.routes[client] = route
	r.running.Go(func() {
		buffer := make([]byte, maxPacketBytes)
		for {
			n, _, err := route.ReadFrom(buffer)
			if err != nil {
				return
			}
			_, _ = r.front.WriteToUDPAddrPort(buffer[:n], client)
		}
	})
	return route, nil
}
