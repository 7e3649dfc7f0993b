package lobby

import (
	"maps"
	"net/http"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	"github.com/tickhall/tickhall/internal/fleet/consolev1"
	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/services/lobby/internal/web"
)

const (
	// maxStreams limits the calls on one HTTP/2 connection, which a proxy or a backend shares among many players.
	maxStreams = 1000
	// An HTTP/2 peer that has been silent for pingAfter is pinged, and dropped 15 s later.
	pingAfter = 30 * time.Second
)

// listen binds the port and prepares its server.
func (s *Server) listen() (err error) {
	s.listener, s.certificate, err = s.cfg.port().Bind()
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
	consolev1.RegisterConsoleServiceServer(rpc, consoleAPI{Server: s})
	grpc_health_v1.RegisterHealthServer(rpc, s.health)
	reflection.Register(rpc)
	admission := newAdmission(s)
	pages := map[string]http.Handler{gateway.Pattern: s.gateway}
	maps.Copy(pages, s.cfg.Handlers)
	handler, err := web.NewHandler(web.Config{RPC: rpc, Public: playerServices, Pages: pages, Admit: admission.admit, BodyTimeout: edge.SendTimeout})
	if err != nil {
		return err
	}
	s.http = edge.NewServer(handler, s.log)
	s.http.Protocols, s.http.ConnState = &protocols, admission.countConn
	s.http.HTTP2 = &http.HTTP2Config{
		MaxConcurrentStreams: maxStreams, SendPingTimeout: pingAfter, WriteByteTimeout: pingAfter,
		// By default a connection could make the replica buffer a megabyte in each of these.
		MaxReadFrameSize: 16 << 10, MaxReceiveBufferPerConnection: 128 << 10,
	}
	return nil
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
	consoleAPI struct {
		consolev1.UnsafeConsoleServiceServer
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
