// Package wsdial opens a WebSocket as a stream of bytes. In a browser it uses the browser's own, so that a wasm build
// does not link net/http.
package wsdial

import "strings"

// socketURL turns http and https into ws and wss, which are all that an older browser takes.
func socketURL(url string) string { return "ws" + strings.TrimPrefix(url, "http") }
