//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// relay returns an address that leads to target, which belongs to the node. While the node at either end of a
// connection is cut off, its bytes are held back, as a network that drops them would have TCP do.
func (f *fleet) relay(owner *node, target string) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	f.closers = append(f.closers, func() { l.Close() })
	go func() {
		for {
			in, err := l.Accept()
			if err != nil {
				return
			}
			go f.carry(in, owner, target)
		}
	}()
	return l.Addr().String()
}

func (f *fleet) carry(in net.Conn, owner *node, target string) {
	defer in.Close()
	out, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	nodes := f.nodes()
	pass := func(to, from net.Conn) {
		defer to.Close()
		dialled := map[*node]bool{} // finding out is slow, so it is done only for a node that is cut off
		isCut := func(n *node) bool {
			if !n.cut.Load() {
				return false
			}
			if _, known := dialled[n]; !known {
				dialled[n] = n.dialled(in)
			}
			return n == owner || dialled[n]
		}
		buffer := make([]byte, 32<<10)
		for {
			n, err := from.Read(buffer)
			for slices.ContainsFunc(nodes, isCut) {
				time.Sleep(50 * time.Millisecond)
			}
			if _, unsent := to.Write(buffer[:n]); err != nil || unsent != nil {
				return
			}
		}
	}
	go pass(in, out)
	pass(out, in)
}

// dialled reports whether the node's process holds the other end of an accepted connection.
func (n *node) dialled(conn net.Conn) bool {
	const inodeColumn = 9
	process := fmt.Sprintf("/proc/%d", n.pid.Load())
	ends := fmt.Sprintf(" 0100007F:%04X 0100007F:%04X ", conn.RemoteAddr().(*net.TCPAddr).Port, conn.LocalAddr().(*net.TCPAddr).Port)
	table, _ := os.ReadFile(process + "/net/tcp") // a process that has exited holds nothing
	for line := range strings.Lines(string(table)) {
		if !strings.Contains(line, ends) {
			continue
		}
		files, _ := filepath.Glob(process + "/fd/*")
		for _, file := range files {
			if link, _ := os.Readlink(file); link == "socket:["+strings.Fields(line)[inodeColumn]+"]" {
				return true
			}
		}
	}
	return false
}
