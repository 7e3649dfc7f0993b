package lobby

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	refetchAfter     = 2 * time.Second
	fetchTimeout     = 5 * time.Second
	maxDocumentBytes = 1 << 20
)

// cachingTransport is the transport through which go-oidc reads a provider's configuration and keys. Left alone, it would
// fetch the keys for every token with a bad signature, and read a body of any size. This asks for each URL once in
// refetchAfter at most, and gives the last good answer while the provider is down.
type cachingTransport struct {
	mu    sync.Mutex
	byURL map[string]*document
}

type document struct {
	body    []byte
	failure error
	fetched time.Time
}

func (t *cachingTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	d := t.byURL[r.URL.String()]
	if d == nil {
		d = &document{}
		t.byURL[r.URL.String()] = d
	}
	if time.Since(d.fetched) > refetchAfter {
		var body []byte
		body, d.failure = fetch(r)
		if d.failure == nil {
			d.body = body
		}
		d.fetched = time.Now()
	}
	if d.body == nil {
		return nil, d.failure
	}
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(d.body)),
	}, nil
}

func fetch(r *http.Request) ([]byte, error) {
	response, err := (&http.Client{Timeout: fetchTimeout}).Do(r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("it answers %s", response.Status)
	}
	return io.ReadAll(http.MaxBytesReader(nil, response.Body, maxDocumentBytes))
}
