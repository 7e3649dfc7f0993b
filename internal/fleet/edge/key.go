package edge

import (
	"crypto/sha256"
	"crypto/subtle"
	"slices"
)

// KeyIndex returns which of the keys a credential is, or -1. It compares hashes, so that its time shows neither a key's
// length nor its start.
func KeyIndex(credential string, keys []string) int {
	given := sha256.Sum256([]byte(credential))
	return slices.IndexFunc(keys, func(key string) bool {
		wanted := sha256.Sum256([]byte(key))
		return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
	})
}
