package cli

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/origin"
)

// callTimeout bounds one call to one replica.
const callTimeout = 5 * time.Second

// caller makes an operator's or a backend's calls to the lobby.
type caller struct {
	addresses []string
	tls       *tls.Config
	transport clientsdk.LobbyTransport
}

func newCaller(addresses []string, caFile string) (*caller, error) {
	c := &caller{addresses: addresses}
	if caFile != "" {
		pem, err := os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("%w; check --lobby-ca", err)
		}
		if c.tls = (&tls.Config{RootCAs: x509.NewCertPool()}); !c.tls.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no certificate; give --lobby-ca a file in PEM", caFile)
		}
	}
	c.transport = clientsdk.NewGRPCLobbyTransport(c.tls)
	return c, nil
}

func (c *caller) close() { c.transport.Close() }

// call tries each replica once. method is a FullMethodName of package tickhallv1grpc.
func (c *caller) call(ctx context.Context, method, key string, request, response proto.Message) error {
	encoded, err := proto.Marshal(request)
	if err != nil {
		return err
	}
	for _, address := range c.addresses {
		call := clientsdk.LobbyCall{Method: method, Token: key, Request: encoded}
		if call.Origin, err = origin.Parse(address); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		err = c.transport.Call(ctx, call, func(p []byte) error { return proto.Unmarshal(p, response) })
		cancel()
		if code := clientsdk.LobbyCodeOf(err); err == nil || code != 0 && code != clientsdk.LobbyUnavailable {
			return err
		}
	}
	return fmt.Errorf("cannot reach the lobby at %s (%w); start it, or check --lobby", strings.Join(c.addresses, ", "), err)
}
