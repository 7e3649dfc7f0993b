package lobbyrpc

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/base/jsvalue"
)

// Client speaks gRPC-Web through the browser's fetch.
type Client struct {
	open  context.Context
	close context.CancelFunc
}

// New ignores the CA, since a browser trusts its own.
func New([]byte) (*Client, error) {
	c := new(Client)
	c.open, c.close = context.WithCancel(context.Background())
	return c, nil
}

// Call is as on other platforms.
func (c *Client) Call(ctx context.Context, call Call, receive func([]byte) error) error {
	if c.open.Err() != nil {
		return errClosed
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.open, cancel)()
	abort := js.Global().Get("AbortController").New()
	defer func() {
		if ctx.Err() != nil {
			abort.Call("abort")
		}
	}()
	headers := map[string]any{"content-type": "application/grpc-web+proto"}
	if call.Token != "" {
		headers["authorization"] = "Bearer " + call.Token
	}
	body := append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(call.Request))), call.Request...)
	response, err := jsvalue.Await(ctx, js.Global().Call("fetch", call.Origin+call.Method, map[string]any{
		"method": "POST", "headers": headers, "body": jsvalue.Array(body), "signal": abort.Get("signal"),
	}))
	if err != nil {
		return err
	}
	if code := response.Get("headers").Call("get", "grpc-status"); !code.IsNull() { // a call that failed at once
		return webStatus(code.String(), response.Get("headers").Call("get", "grpc-message").String())
	}
	if !response.Get("ok").Bool() || response.Get("body").IsNull() {
		return fmt.Errorf("HTTP status %d", response.Get("status").Int())
	}
	frames := jsvalue.NewReader(ctx, response.Get("body"))
	defer frames.Cancel()
	return readWebFrames(frames, receive)
}

// Ping fails, which leaves a ticket without pings, and so open to every region.
func Ping(context.Context, string) (time.Duration, error) {
	return 0, errors.New("a page cannot time a handshake with a session process whose pins it lacks")
}

// Close ends the calls in progress, and refuses later ones.
func (c *Client) Close() { c.close() }
