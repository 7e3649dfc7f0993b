package tunnel

import (
	"crypto/subtle"
	"errors"
	"io"
	"net/netip"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// A gateway begins its connection to a session process with two frames of [transport.WriteFrame]: the process's
// gateway key, which shows that it may read etcd, and the player's address as text.
const maxPrefaceFrame = 128

// WritePreface is the gateway's half.
func WritePreface(w io.Writer, key []byte, player netip.AddrPort) error {
	return errors.Join(transport.WriteFrame(w, key), transport.WriteFrame(w, []byte(player.String())))
}

// ReadPreface is the session process's half.
func ReadPreface(r io.Reader, key []byte) (player netip.AddrPort, err error) {
	shown, err := transport.ReadFrame(r, maxPrefaceFrame)
	if err != nil {
		return player, err
	}
	if subtle.ConstantTimeCompare(shown, key) != 1 {
		return player, errors.New("only a gateway of this fleet may open a tunnel")
	}
	address, err := transport.ReadFrame(r, maxPrefaceFrame)
	if err != nil {
		return player, err
	}
	return netip.ParseAddrPort(string(address))
}
