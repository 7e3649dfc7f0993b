// Command libarena is the arena's client as a C library. Build it with -buildmode=c-shared.
package main

import (
	"github.com/tickhall/tickhall/capi"
	"github.com/tickhall/tickhall/examples/arena"
)

func init() { capi.Export(arena.Game) }

func main() {}
