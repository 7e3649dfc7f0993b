//go:build !unix

package watch

import "os/exec"

// cancelChildrenToo has nothing to do where Ctrl-C reaches every process of the console.
func cancelChildrenToo(*exec.Cmd) {}
