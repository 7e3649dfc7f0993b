package web

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/http"
	"strings"

	"connectrpc.com/connect"
	"connectrpc.com/vanguard"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

// Plain JSON is the Connect protocol with its headers and framing added here, so that a person with curl needs
// neither. A stream is one JSON object a line; if it fails, the last has "error" in it.

// envelopeBytes is the size of what precedes each message of a Connect stream: flags, then a length.
const envelopeBytes = 5

// isPlain is true of JSON, and of what curl sends when it is told no type.
func isPlain(r *http.Request) bool {
	kind, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return kind == "application/json" || kind == "application/x-www-form-urlencoded" || kind == ""
}

// strictJSON differs from the default codec in that it refuses a misspelt field, and blames the caller.
type strictJSON struct{ *vanguard.JSONCodec }

func newStrictJSON(types vanguard.TypeResolver) vanguard.Codec {
	return strictJSON{&vanguard.JSONCodec{
		MarshalOptions:   protojson.MarshalOptions{Resolver: types, EmitDefaultValues: true},
		UnmarshalOptions: protojson.UnmarshalOptions{Resolver: types},
	}}
}

func (c strictJSON) Unmarshal(data []byte, into proto.Message) error {
	if err := c.JSONCodec.Unmarshal(data, into); err != nil {
		return connect.NewError(connect.CodeInvalidArgument,
			fmt.Errorf("%.200s; send a %s as JSON", err.Error(), into.ProtoReflect().Descriptor().FullName()))
	}
	return nil
}

// asConnect changes a plain request's headers to Connect's, and returns the writer and the body that go with them.
func asConnect(w http.ResponseWriter, r *http.Request, body []byte, stream bool) (http.ResponseWriter, []byte) {
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	if len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}")
	}
	r.Header.Set("Connect-Protocol-Version", "1") // without it vanguard takes a POST of JSON for REST, and answers 404
	r.Header.Set("Content-Type", "application/json")
	r.Header.Del("Content-Length")
	if !stream {
		return w, body
	}
	r.Header.Set("Content-Type", "application/connect+json")
	return &lineWriter{ResponseWriter: w}, append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...)
}

// lineWriter turns a Connect stream into lines.
type lineWriter struct {
	http.ResponseWriter
	pending []byte
}

func (w *lineWriter) WriteHeader(status int) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	w.Header().Del("Content-Length")
	w.ResponseWriter.WriteHeader(status)
}

func (w *lineWriter) Write(data []byte) (int, error) {
	w.pending = append(w.pending, data...)
	for len(w.pending) >= envelopeBytes {
		end := envelopeBytes + int(binary.BigEndian.Uint32(w.pending[1:]))
		if len(w.pending) < end {
			break
		}
		last, message := w.pending[0] != 0, w.pending[envelopeBytes:end:end]
		w.pending = w.pending[end:]
		if last && !bytes.Contains(message, []byte(`"error"`)) {
			break
		}
		if _, err := w.ResponseWriter.Write(append(bytes.TrimSpace(message), '\n')); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

func (w *lineWriter) Flush() {
	_ = http.NewResponseController(w.ResponseWriter).Flush() // the next write reports a lost caller
}
