package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/net/lobbyrpc"
	"github.com/tickhall/tickhall/internal/net/origin"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// callTimeout bounds one call to one replica. It outlasts the 5 s after which a lobby says that etcd does not answer.
	callTimeout = 8 * time.Second
	// endTimeout replaces it for EndMatch, in which the lobby waits up to 8 s for the session process.
	endTimeout = 20 * time.Second
)

// lobbyClient makes an operator's or a backend's calls to the lobby.
type lobbyClient struct {
	addresses []string
	ca        []byte
	rpc       *lobbyrpc.Client
}

func newLobbyClient(addresses []string, caFile string) (c *lobbyClient, err error) {
	c = &lobbyClient{addresses: addresses}
	if caFile != "" {
		c.ca, err = os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("%w; check --lobby-ca", err)
		}
	}
	c.rpc, err = lobbyrpc.New(c.ca)
	if err != nil {
		return nil, fmt.Errorf("--lobby-ca: %w", err)
	}
	return c, nil
}

func (c *lobbyClient) close() { c.rpc.Close() }

// call tries each replica once. method is a FullMethodName of package tickhallv1grpc.
func (c *lobbyClient) call(ctx context.Context, method, key string, request, response proto.Message) error {
	return c.stream(ctx, method, key, request, func(_ bool, message []byte) error { return proto.Unmarshal(message, response) })
}

// stream is call for any number of responses. They start again with the first if a replica fails halfway.
func (c *lobbyClient) stream(ctx context.Context, method, key string, request proto.Message, receive func(first bool, message []byte) error) error {
	encoded, err := proto.Marshal(request)
	if err != nil {
		return err
	}
	key, _, _ = strings.Cut(key, ",") // in a lobby's pod, the variable holds two while one replaces the other
	key = strings.TrimSpace(key)
	if i := strings.IndexFunc(key, func(r rune) bool { return r < ' ' || r > '~' }); i >= 0 {
		return fmt.Errorf("the key has the character %.1q in it, which cannot be sent; give it without quotation marks or formatting", key[i:])
	}
	timeout := callTimeout
	if method == tickhallv1grpc.OperatorService_EndMatch_FullMethodName {
		timeout = endTimeout
	}
	if strings.Contains(method, ".PrivacyService/") {
		timeout = accountTimeout
	}
	// refusal is from a replica that answered, so its cause is not that the lobby is down.
	var refusal error
	for _, address := range c.addresses {
		call := lobbyrpc.Call{Method: method, Token: key, Request: encoded}
		call.Origin, err = origin.Parse(address)
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		received := 0
		err = c.rpc.Call(ctx, call, func(message []byte) error {
			received++
			return receive(received == 1, message)
		})
		cancel()
		switch code := sessioncore.CodeOf(err); {
		case code == sessioncore.CodeUnauthenticated:
			return keyRefused(method, key)
		case err == nil || code != 0 && code != sessioncore.CodeUnavailable:
			return err
		case code == sessioncore.CodeUnavailable:
			refusal = fmt.Errorf("%s answers: %w", address, err)
		}
	}
	if refusal != nil {
		return refusal
	}
	return fmt.Errorf("cannot reach the lobby at %s (%w); start it, or check --lobby", strings.Join(c.addresses, ", "), err)
}

// keyRefused replaces the lobby's message, which names a header where a command's user needs a flag.
func keyRefused(method, key string) error {
	role, cause := "operator", "refused the"
	if strings.Contains(method, ".BackendService/") {
		role = "backend"
	}
	if key == "" {
		cause = "needs its"
	}
	return sessioncore.Refuse(sessioncore.CodeUnauthenticated, "the lobby %s %s key; give the one that it was started with, in TICKHALL_%s_KEY or --%[2]s-key",
		cause, role, strings.ToUpper(role))
}
