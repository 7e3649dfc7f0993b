// Command libattic is the C library of a game that has large lists and maps.
package main

import (
	"github.com/tickhall/tickhall/capi"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
)

func init() { capi.Export(awkward.Attic) }

func main() {}
