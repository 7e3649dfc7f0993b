//go:build linux

package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/prometheus/procfs"

	"github.com/tickhall/tickhall/bench/internal/rig"
	"github.com/tickhall/tickhall/internal/testkit/testport"
)

// measureCPU gives the gateway and the session process core 0. The bots, the lobby and etcd share core 1.
func measureCPU(bots int, duration time.Duration) error {
	for _, transport := range []string{"quic", "websocket"} {
		if err := play(transport, bots, duration); err != nil {
			return err
		}
	}
	return nil
}

func play(transport string, bots int, duration time.Duration) error {
	address, release, err := testport.Hold()
	if err != nil {
		return err
	}
	defer release()
	var g rig.Group
	defer g.Stop()
	lobby, etcd := g.Dev()
	gateway := g.Child(0, "tickhall", "gateway", "--etcd", etcd, "--listen", address, "--tunnel-rate=1000")
	session := g.Child(0, "tickhall", "session", "--etcd", etcd, "--listen=127.0.0.1:0", "--gateway", address, "--capacity", strconv.Itoa(bots))
	time.Sleep(2 * time.Second)
	idle := usage(&g, gateway)
	g.Child(1, "tickhall", "bots", "--duration=0", "--lobby", lobby, "--count", strconv.Itoa(bots), "--transport", transport)
	time.Sleep(8 * time.Second)
	gatewayBefore, sessionBefore := usage(&g, gateway), usage(&g, session)
	time.Sleep(duration)
	report := func(name string, before, after procfs.ProcStat) {
		share := (after.CPUTime() - before.CPUTime()) / duration.Seconds() / float64(bots)
		fmt.Printf("%-10s %-16s %5.0f µs/s a player, %4.0f players a core\n", transport, name, 1e6*share, 1/share)
	}
	report("session process", sessionBefore, usage(&g, session))
	if after := usage(&g, gateway); transport == "websocket" {
		report("gateway", gatewayBefore, after)
		fmt.Printf("%-10s %-16s %5d KiB resident a player\n", transport, "gateway", (after.ResidentMemory()-idle.ResidentMemory())/bots>>10)
	}
	return g.Err
}

func usage(g *rig.Group, p *rig.Process) (stat procfs.ProcStat) {
	if g.Err != nil {
		return stat
	}
	process, err := procfs.NewProc(p.Process.Pid)
	if err == nil {
		stat, err = process.Stat()
	}
	g.Err = errors.Join(g.Err, err)
	return stat
}
