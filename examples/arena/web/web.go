// Package web is the arena in a browser: the page that draws it, and the client that the page loads.
package web

import (
	"embed"
	"io/fs"
)

// Client is the import path of the program that is built for WebAssembly.
const Client = "github.com/tickhall/tickhall/examples/arena/web/client"

// Running "go generate" here puts the built client among the page's files, so that the next binary carries it.
//
//go:generate go run github.com/tickhall/tickhall/cmd/tickhall web build page
//go:embed page
var files embed.FS

// Page has index.html at its root.
var Page, _ = fs.Sub(files, "page")
