// Command attic is the browser's client of a game that has large lists and maps.
package main

import (
	"github.com/tickhall/tickhall/clientsdk/web"
	"github.com/tickhall/tickhall/internal/testkit/awkward"
)

func main() { web.Run(awkward.Attic, nil) }
