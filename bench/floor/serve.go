//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/bench/internal/cpu"
	"github.com/tickhall/tickhall/bench/internal/memory"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

const (
	connectTimeout = time.Minute
	warmUp         = time.Second
)

type result struct {
	Conns   int     `json:"conns"`
	Seconds float64 `json:"seconds"`

	// User and system time together.
	CPUPerPlayer   float64 `json:"cpu_us_per_player_second"`
	PlayersPerCore float64 `json:"players_per_core"`

	// Live heap and stacks, over those of the idle server.
	MemoryPerConn float64 `json:"memory_bytes_per_conn"`

	// Datagrams. Below the rates that were asked for, the run was overloaded.
	Sent     float64 `json:"sent_per_player_second"`
	Received float64 `json:"received_per_player_second"`
}

func serve(o options) error {
	id, err := identity.New()
	if err != nil {
		return err
	}
	tlsConfig := id.ServerConfig()
	tlsConfig.NextProtos = []string{transport.ALPN}
	listener, err := quic.ListenAddr(o.address, tlsConfig, config())
	if err != nil {
		return err
	}
	defer listener.Close()
	idleMemory := memory.Live()
	out := json.NewEncoder(os.Stdout)
	if err := out.Encode(map[string]string{"address": listener.Addr().String()}); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	conns := make([]*quic.Conn, o.conns)
	for i := range conns {
		conns[i], err = listener.Accept(ctx)
		if err != nil {
			return fmt.Errorf("only %d of %d connected; give load the same -conns: %w", i, o.conns, err)
		}
		defer conns[i].CloseWithError(0, "measured") //nolint:errcheck // Always nil.
	}

	r := measure(exchange(conns, o), o)
	r.MemoryPerConn = (memory.Live() - idleMemory) / float64(o.conns)
	for _, conn := range conns {
		if err := context.Cause(conn.Context()); err != nil {
			return fmt.Errorf("a connection ended during the measurement: %w", err)
		}
	}
	return out.Encode(r)
}

func measure(t *traffic, o options) result {
	time.Sleep(warmUp)
	start, used, sent, received := time.Now(), cpu.Used(), t.sent.Load(), t.received.Load()
	time.Sleep(o.duration)
	used = cpu.Used() - used
	seconds := time.Since(start).Seconds()
	playerSeconds := seconds * float64(o.conns)
	return result{
		Conns:          o.conns,
		Seconds:        seconds,
		CPUPerPlayer:   float64(used.Microseconds()) / playerSeconds,
		PlayersPerCore: playerSeconds / used.Seconds(),
		Sent:           float64(t.sent.Load()-sent) / playerSeconds,
		Received:       float64(t.received.Load()-received) / playerSeconds,
	}
}
