package session

import (
	"net"

	"google.golang.org/grpc/credentials"

	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
)

// tunnelSplitter takes gateways' connections off the gRPC port, by their ALPN.
type tunnelSplitter struct {
	credentials.TransportCredentials
	srv *Server
}

// ServerHandshake runs under gRPC's deadline for a new connection, and stopping the server waits for it.
func (t tunnelSplitter) ServerHandshake(raw net.Conn) (net.Conn, credentials.AuthInfo, error) {
	conn, auth, err := t.TransportCredentials.ServerHandshake(raw)
	if info, _ := auth.(credentials.TLSInfo); err != nil || info.State.NegotiatedProtocol != tunnel.Protocol {
		return conn, auth, err
	}
	player, err := tunnel.ReadPreface(conn, t.srv.member.Self().GatewayKey)
	if err != nil {
		return nil, nil, err
	}
	// From here on the hall counts it, and against the player's address.
	t.srv.tcp.Vouch(conn.RemoteAddr())
	t.srv.hall.Adopt(tunnel.Serve(conn, player))
	return nil, nil, credentials.ErrConnDispatched
}
