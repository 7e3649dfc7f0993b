package transport

import (
	"encoding/hex"
	"fmt"
)

// Pin is the SHA-256 of a certificate in DER form, which is also what a browser
// takes as serverCertificateHashes.
type Pin [32]byte

func (p Pin) String() string { return hex.EncodeToString(p[:]) }

// ParsePins reads pins as a protobuf message carries them.
func ParsePins(raw [][]byte) ([]Pin, error) {
	pins := make([]Pin, len(raw))
	for i, b := range raw {
		if len(b) != len(Pin{}) {
			return nil, fmt.Errorf("a pin has %d bytes, but must be a SHA-256 hash of %d", len(b), len(Pin{}))
		}
		pins[i] = Pin(b)
	}
	return pins, nil
}

// PinBytes undoes [ParsePins].
func PinBytes(pins []Pin) [][]byte {
	raw := make([][]byte, len(pins))
	for i, pin := range pins {
		raw[i] = pin[:]
	}
	return raw
}
