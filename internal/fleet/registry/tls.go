package registry

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"os"

	"google.golang.org/grpc/credentials"

	"github.com/tickhall/tickhall/services"
)

func loadCredentials(cfg services.EtcdConfig) (credentials.TransportCredentials, error) {
	var c tls.Config
	if cfg.CAFile != "" {
		pem, err := os.ReadFile(cfg.CAFile)
		if err != nil {
			return nil, fmt.Errorf("reading etcd's CA: %w; check --etcd-ca", err)
		}
		c.RootCAs = x509.NewCertPool()
		found := c.RootCAs.AppendCertsFromPEM(pem)
		if !found {
			return nil, fmt.Errorf("%s holds no PEM certificate; check --etcd-ca", cfg.CAFile)
		}
	}
	if cfg.CertFile+cfg.KeyFile != "" {
		pair, err := tls.LoadX509KeyPair(cfg.CertFile, cfg.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("reading the client certificate for etcd: %w; check --etcd-cert and --etcd-key", err)
		}
		c.Certificates = []tls.Certificate{pair}
	}
	return credentials.NewTLS(&c), nil
}

// freshCredentials reads the files for each handshake, so that a renewed certificate or CA needs no restart.
type freshCredentials struct {
	credentials.TransportCredentials
	cfg services.EtcdConfig
}

func (f freshCredentials) ClientHandshake(ctx context.Context, authority string, conn net.Conn) (net.Conn, credentials.AuthInfo, error) {
	fresh, err := loadCredentials(f.cfg)
	if err != nil {
		return nil, nil, err
	}
	return fresh.ClientHandshake(ctx, authority, conn)
}

func (f freshCredentials) Clone() credentials.TransportCredentials { return f }
