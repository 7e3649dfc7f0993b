//go:build !js

package clientsdk

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"strings"
	"sync"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

func defaultLobbyTransport() LobbyTransport { return NewGRPCLobbyTransport(nil) }

// NewGRPCLobbyTransport returns the default transport with TLS settings of your own, such as a private CA.
func NewGRPCLobbyTransport(config *tls.Config) LobbyTransport {
	return &grpcLobbyTransport{tls: config, conns: map[string]*grpc.ClientConn{}}
}

type grpcLobbyTransport struct {
	tls   *tls.Config
	mu    sync.Mutex
	conns map[string]*grpc.ClientConn // by origin; nil once closed
}

func (t *grpcLobbyTransport) conn(origin string) (conn *grpc.ClientConn, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.conns == nil {
		return nil, &LobbyError{LobbyCancelled, "the lobby client is closed; make a new one"}
	}
	if conn = t.conns[origin]; conn != nil {
		return conn, nil
	}
	scheme, address, _ := strings.Cut(origin, "://")
	security := credentials.NewTLS(t.tls)
	if scheme == "http" {
		security = insecure.NewCredentials()
	}
	// gRPC's own backoff grows to two minutes, which would prolong every outage.
	reconnect := backoff.Config{BaseDelay: minLobbyBackoff, Multiplier: 2, Jitter: 0.5, MaxDelay: maxLobbyBackoff}
	conn, err = grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(security),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: firstContact}))
	if err == nil {
		t.conns[origin] = conn
	}
	return conn, err
}

func (t *grpcLobbyTransport) Call(ctx context.Context, call LobbyCall, receive func([]byte) error) error {
	conn, err := t.conn(call.Origin)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if call.Token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+call.Token)
	}
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, call.Method, grpc.ForceCodec(encodedMessages{}))
	if err != nil {
		return errors.New(status.Convert(err).Message())
	}
	_ = stream.SendMsg(call.Request) // RecvMsg reports why it failed
	for {
		var response []byte
		err := stream.RecvMsg(&response)
		switch failure := status.Convert(err); {
		case errors.Is(err, io.EOF):
			return nil
		case failure.Code() == codes.Canceled || failure.Code() == codes.Internal && len(stream.Trailer()) == 0:
			return errors.New(failure.Message()) // a proxy has reset the stream
		case err != nil:
			return &LobbyError{LobbyCode(failure.Code()), failure.Message()}
		}
		if err := receive(response); err != nil {
			return err
		}
	}
}

// Ping times a TCP handshake, which is one round trip.
func (t *grpcLobbyTransport) Ping(ctx context.Context, address string) (time.Duration, error) {
	var start time.Time
	var once sync.Once
	dialer := net.Dialer{Control: func(string, string, syscall.RawConn) error {
		once.Do(func() { start = time.Now() }) // after the name is resolved
		return nil
	}}
	conn, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	return time.Since(start), nil
}

func (t *grpcLobbyTransport) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, conn := range t.conns {
		conn.Close()
	}
	t.conns = nil
}

// encodedMessages is the codec of messages that are protobuf already.
type encodedMessages struct{}

func (encodedMessages) Name() string                  { return "proto" }
func (encodedMessages) Marshal(v any) ([]byte, error) { return v.([]byte), nil }

func (encodedMessages) Unmarshal(data []byte, v any) error {
	*v.(*[]byte) = data
	return nil
}
