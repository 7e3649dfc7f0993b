package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/lobbyrpc"
	"github.com/tickhall/tickhall/internal/origin"
	"github.com/tickhall/tickhall/sessioncore"
)

// callTimeout bounds one call to one replica.
const callTimeout = 5 * time.Second

// caller makes an operator's or a backend's calls to the lobby.
type caller struct {
	addresses []string
	ca        []byte
	rpc       *lobbyrpc.Client
}

func newCaller(addresses []string, caFile string) (c *caller, err error) {
	c = &caller{addresses: addresses}
	if caFile != "" {
		c.ca, err = os.ReadFile(caFile)
	}
	if err == nil {
		c.rpc, err = lobbyrpc.New(c.ca)
	}
	if err != nil {
		return nil, fmt.Errorf("--lobby-ca: %w", err)
	}
	return c, nil
}

func (c *caller) close() { c.rpc.Close() }

// call tries each replica once. method is a FullMethodName of package tickhallv1grpc.
func (c *caller) call(ctx context.Context, method, key string, request, response proto.Message) error {
	encoded, err := proto.Marshal(request)
	if err != nil {
		return err
	}
	key, _, _ = strings.Cut(key, ",") // in a lobby's pod, the variable holds two while one replaces the other
	for _, address := range c.addresses {
		call := lobbyrpc.Call{Method: method, Token: strings.TrimSpace(key), Request: encoded}
		if call.Origin, err = origin.Parse(address); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		err = c.rpc.Call(ctx, call, func(p []byte) error { return proto.Unmarshal(p, response) })
		cancel()
		if code := sessioncore.CodeOf(err); err == nil || code != 0 && code != sessioncore.CodeUnavailable {
			return err
		}
	}
	return fmt.Errorf("cannot reach the lobby at %s (%w); start it, or check --lobby", strings.Join(c.addresses, ", "), err)
}
