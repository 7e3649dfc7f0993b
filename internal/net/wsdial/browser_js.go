package wsdial

import (
	"bytes"
	"context"
	"errors"
	"io"
	"syscall/js"

	"github.com/tickhall/tickhall/internal/base/jsvalue"
	"github.com/tickhall/tickhall/internal/base/wait"
)

// errClosed has no cause, since a browser tells a page none.
var errClosed = errors.New("the WebSocket has failed or closed")

// socket needs no lock: WebAssembly has one thread, and its goroutines switch only where they wait.
type socket struct {
	ws       js.Value
	listener js.Func
	changed  chan struct{}
	unread   bytes.Buffer
	open     bool
	closed   bool
}

var events = []string{"onopen", "onmessage", "onclose"}

// Dial is as on other platforms. The browser decides whom to trust, and which proxy to use.
func Dial(ctx context.Context, url string, protocols []string, _ []byte) (io.ReadWriteCloser, error) {
	var offered []any
	for _, protocol := range protocols {
		offered = append(offered, protocol)
	}
	ws, err := jsvalue.New("WebSocket", socketURL(url), offered)
	if err != nil {
		return nil, err
	}
	s := &socket{ws: ws, changed: make(chan struct{}, 1)}
	s.listener = js.FuncOf(s.hear)
	ws.Set("binaryType", "arraybuffer")
	for _, event := range events {
		ws.Set(event, s.listener)
	}
	select {
	case <-s.changed:
		err = errClosed
	case <-ctx.Done():
		err = context.Cause(ctx)
	}
	if !s.open {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *socket) hear(_ js.Value, args []js.Value) any {
	switch event := args[0]; event.Get("type").String() {
	case "open":
		s.open = true
	case "message":
		s.unread.Write(jsvalue.Bytes(event.Get("data")))
	default:
		s.closed = true
	}
	wait.Signal(s.changed)
	return nil
}

func (s *socket) Read(p []byte) (int, error) {
	for s.unread.Len() == 0 {
		if s.closed {
			return 0, errClosed
		}
		<-s.changed
	}
	return s.unread.Read(p)
}

// Write never waits. The tunnel bounds what the browser has to buffer.
func (s *socket) Write(p []byte) (int, error) {
	const open = 1
	if s.ws.Get("readyState").Int() != open {
		return 0, errClosed
	}
	s.ws.Call("send", jsvalue.Array(p))
	return len(p), nil
}

func (s *socket) Close() error {
	for _, event := range events {
		s.ws.Set(event, nil)
	}
	s.listener.Release()
	s.ws.Call("close")
	s.closed = true
	wait.Signal(s.changed)
	return nil
}
