package identity

import (
	"crypto/tls"
	"slices"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Trust decides whether a peer's certificate is acceptable. It is asked at every
// handshake, so it can follow pins that change.
type Trust func(transport.Pin) bool

// Pinned trusts exactly these pins.
func Pinned(pins ...transport.Pin) Trust {
	pins = slices.Clone(pins)
	return func(pin transport.Pin) bool { return slices.Contains(pins, pin) }
}

// PeerPin returns the pin of the certificate that the peer showed, if it did.
func PeerPin(state tls.ConnectionState) (transport.Pin, bool) {
	if len(state.PeerCertificates) == 0 {
		return transport.Pin{}, false
	}
	return pinOf(state.PeerCertificates[0].Raw), true
}

// ClientConfig returns a TLS configuration, for QUIC or TCP, whose handshake
// fails with [transport.ErrPinMismatch] unless it trusts the server.
func ClientConfig(trust Trust) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13,
		// The pin replaces the checks of issuer, name and date, so a player whose
		// clock is wrong can still play. TLS still proves that the peer has the key.
		InsecureSkipVerify: true,
		VerifyConnection:   trust.verify,
	}
}

// ServerConfig returns a TLS configuration, for QUIC or TCP, that shows the
// current certificate to any client.
func (id *Identity) ServerConfig() *tls.Config {
	return &tls.Config{
		MinVersion:             tls.VersionTLS13,
		SessionTicketsDisabled: true, // A resumed session would outlive its certificate.
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			certificate, _ := id.serving()
			return certificate, nil
		},
	}
}

// MutualClientConfig is [ClientConfig] for a client that shows this identity.
func (id *Identity) MutualClientConfig(trust Trust) *tls.Config {
	config := ClientConfig(trust)
	config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		certificate, _ := id.serving()
		return certificate, nil
	}
	return config
}

func (trust Trust) verify(state tls.ConnectionState) error {
	if pin, ok := PeerPin(state); !ok || !trust(pin) {
		return transport.ErrPinMismatch
	}
	return nil
}
