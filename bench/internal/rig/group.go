//go:build linux

// Package rig runs the processes of a benchmark, each on one core. It needs taskset.
package rig

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Group is the processes of one measurement. After its first error, its methods do nothing.
type Group struct {
	processes []*Process
	Err       error
}

// Process is one of a group.
type Process struct {
	*exec.Cmd
	output *bufio.Scanner
	log    strings.Builder
}

// Child starts this program again, in a role.
func (g *Group) Child(core int, role string, args ...string) *Process {
	self, err := os.Executable()
	g.Err = errors.Join(g.Err, err)
	return g.Start(core, role, self, args...)
}

// Start runs a program on one core.
func (g *Group) Start(core int, role, binary string, args ...string) *Process {
	p := &Process{Cmd: exec.Command("taskset", append([]string{"-c", strconv.Itoa(core), binary}, args...)...)}
	p.Env, p.Stderr = append(os.Environ(), roleVariable+"="+role), &p.log
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if g.Err != nil {
		return p
	}
	out, err := p.StdoutPipe()
	g.Err = errors.Join(err, p.Start())
	if g.Err == nil {
		p.output, g.processes = bufio.NewScanner(out), append(g.processes, p)
	}
	return p
}

// Line returns the rest of the next line that begins with prefix.
func (g *Group) Line(p *Process, prefix string) string {
	for g.Err == nil {
		more := p.output.Scan()
		if !more {
			g.Err = fmt.Errorf("%v ended early (%w): %s", p.Args[3:], errors.Join(p.output.Err(), p.Wait()), &p.log)
		} else if rest, ok := strings.CutPrefix(p.output.Text(), prefix); ok {
			return strings.TrimSpace(rest)
		}
	}
	return ""
}

// Decode reads the next line that is a JSON object.
func (g *Group) Decode(p *Process, value any) {
	rest := g.Line(p, "{")
	if g.Err == nil {
		g.Err = json.Unmarshal([]byte("{"+rest), value)
	}
}

// Signal sends a signal.
func (g *Group) Signal(p *Process, s syscall.Signal) {
	if g.Err == nil {
		g.Err = p.Process.Signal(s)
	}
}

// Stop interrupts each process, the last first, and waits for it.
func (g *Group) Stop() {
	for _, p := range slices.Backward(g.processes) {
		_ = p.Process.Signal(syscall.SIGINT) // so that dev removes etcd's folder; it may have exited
		_ = p.Wait()
	}
}

// Dev starts a lobby and etcd on core 1, and returns their addresses.
func (g *Group) Dev() (lobby, etcd string) {
	dev := g.Child(1, "tickhall", "dev", "--listen=127.0.0.1:0", "--etcd-listen=127.0.0.1:0", "--sessions=0", "--bots=0")
	return g.Line(dev, "lobby "), g.Line(dev, "etcd ")
}

// Session starts a session process of the arena. It prints "full" once so many players are connected, and then a
// [Sample] of the time between two SIGUSR1s. profile, if not "", is a file for the CPU profile of that time.
func (g *Group) Session(core int, etcd string, capacity, players int, profile string) *Process {
	p := g.Child(core, "session", etcd, strconv.Itoa(capacity), strconv.Itoa(players), profile)
	g.Line(p, "ready")
	return p
}

// Bots starts bots on core 1, which print their report at SIGINT.
func (g *Group) Bots(lobby string, count int) *Process {
	return g.Child(1, "tickhall", "bots", "--json", "--duration=0", "--lobby", lobby, "--count", strconv.Itoa(count))
}
