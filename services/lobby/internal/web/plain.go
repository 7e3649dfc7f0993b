package web

import (
	"bytes"
	"encoding/binary"
	"io"
	"net/http"
	"strings"
	"time"
)

// Plain JSON is the Connect protocol with its ceremony done here, so that a person with curl needs to know none
// of it. A stream is one JSON object a line; if it fails, the last has "error" in it.

// envelopeBytes is the size of what precedes each message of a Connect stream: flags, then a length.
const envelopeBytes = 5

// isPlain is true of JSON, and of what curl sends when it is told no type.
func isPlain(contentType string) bool {
	kind, _, _ := strings.Cut(contentType, ";")
	return kind == "application/json" || kind == "application/x-www-form-urlencoded" || kind == ""
}

func servePlain(connect http.Handler, w http.ResponseWriter, r *http.Request, stream bool) {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout)) // net/http supports it
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessageBytes))
	if err != nil {
		http.Error(w, "the request is cut short, or over 1 MiB", http.StatusRequestEntityTooLarge)
		return
	}
	_ = control.SetReadDeadline(time.Time{})
	if body = bytes.TrimPrefix(body, []byte("\uFEFF")); len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}")
	}
	r = r.Clone(r.Context())
	r.Header.Set("Connect-Protocol-Version", "1")
	r.Header.Set("Content-Type", "application/json")
	r.Header.Del("Content-Length")
	if stream {
		r.Header.Set("Content-Type", "application/connect+json")
		body = append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(body))), body...)
		w = &lineWriter{ResponseWriter: w}
	}
	r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	connect.ServeHTTP(w, r)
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
