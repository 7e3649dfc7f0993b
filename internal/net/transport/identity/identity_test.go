package identity_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

func newIdentity(t *testing.T) *identity.Identity {
	t.Helper()
	id, err := identity.New()
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// handshake runs TLS over loopback TCP and returns what went wrong at either end.
func handshake(t *testing.T, server, client *tls.Config) error {
	t.Helper()
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	served := make(chan error)
	go func() {
		conn, err := tcp.Accept()
		if err == nil {
			err = tls.Server(conn, server).Handshake()
			conn.Close()
		}
		served <- err
	}()
	conn, err := tls.Dial("tcp", tcp.Addr().String(), client)
	if err == nil {
		_, _ = io.Copy(io.Discard, conn) // Let the server close first.
		conn.Close()
	}
	return errors.Join(err, <-served)
}

func TestProcessesPinEachOther(t *testing.T) {
	owner, standby, stranger := newIdentity(t), newIdentity(t), newIdentity(t)
	server := standby.ServerConfig()
	server.ClientAuth = tls.RequestClientCert
	server.VerifyConnection = func(state tls.ConnectionState) error {
		if pin, ok := identity.PeerPin(state); !ok || pin != owner.Pins()[0] {
			return transport.ErrPinMismatch
		}
		return nil
	}
	trustStandby := identity.Pinned(standby.Pins()...)

	if err := handshake(t, server, owner.MutualClientConfig(trustStandby)); err != nil {
		t.Errorf("two processes that trust each other: %v", err)
	}
	if err := handshake(t, server, stranger.MutualClientConfig(trustStandby)); !errors.Is(err, transport.ErrPinMismatch) {
		t.Errorf("an unknown client: %v", err)
	}
	if err := handshake(t, stranger.ServerConfig(), owner.MutualClientConfig(trustStandby)); !errors.Is(err, transport.ErrPinMismatch) {
		t.Errorf("an unknown server: %v", err)
	}
	if err := handshake(t, server, identity.ClientConfig(trustStandby)); err == nil {
		t.Error("a client without a certificate was let in")
	}
}

func TestCertificatesRotateAndStayFitForBrowsers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		id := newIdentity(t)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go func() {
			if err := id.Run(ctx); err != nil {
				t.Error(err)
			}
		}()
		for range 15 {
			served, _ := id.ServerConfig().GetCertificate(nil)
			leaf, err := x509.ParseCertificate(served.Certificate[0])
			if err != nil {
				t.Fatal(err)
			}
			start := time.Now()
			before, changed := id.Watch()
			<-changed

			if elapsed := time.Since(start); elapsed != identity.RotateEvery {
				t.Fatalf("rotated after %v", elapsed)
			}
			if after := id.Pins(); after[0] != before[1] || after[1] == before[1] {
				t.Fatalf("pins went from %v to %v", before, after)
			}
			if leaf.NotBefore.After(start) || leaf.NotAfter.Before(time.Now()) ||
				leaf.NotAfter.Sub(leaf.NotBefore) >= 14*24*time.Hour ||
				leaf.PublicKey.(*ecdsa.PublicKey).Curve != elliptic.P256() {
				t.Fatalf("a browser would refuse a certificate from %v to %v, served from %v", leaf.NotBefore, leaf.NotAfter, start)
			}
		}
	})
}
