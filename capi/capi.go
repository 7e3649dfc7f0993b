// Package capi turns a game into a C shared library, for an engine that is not written in Go. The library is a
// few lines, built with go build -buildmode=c-shared:
//
//	package main
//
//	func init() { capi.Export(mygame.Game) }
//	func main() {}
//
// The game's "headers" command writes tickhall.h, which documents the functions, and the game's own structs.
// Its "sdk" command can write and build this program too. docs/engines/c.md has the rest.
package capi

import (
	"github.com/tickhall/tickhall/capi/internal/binding"
	"github.com/tickhall/tickhall/sessioncore"
)

var library binding.Library

// Export sets the game that the library plays. Call it from an init function, as a library's main never runs.
func Export(game *sessioncore.Game) { library.SetGame(game) }
