// Package site serves what a browser needs on the lobby's port: the game's page, its wasm client, the JavaScript
// layer and the operator's console.
package site

import (
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

//go:embed files
var embedded embed.FS

// own are the files that every game gets. Those that a page may import are at the top, and the rest are in the folder
// tickhall, so that a page's own files cannot take their place by chance.
var own, _ = fs.Sub(embedded, "files")

const fleetPage = "tickhall/fleet.html"
const replayPage = "tickhall/replay/index.html"

// operatorsPolicy is for the pages that hold the operator's key.
const operatorsPolicy = "default-src 'self'; img-src data:; frame-ancestors 'none'"

// devHeader is on each response of dev, so that a page knows what it may ask for.
const devHeader = "Tickhall-Dev"

// Site is an http.Handler for the pattern "GET /".
type Site struct {
	page fs.FS
	dev  bool
	// builder is nil unless the site builds the client itself.
	builder *builder
	// carried returns the client that was among the page's files when this program was built.
	carried func() (*Client, error)
}

// New returns the site of a lobby. page may be nil.
func New(page fs.FS) *Site {
	return &Site{page: page, carried: sync.OnceValues(func() (*Client, error) { return readClient(page) })}
}

// NewDev returns a site that builds the client with that import path when a page first asks for it, until ctx ends.
func NewDev(ctx context.Context, page fs.FS, client string) *Site {
	s := New(page)
	s.dev, s.builder = true, &builder{ctx: ctx, pkg: client}
	return s
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, h := strings.TrimPrefix(r.URL.Path, "/"), w.Header()
	h.Set("X-Content-Type-Options", "nosniff")
	// No other site may frame a page that has an operator's buttons, and have them pressed unawares.
	if s.dev {
		h.Set(devHeader, "1")
		h.Set("Content-Security-Policy", "frame-ancestors 'self'")
	}
	switch name {
	case wasmName, runtimeName:
		s.serveClient(w, r, name)
		return
	case "fleet/":
		h.Set("Location", "../fleet") // relative, for a proxy that serves the lobby under a path
		w.WriteHeader(http.StatusFound)
		return
	case "fleet", fleetPage:
		name = fleetPage
		h.Set("Content-Security-Policy", operatorsPolicy)
	case "replay", replayPage:
		name = replayPage
		h.Set("Content-Security-Policy", operatorsPolicy)
	case "":
		name = "index.html"
	}
	content, err := s.read(name)
	switch {
	case err == nil:
		serve(w, r, name, content)
	case name == "index.html":
		http.Error(w, "This game has no page: set Page and Client in its cli.App. The fleet is at /fleet.", http.StatusNotFound)
	default:
		http.NotFound(w, r)
	}
}

func (s *Site) read(name string) ([]byte, error) {
	if s.page != nil {
		if content, err := fs.ReadFile(s.page, name); !errors.Is(err, fs.ErrNotExist) {
			return content, err
		}
	}
	return fs.ReadFile(own, name)
}

func serve(w http.ResponseWriter, r *http.Request, name string, content []byte) {
	w.Header().Set("ETag", etag(content))
	w.Header().Set("Cache-Control", "no-cache")
	if path.Ext(name) == ".js" { // a module needs this type, which the registry of Windows may not have
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func etag(content []byte) string { return fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)) }

// Export writes the game's site to a folder, for any static host.
func Export(dir string, page fs.FS, client *Client) error {
	wasm, err := io.ReadAll(client.unpack())
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for i, source := range []fs.FS{own, page} {
		err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (i > 0 || !isOperators(name)) {
				files[name], err = fs.ReadFile(source, name)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	delete(files, packedName)
	files[wasmName], files[runtimeName] = wasm, client.runtime
	return writeFiles(dir, files)
}

// isOperators reports whether one of Tickhall's own files is for operators, and so no part of a game's site.
func isOperators(name string) bool {
	return strings.HasPrefix(name, "tickhall/fleet") || strings.HasPrefix(name, "tickhall/replay/")
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}
