// Package web is the game in a browser: the page that draws it, and the client that the page loads.
package web

import (
	"embed"
	"io/fs"
)

// Client is the import path of the program that is built for WebAssembly.
const Client = "github.com/tickhall/tickhall/examples/raid/web/client"

// dev builds the client by itself. For a release, "go generate" puts it among the page's files.
//
//go:generate go run .. web build page
//go:embed page
var files embed.FS

// Page has index.html at its root.
var Page, _ = fs.Sub(files, "page")
