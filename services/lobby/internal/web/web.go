// Package web serves a gRPC server over net/http as gRPC, gRPC-Web and plain JSON, beside ordinary pages.
package web

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"connectrpc.com/vanguard"
	"google.golang.org/grpc"
)

const (
	// maxMessageBytes limits a message that is translated, in either direction.
	maxMessageBytes = 1 << 20
	// bodyTimeout is how long a caller has to send a request.
	bodyTimeout = 10 * time.Second
)

// NewHandler routes each method's path to rpc, and everything else to pages, by their patterns.
// Pages of any origin may call the public service, which takes no cookie, and no other.
func NewHandler(rpc *grpc.Server, public string, pages map[string]http.Handler) (http.Handler, error) {
	var services []*vanguard.Service
	methods, names := map[string]grpc.MethodInfo{}, map[string][]string{}
	for name, info := range rpc.GetServiceInfo() {
		services = append(services, vanguard.NewService(name, rpc,
			vanguard.WithTargetProtocols(vanguard.ProtocolGRPC), vanguard.WithTargetCodecs(vanguard.CodecProto),
			vanguard.WithNoTargetCompression(), vanguard.WithMaxMessageBufferBytes(maxMessageBytes)))
		prefix := "/" + name + "/"
		for _, method := range info.Methods {
			methods[prefix+method.Name], names[prefix] = method, append(names[prefix], method.Name)
		}
		slices.Sort(names[prefix])
	}
	transcoder, err := vanguard.NewTranscoder(services, vanguard.WithCodec(newStrictJSON))
	if err != nil {
		return nil, fmt.Errorf("preparing gRPC-Web and JSON: %w", err)
	}
	mux := http.NewServeMux()
	for pattern, page := range pages {
		mux.Handle(pattern, page)
	}
	sameOrigin := http.NewCrossOriginProtection()

	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		method, known := methods[r.URL.Path]
		kind := r.Header.Get("Content-Type")
		native := kind == "application/grpc" || kind == "application/grpc+proto"
		if service, name := path.Split(r.URL.Path); !known && !native {
			if others := names[service]; others != nil {
				http.Error(w, fmt.Sprintf("there is no method %.40q; use one of: %s", name, strings.Join(others, ", ")), http.StatusNotFound)
			} else {
				mux.ServeHTTP(w, r)
			}
			return
		}
		if strings.HasPrefix(r.URL.Path, "/"+public+"/") {
			allowAnyOrigin(w, r)
		} else if sameOrigin.Check(r) != nil {
			http.Error(w, "a page of another origin may not call this service", http.StatusForbidden)
			return
		}
		if !method.IsClientStream {
			// net/http lifts the deadline when the body ends, so a watch outlasts it.
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTimeout)) // net/http supports it
		}
		switch {
		case r.Method == http.MethodOptions:
			w.WriteHeader(http.StatusNoContent)
		case native:
			rpc.ServeHTTP(w, r)
		case r.Method != http.MethodPost:
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "call a method with POST, and a JSON object as the body", http.StatusMethodNotAllowed)
		case isPlain(kind):
			servePlain(transcoder, w, r, method.IsServerStream)
		default:
			transcoder.ServeHTTP(w, r)
		}
	}), nil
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
