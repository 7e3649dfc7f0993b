// Package cabi declares a game's records as C structs. It needs no C compiler.
package cabi

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"regexp"

	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/sessioncore"
)

// LibraryHeader is tickhall.h.
//
//go:embed tickhall.h
var LibraryHeader string

// ModuleDefinition lists a DLL's functions. Go writes no import library, and Visual C++ makes one from this.
func ModuleDefinition(dll string) []byte {
	text := fmt.Appendf(nil, "LIBRARY %s\nEXPORTS\n", dll)
	for _, function := range regexp.MustCompile(`(?m)^\w[\w ]+\*?\b(th_\w+)\(`).FindAllStringSubmatch(LibraryHeader, -1) {
		text = fmt.Appendf(text, "    %s\n", function[1])
	}
	return text
}

// ABI is a game's structs.
type ABI struct {
	*layout.Game
	Rules *sessioncore.Game
	// Schema is the game's version and a digest of its structs. A program and a library must have the same.
	Schema string

	// The digest is of the declarations alone, as it was in the first release.
	declarations, offsets string
}

// New lays out a game.
func New(game *sessioncore.Game) *ABI {
	a := &ABI{Game: layout.Of(game), Rules: game}
	a.declarations, a.offsets = declare(a)
	digest := sha256.Sum256([]byte(a.declarations))
	a.Schema = fmt.Sprintf("%s/%x", game.Version(), digest[:4])
	return a
}

// Files returns the text of both headers, by name.
func (a *ABI) Files() map[string][]byte {
	return map[string][]byte{"tickhall.h": []byte(LibraryHeader), a.HeaderName(): []byte(a.Header())}
}
