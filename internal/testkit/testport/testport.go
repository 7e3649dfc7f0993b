// Package testport keeps a loopback port for one test while nothing listens on it.
//
// A server on port 0 gives its port back when it stops. Its clients go on dialling, and if the system has passed the
// port to a server of another test, they get that server's answers. So a server that stops before its clients, or
// whose address must be known before it starts, listens on a reserved port.
package testport

import (
	"net"
	"testing"

	"github.com/tickhall/tickhall/internal/net/transport/listener"
)

// Reserve returns an address that is reserved until the test ends.
func Reserve(t testing.TB) string {
	t.Helper()
	address, release, err := Hold()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	return address
}

// Hold returns an address that is free for TCP and UDP. A server that names it can listen there, but until release
// is called, no TCP listener on port 0 is given it. An open connection to a closed listener has just that effect.
func Hold() (address string, release func(), err error) {
	tcp, udp, err := listener.Bind("127.0.0.1:0")
	if err != nil {
		return "", nil, err
	}
	defer tcp.Close()
	defer udp.Close()
	address = tcp.Addr().String()
	dialled, err := net.Dial("tcp", address)
	if err != nil {
		return "", nil, err
	}
	accepted, err := tcp.Accept()
	if err != nil {
		dialled.Close()
		return "", nil, err
	}
	return address, func() { dialled.Close(); accepted.Close() }, nil
}
