// Package identity lets peers recognise a session process without a certificate
// authority. The process makes its own short-lived certificates and publishes
// the pins of the current one and the next, so pins that a peer learned before
// a rotation still work after it.
package identity

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"sync"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// RotateEvery is how long [Identity.Run] serves each certificate, and so the
	// least time for which published pins stay good.
	RotateEvery = 24 * time.Hour

	// clockSlack is how wrong a browser's clock may be. Browsers pin only P-256
	// certificates that are valid for under 14 days; ours are valid for 10.
	clockSlack = 4 * 24 * time.Hour
)

// Identity is a process's current and next certificate. The keys never leave
// memory. It is safe for concurrent use.
type Identity struct {
	mu            sync.Mutex
	current, next *tls.Certificate
	rotated       time.Time
	changed       chan struct{}
}

// New makes an identity. Call [Identity.Run] to keep it fresh.
func New() (*Identity, error) {
	first, err := newCertificate()
	if err != nil {
		return nil, err
	}
	id := &Identity{next: first, changed: make(chan struct{})}
	if err := id.Rotate(); err != nil {
		return nil, err
	}
	return id, nil
}

// Pins returns the pins of the current and the next certificate.
func (id *Identity) Pins() []transport.Pin {
	pins, _ := id.Watch()
	return pins
}

// Watch returns the pins, and a channel that is closed when they change.
func (id *Identity) Watch() ([]transport.Pin, <-chan struct{}) {
	id.mu.Lock()
	defer id.mu.Unlock()
	return []transport.Pin{pinOf(id.current.Certificate[0]), pinOf(id.next.Certificate[0])}, id.changed
}

// Rotate puts the next certificate into service. Open connections carry on.
func (id *Identity) Rotate() error {
	fresh, err := newCertificate()
	if err != nil {
		return err
	}
	id.mu.Lock()
	defer id.mu.Unlock()
	id.current, id.next, id.rotated = id.next, fresh, time.Now().Round(0)
	close(id.changed)
	id.changed = make(chan struct{})
	return nil
}

// Run rotates on schedule until ctx ends, and then returns nil.
func (id *Identity) Run(ctx context.Context) error {
	// Certificates expire by the wall clock, but timers stop while a laptop sleeps.
	check := time.NewTicker(time.Minute)
	defer check.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-check.C:
		}
		if _, since := id.serving(); time.Since(since) >= RotateEvery {
			if err := id.Rotate(); err != nil {
				return err
			}
		}
	}
}

func (id *Identity) serving() (certificate *tls.Certificate, since time.Time) {
	id.mu.Lock()
	defer id.mu.Unlock()
	return id.current, id.rotated
}

// newCertificate makes one that is valid for two periods: first as the next certificate, then as the current.
func newCertificate() (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("make a certificate's key: %w", err)
	}
	now := time.Now()
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "tickhall"},
		NotBefore:   now.Add(-clockSlack),
		NotAfter:    now.Add(2*RotateEvery + clockSlack),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, fmt.Errorf("make a certificate: %w", err)
	}
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, nil
}

func pinOf(der []byte) transport.Pin { return sha256.Sum256(der) }
