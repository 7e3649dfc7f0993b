package registry

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
)

var namePattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$`)

// CheckName checks the name of a queue, a region or an attribute. Such names appear in keys, logs and labels.
func CheckName(kind, name string) error {
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%s name %.40q is not valid; use 1 to 32 letters, digits, dots, dashes and underscores", kind, name)
	}
	return nil
}

// newCode returns a code for a party, a private match or a room: 40 bits, without the characters that people confuse.
func newCode() string {
	random := make([]byte, 8)
	rand.Read(random)
	return spellCode(random)
}

func spellCode(bytes []byte) string {
	const alphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
	code := make([]byte, len(bytes))
	for i, b := range bytes {
		code[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(code)
}

// cleanCode reads a code as people type it.
func cleanCode(typed string) string {
	return strings.ToUpper(strings.NewReplacer(" ", "", "-", "").Replace(strings.TrimSpace(typed)))
}
