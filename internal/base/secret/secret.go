// Package secret makes a client's random names. They come from the runtime's generator, which is ChaCha8 seeded by the
// system. crypto/rand would add much to a wasm build.
package secret

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
)

// Bytes returns 128 random bits.
func Bytes() []byte {
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, rand.Uint64()), rand.Uint64())
}

// Text returns them as 32 characters.
func Text() string { return hex.EncodeToString(Bytes()) }
