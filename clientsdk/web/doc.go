// Package web makes a game's client for a browser. Built for WebAssembly, this is the whole program:
//
//	func main() { web.Run(mygame.Game, nil) }
//
// A page uses it through tickhall.js, for which this package is the other half: the two exchange the bridge's
// JSON, and prediction, the codec and reconnecting stay in Go. docs/engines/web.md describes both.
package web

import "github.com/tickhall/tickhall/sessioncore"

// Queries are what a page can ask of a match beyond its entities and events, such as an asset. Each returns a value
// for encoding/json, and is first asked after the match's first frame.
type Queries map[string]func(*sessioncore.Stage) any
