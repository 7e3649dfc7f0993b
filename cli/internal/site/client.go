package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"
)

const (
	wasmName   = "game.wasm"
	packedName = wasmName + ".gz"
	// runtimeName is Go's own glue, which must come from the Go that built the wasm.
	runtimeName = "wasm_exec.js"

	// progressEvery is how long a request that asks for progress waits for the build to end.
	progressEvery = 250 * time.Millisecond
)

// Client is a built wasm client.
type Client struct {
	packed, runtime []byte
	etag            string
}

func newClient(packed, runtime []byte) (*Client, error) {
	if _, err := gzip.NewReader(bytes.NewReader(packed)); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): write it again with the command \"web build\"", packedName, err)
	}
	return &Client{packed, runtime, "W/" + etag(packed)}, nil
}

var errNotCarried = errors.New(`this program carries no web client. Run "dev" inside the game's source, with Go installed, ` +
	`which builds one. Or build the program again after "go generate ./...", which has it carry one`)

func readClient(page fs.FS) (*Client, error) {
	if page == nil {
		return nil, errNotCarried
	}
	packed, errPacked := fs.ReadFile(page, packedName)
	runtime, errRuntime := fs.ReadFile(page, runtimeName)
	if errPacked != nil || errRuntime != nil {
		return nil, errNotCarried
	}
	return newClient(packed, runtime)
}

// Save writes the two files that a page's folder needs for a program to carry the client.
func (c *Client) Save(dir string) error {
	return writeFiles(dir, map[string][]byte{packedName: c.packed, runtimeName: c.runtime})
}

// Size returns the bytes that a browser downloads.
func (c *Client) Size() int { return len(c.packed) }

func (c *Client) unpack() io.Reader {
	wasm, _ := gzip.NewReader(bytes.NewReader(c.packed)) // newClient has checked it
	return wasm
}

// serveClient waits for a build, unless the request prefers to be told how far that is.
func (s *Site) serveClient(w http.ResponseWriter, r *http.Request, name string) {
	client, err := s.carried()
	if s.builder != nil {
		var impatient <-chan time.Time
		if r.Header.Get("Prefer") == "respond-async" {
			impatient = time.After(progressEvery)
		}
		b := s.builder.start()
		select {
		case <-b.done:
		case <-r.Context().Done():
			return
		case <-impatient:
			w.WriteHeader(http.StatusAccepted)
			_ = json.NewEncoder(w).Encode(map[string]float64{"progress": b.progress()}) // the page has gone
			return
		}
		if s.builder.forgetFailure(b); !errors.Is(b.err, errNoSource) {
			client, err = b.client, b.err
		} else if err != nil {
			err = fmt.Errorf("%w.\n\n(%w)", err, b.err)
		}
	}
	switch h := w.Header(); {
	case err != nil:
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case name == runtimeName:
		serve(w, r, name, client.runtime)
	default:
		h.Set("Content-Type", "application/wasm")
		h.Set("Cache-Control", "no-cache")
		h.Set("ETag", client.etag)
		h.Set("Vary", "Accept-Encoding")
		client.serveWasm(w, r)
	}
}

func (c *Client) serveWasm(w http.ResponseWriter, r *http.Request) {
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(c.packed))
	} else {
		_, _ = io.Copy(w, c.unpack()) // the caller has gone
	}
}
