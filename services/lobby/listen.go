package lobby

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby/internal/web"
)

const (
	maxHeaderBytes = 32 << 10
	// maxStreams limits the calls on one HTTP/2 connection, which a proxy or a backend shares among many players.
	maxStreams = 1000
	// An HTTP/2 peer that has been silent for pingAfter is pinged, and dropped 15 s later.
	pingAfter   = 30 * time.Second
	idleTimeout = 2 * time.Minute
	// sendTimeout is how long a caller has for a TLS handshake, for a request's headers, and for its body.
	sendTimeout = 10 * time.Second
)

// listen binds the port and prepares its server.
func (s *Server) listen() (err error) {
	s.listener, err = s.bind()
	if err != nil {
		return err
	}
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetHTTP2(true)
	protocols.SetUnencryptedHTTP2(true)

	rpc := grpc.NewServer(grpc.MaxRecvMsgSize(maxKeyedBytes), grpc.UnaryInterceptor(s.unary), grpc.StreamInterceptor(s.stream))
	tickhallv1grpc.RegisterLobbyServiceServer(rpc, lobbyAPI{Server: s})
	tickhallv1grpc.RegisterRatingServiceServer(rpc, ratingAPI{Server: s})
	tickhallv1grpc.RegisterRoomServiceServer(rpc, roomAPI{Server: s})
	tickhallv1grpc.RegisterBackendServiceServer(rpc, backendAPI{Server: s})
	tickhallv1grpc.RegisterOperatorServiceServer(rpc, operatorAPI{Server: s})
	tickhallv1grpc.RegisterAccountServiceServer(rpc, accountAPI{Server: s})
	tickhallv1grpc.RegisterSavedDataServiceServer(rpc, savedDataAPI{Server: s})
	tickhallv1grpc.RegisterPrivacyServiceServer(rpc, privacyAPI{Server: s})
	grpc_health_v1.RegisterHealthServer(rpc, s.health)
	reflection.Register(rpc)
	admission := newAdmission(s)
	handler, err := web.NewHandler(web.Config{RPC: rpc, Public: playerServices, Pages: s.cfg.Handlers, Admit: admission.admit, BodyTimeout: sendTimeout})
	if err != nil {
		return err
	}
	s.http = &http.Server{
		Handler: handler, Protocols: &protocols, ConnState: admission.countConn,
		ReadHeaderTimeout: sendTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: maxStreams, SendPingTimeout: pingAfter, WriteByteTimeout: pingAfter,
			// By default a connection could make the replica buffer a megabyte in each of these.
			MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 128 << 10,
		},
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug), // strangers' failed handshakes
	}
	return nil
}

func (s *Server) bind() (net.Listener, error) {
	const remedy = "give --listen as host:port, with an address of this machine"
	address, err := net.ResolveTCPAddr("tcp", s.cfg.Listen)
	secure := s.cfg.CertFile != ""
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, remedy)
	case secure:
		if err := s.loadCertificate(); err != nil {
			return nil, err
		}
	case !s.cfg.Plaintext && !address.IP.IsLoopback():
		return nil, fmt.Errorf("%s is not loopback, so tokens would cross the network in the clear; "+
			"give --tls-cert and --tls-key, or --plaintext behind a proxy that ends TLS", s.cfg.Listen)
	}
	listener, err := net.ListenTCP("tcp", address)
	switch {
	case transport.AddressInUse(err):
		return nil, fmt.Errorf("the lobby's address %s is in use; stop what listens there, or choose another with --listen", s.cfg.Listen)
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, remedy)
	case !secure:
		return listener, nil
	}
	return tls.NewListener(listener, &tls.Config{
		NextProtos:     []string{"h2", "http/1.1"},
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return s.certificate.Load(), nil },
	}), nil
}

// The services are views of one replica. By the time that a method runs, its caller has been admitted.
type (
	lobbyAPI struct {
		tickhallv1grpc.UnsafeLobbyServiceServer
		*Server
	}
	backendAPI struct {
		tickhallv1grpc.UnsafeBackendServiceServer
		*Server
	}
	operatorAPI struct {
		tickhallv1grpc.UnsafeOperatorServiceServer
		*Server
	}
	accountAPI struct {
		tickhallv1grpc.UnsafeAccountServiceServer
		*Server
	}
	savedDataAPI struct {
		tickhallv1grpc.UnsafeSavedDataServiceServer
		*Server
	}
	privacyAPI struct {
		tickhallv1grpc.UnsafePrivacyServiceServer
		*Server
	}
)
