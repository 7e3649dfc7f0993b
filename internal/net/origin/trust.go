//go:build !js

package origin

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"strings"
)

// Trust returns a client's TLS configuration that trusts the certificates in ca, which is PEM, or else the system's.
func Trust(ca []byte) (*tls.Config, error) {
	if ca == nil {
		return &tls.Config{}, nil
	}
	roots := x509.NewCertPool()
	plain := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(ca))
	found := roots.AppendCertsFromPEM([]byte(plain))
	if !found {
		return nil, errors.New("the lobby's CA holds no certificate; give it in PEM, as UTF-8 text from the line -----BEGIN CERTIFICATE----- on")
	}
	return &tls.Config{RootCAs: roots}, nil
}
