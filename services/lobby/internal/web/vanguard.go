package web

import (
	"bytes"
	"io"
	"net/http"
)

// Vanguard 0.4.0 has two data races that a caller can set off. These keep it away from both.

// translatedFirst has vanguard translate all of a request before gRPC starts on it. gRPC reads a body on a goroutine
// of its own, and vanguard answers a malformed message from inside Read. Both would then write the answer's headers
// at once, which is fatal to the process.
func translatedFirst(rpc http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // it is in memory, and gRPC refuses a message that is cut short
		r.Body.Close()
		r.Body = io.NopCloser(bytes.NewReader(body))
		rpc.ServeHTTP(w, r)
	}
}

// errorHidingWriter hides from vanguard that a write has failed, after which it would read a buffer that it has given back
// to its pool. The call ends all the same, because net/http cancels the request's context.
type errorHidingWriter struct{ http.ResponseWriter }

func (w errorHidingWriter) Write(p []byte) (int, error) {
	_, _ = w.ResponseWriter.Write(p)
	return len(p), nil
}

func (w errorHidingWriter) Flush() { _ = http.NewResponseController(w.ResponseWriter).Flush() }
