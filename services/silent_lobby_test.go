package services_test

import (
	"io"
	"net"
	"sync/atomic"
	"testing"

	"github.com/tickhall/tickhall/clientsdk"
)

// forgetful is a NAT that can forget its connections, and tell nobody.
type forgetful struct {
	net.Listener
	era atomic.Int32
}

func (n *forgetful) serve(to string) {
	for {
		near, err := n.Accept()
		if err != nil {
			return
		}
		far, era := must(net.Dial("tcp", to)), n.era.Load()
		go n.copy(near, far, era)
		go n.copy(far, near, era)
	}
}

func (n *forgetful) copy(to, from net.Conn, era int32) {
	defer to.Close()
	for buffer := make([]byte, 4096); ; {
		size, err := from.Read(buffer)
		if err != nil {
			return
		}
		var sink io.Writer = to
		if n.era.Load() != era {
			sink = io.Discard
		}
		_, _ = sink.Write(buffer[:size])
	}
}

func TestAClientDialsAgainWhenItsConnectionToTheLobbyGoesSilent(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "")
	nat := &forgetful{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	defer nat.Close()
	go nat.serve(f.config.Listen)
	client := f.client(clientsdk.LobbyConfig{Addresses: []string{nat.Addr().String()}})
	must(client.SignIn(f.ctx))
	nat.era.Add(1)
	_, err := client.CreateParty(f.ctx)
	f.ok(err)
}
