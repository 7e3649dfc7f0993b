package listener

import (
	"net"
	"testing"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

// So many real handshakes would time out on a slow machine, so this calls the hooks as quic-go does.
func TestLimitHandshakesByDefault(t *testing.T) {
	id, err := identity.New()
	if err != nil {
		t.Fatal(err)
	}
	socket, err := BindUDP("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l, err := Listen(socket, id, Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	unproved := 0
	for host, want := range []int{128 + 512, 512, 512, 2048 - 128 - 3*512, 0} {
		client, admitted := &quic.ClientInfo{RemoteAddr: &net.UDPAddr{IP: net.IPv4(192, 0, 2, byte(host))}}, 0
		for range 1000 {
			client.AddrVerified = l.endpoint.VerifySourceAddress(client.RemoteAddr)
			if !client.AddrVerified {
				unproved++
			}
			if _, err := l.endpoint.ConnContext(t.Context(), client); err == nil {
				admitted++
			}
		}
		if admitted != want || unproved != 128 {
			t.Errorf("host %d has %d handshakes, and %d got no Retry; want %d and 128", host, admitted, unproved, want)
		}
	}
}
