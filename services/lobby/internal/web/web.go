// Package web serves a gRPC server over net/http as gRPC, gRPC-Web and plain JSON, beside ordinary pages.
//
// Served this way, gRPC leaves connections to net/http: its own options for keepalive, streams and headers do nothing.
package web

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"connectrpc.com/connect"
	"connectrpc.com/vanguard"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// maxMessageBytes limits a message that is translated. It is what a gRPC client takes by default.
const maxMessageBytes = 4 << 20

// Config describes a handler.
type Config struct {
	RPC *grpc.Server
	// Public names the services that pages of any origin may call. They must take no cookie.
	Public []string
	// Pages get the paths that are no method's, by their patterns.
	Pages map[string]http.Handler
	// Admit judges a request by its headers, so that a caller who is refused cannot make the server hold a body.
	// The method is empty for a page.
	Admit func(r *http.Request, method string) Verdict
	// BodyTimeout is how long a caller has to send a request.
	BodyTimeout time.Duration
}

// Verdict is what becomes of a request.
type Verdict struct {
	// TooManyOpen answers with a bare 429, which unlike a refusal cannot be held up by a caller who does not read.
	TooManyOpen bool
	// LastOnConn closes the connection once its calls have ended.
	LastOnConn bool
	// Refusal, if set, is the call's error.
	Refusal error
	// Context is the method's, and MaxBytes limits its request.
	Context  context.Context
	MaxBytes int64
	// Done is called once the answer has left.
	Done func()
}

type handler struct {
	Config
	methods    map[string]grpc.MethodInfo // by path
	names      map[string][]string        // of methods, by their service's path
	transcoder http.Handler
	pages      *http.ServeMux
	errors     *connect.ErrorWriter
	sameOrigin http.CrossOriginProtection
}

// NewHandler serves the services that are registered with cfg.RPC by now.
func NewHandler(cfg Config) (_ http.Handler, err error) {
	h := &handler{
		Config: cfg, methods: map[string]grpc.MethodInfo{}, names: map[string][]string{},
		pages: http.NewServeMux(), errors: connect.NewErrorWriter(),
	}
	var services []*vanguard.Service
	for name, info := range cfg.RPC.GetServiceInfo() {
		services = append(services, vanguard.NewService(name, translatedFirst(cfg.RPC),
			vanguard.WithTargetProtocols(vanguard.ProtocolGRPC), vanguard.WithTargetCodecs(vanguard.CodecProto),
			vanguard.WithNoTargetCompression(), vanguard.WithMaxMessageBufferBytes(maxMessageBytes)))
		prefix := "/" + name + "/"
		for _, method := range info.Methods {
			h.methods[prefix+method.Name], h.names[prefix] = method, append(h.names[prefix], method.Name)
		}
		slices.Sort(h.names[prefix])
	}
	h.transcoder, err = vanguard.NewTranscoder(services, vanguard.WithCodec(newStrictJSON))
	if err != nil {
		return nil, fmt.Errorf("preparing gRPC-Web and JSON: %w", err)
	}
	for pattern, page := range cfg.Pages {
		h.pages.Handle(pattern, page)
	}
	return h, nil
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method, known := h.methods[r.URL.Path]
	var called string
	if known && r.Method == http.MethodPost {
		called = r.URL.Path
	}
	public := slices.ContainsFunc(h.Public, func(service string) bool { return strings.HasPrefix(r.URL.Path, "/"+service+"/") })
	if public {
		allowAnyOrigin(w, r)
	}
	verdict := h.Admit(r, called)
	defer verdict.Done()
	if verdict.LastOnConn {
		w.Header().Set("Connection", "close") // under HTTP/2, net/http sends GOAWAY for it
	}
	if verdict.TooManyOpen {
		w.WriteHeader(http.StatusTooManyRequests)
		return
	}
	if r.ProtoMajor == 2 {
		// Or net/http would send the end of the answer after Done, for as long as the caller's window stays shut.
		defer http.NewResponseController(w).Flush()
	}

	switch service, name := path.Split(r.URL.Path); {
	case !known && isNative(r):
		h.RPC.ServeHTTP(w, r) // which says that it is not implemented
	case !known && h.names[service] != nil:
		http.Error(w, fmt.Sprintf("there is no method %.40q; use one of: %s", name, strings.Join(h.names[service], ", ")), http.StatusNotFound)
	case !known:
		h.pages.ServeHTTP(w, r)
	case !public && h.sameOrigin.Check(r) != nil:
		http.Error(w, "a page of another origin may not call this service", http.StatusForbidden)
	case r.Method == http.MethodOptions:
		w.WriteHeader(http.StatusNoContent)
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "call a method with POST, and a JSON object as the body", http.StatusMethodNotAllowed)
	default:
		h.call(w, r.Clone(verdict.Context), method, verdict)
	}
}

func (h *handler) call(w http.ResponseWriter, r *http.Request, method grpc.MethodInfo, verdict Verdict) {
	r.Body = http.MaxBytesReader(w, r.Body, verdict.MaxBytes)
	native := isNative(r)
	if native && method.IsClientStream && verdict.Refusal == nil {
		h.RPC.ServeHTTP(w, r)
		return
	}
	body, err := h.read(w, r, verdict.Refusal)
	if isPlain(r) {
		w, body = asConnect(w, r, body, method.IsServerStream)
	}
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	switch {
	case err != nil:
		refusal := status.Convert(err)
		_ = h.errors.Write(w, r, connect.NewError(connect.Code(refusal.Code()), errors.New(refusal.Message()))) // the caller is gone
	case native:
		h.RPC.ServeHTTP(w, r)
	default:
		h.transcoder.ServeHTTP(errorHidingWriter{w}, r)
	}
}

// read returns a whole request, or why it is refused.
func (h *handler) read(w http.ResponseWriter, r *http.Request, refusal error) ([]byte, error) {
	// The deadline also covers HTTP/1's draining of a body that was refused.
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(h.BodyTimeout)) // net/http supports it
	if refusal != nil {
		return nil, refusal
	}
	// Vanguard inflates a request with no limit on the result. gRPC stops at its own.
	for _, name := range []string{"Content-Encoding", "Connect-Content-Encoding", "Grpc-Encoding"} {
		if encoding := r.Header.Get(name); encoding != "" && encoding != "identity" && !isNative(r) {
			return nil, status.Errorf(codes.Unimplemented, "the request is compressed with %.20q; send it as it is", encoding)
		}
	}
	body, err := io.ReadAll(r.Body)
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, status.Errorf(codes.ResourceExhausted, "the request is too large; keep it to %d KiB", large.Limit>>10)
	} else if err != nil {
		return nil, status.Errorf(codes.DeadlineExceeded, "the request was cut short; send all of it within %v", h.BodyTimeout)
	}
	_ = control.SetReadDeadline(time.Time{}) // under HTTP/1 it would end a watch
	if !isNative(r) && isEnveloped(r) && isCutShort(body) {
		// Vanguard would make a buffer of the size that is claimed, and a watch would then keep it.
		return nil, status.Error(codes.InvalidArgument, "a message is cut short; give its true length before it")
	}
	return body, nil
}

// isEnveloped is true of the protocols in which each message follows its length.
func isEnveloped(r *http.Request) bool {
	kind := r.Header.Get("Content-Type")
	return strings.HasPrefix(kind, "application/grpc") || strings.HasPrefix(kind, "application/connect+")
}

func isCutShort(body []byte) bool {
	for len(body) >= envelopeBytes {
		end := envelopeBytes + int64(binary.BigEndian.Uint32(body[1:]))
		if end > int64(len(body)) {
			break
		}
		body = body[end:]
	}
	return len(body) > 0
}

func isNative(r *http.Request) bool {
	kind := r.Header.Get("Content-Type")
	return kind == "application/grpc" || kind == "application/grpc+proto"
}

func allowAnyOrigin(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Origin") == "" {
		return
	}
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", "*")
	h.Set("Access-Control-Allow-Headers", "Authorization, *") // the wildcard does not cover Authorization
	h.Set("Access-Control-Expose-Headers", "Grpc-Status, Grpc-Message")
	h.Set("Access-Control-Max-Age", "7200")
}
