package clientsdk

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/jsvalue"
	"github.com/tickhall/tickhall/internal/transport"
)

// A gRPC-Web body is frames, each after a byte of flags. The last holds the trailers.
const (
	trailerFlag      = 0x80
	maxResponseBytes = 1 << 20
)

// fetchTransport speaks gRPC-Web through the browser's fetch, so that a wasm build links neither grpc nor net/http.
type fetchTransport struct{}

func defaultLobbyTransport() LobbyTransport { return fetchTransport{} }

func (fetchTransport) Call(ctx context.Context, call LobbyCall, receive func([]byte) error) error {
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

func readWebFrames(body io.Reader, receive func([]byte) error) error {
	for {
		var flags [1]byte
		if _, err := io.ReadFull(body, flags[:]); err != nil {
			return fmt.Errorf("the response was cut short: %w", err)
		}
		frame, err := transport.ReadFrame(body, maxResponseBytes)
		if err != nil {
			return err
		}
		if flags[0]&trailerFlag != 0 {
			trailers := map[string]string{}
			for line := range strings.Lines(string(frame)) {
				name, value, _ := strings.Cut(line, ":")
				trailers[strings.ToLower(name)] = strings.TrimSpace(value)
			}
			return webStatus(trailers["grpc-status"], trailers["grpc-message"])
		}
		if err := receive(frame); err != nil {
			return err
		}
	}
}

func webStatus(code, message string) error {
	number, err := strconv.ParseUint(code, 10, 32)
	if err != nil || number == 0 {
		return err
	}
	if plain, err := url.PathUnescape(message); err == nil {
		message = plain
	}
	return &LobbyError{LobbyCode(number), message}
}

// Ping fails, which leaves a ticket without pings, and so open to every region.
func (fetchTransport) Ping(context.Context, string) (time.Duration, error) {
	return 0, errors.New("a page cannot time a handshake with a session process whose pins it lacks")
}

func (fetchTransport) Close() {}
