// Package edge is what the HTTP ports that face players have in common, the lobby's and a gateway's: TLS with a
// certificate that is reloaded, the caller's address behind proxies, and limits for each caller.
package edge

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// SendTimeout is how long a caller has for a TLS handshake, for a request's headers, and for its body.
	SendTimeout = 10 * time.Second

	maxHeaderBytes = 32 << 10
	idleTimeout    = 2 * time.Minute
)

// Port says where and how to listen.
type Port struct {
	// Service is the listener's name in messages, such as "lobby".
	Service, Listen   string
	CertFile, KeyFile string
	// Plaintext allows an address other than loopback without TLS.
	Plaintext bool
	// ALPN lists the protocols that TLS offers.
	ALPN []string
}

// Check refuses half a key pair.
func (p Port) Check() error {
	if (p.CertFile == "") != (p.KeyFile == "") {
		return errors.New("TLS needs a certificate and its key; give both --tls-cert and --tls-key")
	}
	return nil
}

// Bind listens. With TLS it also returns the certificate's files, for the caller to follow.
func (p Port) Bind() (_ net.Listener, certificate *Files, err error) {
	const remedy = "give --listen as host:port, with an address of this machine"
	var config *tls.Config
	address, err := net.ResolveTCPAddr("tcp", p.Listen)
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("%w; %s", err, remedy)
	case p.CertFile != "":
		config, certificate, err = p.loadCertificate()
		if err != nil {
			return nil, nil, err
		}
	case !p.Plaintext && !address.IP.IsLoopback():
		return nil, nil, fmt.Errorf("%s is not loopback, so tokens would cross the network in the clear; "+
			"give --tls-cert and --tls-key, or --plaintext behind a proxy that ends TLS", p.Listen)
	}
	listener, err := net.ListenTCP("tcp", address)
	switch {
	case transport.AddressInUse(err):
		return nil, nil, fmt.Errorf("the %s's address %s is in use; stop what listens there, or choose another with --listen", p.Service, p.Listen)
	case err != nil:
		return nil, nil, fmt.Errorf("%w; %s", err, remedy)
	case config == nil:
		return listener, nil, nil
	}
	return tls.NewListener(listener, config), certificate, nil
}

func (p Port) loadCertificate() (*tls.Config, *Files, error) {
	var current atomic.Pointer[tls.Certificate]
	files, err := LoadFiles(func(contents [][]byte) error {
		pair, err := tls.X509KeyPair(contents[0], contents[1])
		if err != nil {
			return fmt.Errorf("%s and %s: %w; they must be a certificate and its key, in PEM", p.CertFile, p.KeyFile, err)
		}
		current.Store(&pair)
		return nil
	}, p.CertFile, p.KeyFile)
	return &tls.Config{
		NextProtos:     p.ALPN,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return current.Load(), nil },
	}, files, err
}

// NewServer returns a server with limits on what a stranger's request may cost.
func NewServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, ReadHeaderTimeout: SendTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug), // strangers' failed handshakes
	}
}
