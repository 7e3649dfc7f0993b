package site

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
)

// statusPath is what tickhall/watch.js polls. A stream would hold one of the browser's six connections for each tab.
const statusPath = "/dev/watch"

// Live is the site of "dev --watch". Its pages reload when they are told to, and show what is wrong with the source.
type Live struct {
	site *Site
	// built is closed when the first build has come, or failed.
	built     chan struct{}
	markBuilt func()

	mu     sync.Mutex
	client *Client
	status status
}

type status struct {
	// Build changes whenever pages are to reload.
	Build    string `json:"build"`
	Building bool   `json:"building"`
	Problem  string `json:"problem"`
	Note     string `json:"note"`
}

// NewLive returns a site that has no client before the first [Live.Publish].
func NewLive(page fs.FS) *Live {
	l := &Live{built: make(chan struct{}), status: status{Build: rand.Text(), Building: true}}
	l.markBuilt = sync.OnceFunc(func() { close(l.built) })
	l.site = New(watchedPage{page, l})
	carried := l.site.carried
	l.site.dev, l.site.carried = true, func() (*Client, error) {
		l.mu.Lock()
		client, problem := l.client, l.status.Problem
		l.mu.Unlock()
		switch {
		case client != nil:
			return client, nil
		case problem != "":
			return nil, errNotBuilt
		}
		return carried()
	}
	return l
}

var errNotBuilt = errors.New("the game has yet to build; mend the error and save")

func (l *Live) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case statusPath:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_ = json.NewEncoder(w).Encode(l.current()) // the page has gone
		return
	case "/" + wasmName, "/" + runtimeName:
		select {
		case <-l.built:
		case <-r.Context().Done():
			return
		}
	}
	l.site.ServeHTTP(w, r)
}

func (l *Live) current() status {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.status
}

func (l *Live) change(edit func(*status)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit(&l.status)
}

// Building has pages say that a build is under way.
func (l *Live) Building() { l.change(func(s *status) { s.Building = true }) }

// Report ends a build that has changed nothing. Pages show the problem, unless it is "".
func (l *Live) Report(problem string) {
	l.change(func(s *status) { s.Building, s.Problem = false, problem })
	l.markBuilt()
}

// Publish ends a build by having pages reload. client is nil if the game has none.
func (l *Live) Publish(client *Client) {
	l.change(func(s *status) { l.client, *s = client, status{Build: rand.Text()} })
	l.markBuilt()
}

// Reload has pages reload with the client that they have.
func (l *Live) Reload() { l.change(func(s *status) { s.Build, s.Note = rand.Text(), "" }) }

// Note has pages show a text until they next reload for a change.
func (l *Live) Note(text string) { l.change(func(s *status) { s.Note = text }) }

// watchedPage adds the script that follows the status to each HTML file.
type watchedPage struct {
	fs.FS
	live *Live
}

func (p watchedPage) ReadFile(name string) ([]byte, error) {
	// The build is read first, so that a page is never older than it says.
	build := p.live.current().Build
	content, err := fs.ReadFile(p.FS, name)
	if err == nil && path.Ext(name) == ".html" {
		content = fmt.Appendf(content, "<script type=\"module\" src=\"/tickhall/watch.js?build=%s\"></script>\n", build)
	}
	return content, err
}
