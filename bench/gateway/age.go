//go:build linux

package main

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
	"github.com/tickhall/tickhall/internal/net/transport/listener"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
	"github.com/tickhall/tickhall/internal/net/transport/tunnel"
	"github.com/tickhall/tickhall/internal/net/wsdial"
)

const (
	snapshotEvery, frameEvery = time.Second / 30, time.Second / 60
	inputBytes                = 40
)

// connect returns both ends of a connection whose client dials far, and whose server listens at near.
type connect func(ctx context.Context, near, far string) (server, client transport.Conn, err error)

// measureAges runs all the rows at once, each on a path of its own.
func measureAges(size int, duration time.Duration) error {
	var runs errgroup.Group
	rows := make([]string, 6)
	for i := range rows {
		loss, name, open := []float64{0, 0.01, 0.05}[i/2], []string{"QUIC", "WebSocket"}[i%2], []connect{overQUIC, overWebSocket}[i%2]
		runs.Go(func() error {
			near, far, err := newPath(i, loss)
			if err != nil {
				return err
			}
			server, client, err := open(context.Background(), near, far)
			if err != nil {
				return err
			}
			go sendSnapshots(server, size)
			ages, bytes := drawFrames(client, duration)
			slices.Sort(ages)
			at := func(share float64) int64 { return ages[int(share*float64(len(ages)-1))].Milliseconds() }
			rows[i] = fmt.Sprintf("| %.0f%% | %s | %d | %d | %d | %.0f |", 100*loss, name, at(0.5), at(0.99), at(1), float64(bytes)/duration.Seconds())
			return nil
		})
	}
	err := runs.Wait()
	fmt.Println("| Loss | Transport | Median ms | p99 ms | Most ms | Bytes a second |\n|---|---|---|---|---|---|\n" + strings.Join(rows, "\n"))
	return err
}

// sendSnapshots does as a match does. Each datagram begins with the time.
func sendSnapshots(server transport.Conn, size int) {
	for range time.Tick(snapshotEvery) {
		for left := min(server.Budget(snapshotEvery), size); left >= 8; left -= transport.MaxDatagram {
			datagram := make([]byte, min(left, transport.MaxDatagram))
			binary.BigEndian.PutUint64(datagram, uint64(time.Now().UnixNano()))
			_ = server.SendDatagram(datagram) // a failure is a loss
		}
		for _, more := server.PollDatagram(); more; _, more = server.PollDatagram() { //nolint:revive // the inputs are only load
		}
	}
}

// drawFrames returns, for each frame, the age of the newest snapshot that had arrived.
func drawFrames(client transport.Conn, duration time.Duration) (ages []time.Duration, bytes int) {
	var newest int64
	for frames := time.Tick(frameEvery); len(ages) < int(duration/frameEvery); <-frames {
		for datagram, ok := client.PollDatagram(); ok; datagram, ok = client.PollDatagram() {
			newest, bytes = max(newest, int64(binary.BigEndian.Uint64(datagram))), bytes+len(datagram)
		}
		_ = client.SendDatagram(make([]byte, inputBytes)) // a failure is a loss
		if newest != 0 {
			ages = append(ages, time.Since(time.Unix(0, newest)))
		}
	}
	return ages, bytes
}

func overQUIC(ctx context.Context, near, far string) (server, client transport.Conn, err error) {
	id, err := identity.New()
	if err != nil {
		return nil, nil, err
	}
	socket, err := listener.BindUDP(near + ":7710")
	if err != nil {
		return nil, nil, err
	}
	port, err := listener.Listen(socket, id, listener.Config{})
	if err != nil {
		return nil, nil, err
	}
	client, err = quicconn.Dial(ctx, far+":7710", id.Pins(), quicconn.DialOptions{})
	if err != nil {
		return nil, nil, err
	}
	server, err = port.Accept(ctx)
	return server, client, err
}

// overWebSocket has the gateway reach the server on loopback.
func overWebSocket(ctx context.Context, near, far string) (server, client transport.Conn, err error) {
	id, err := identity.New()
	if err != nil {
		return nil, nil, err
	}
	back, err := tls.Listen("tcp", "127.0.0.1:0", id.ServerConfig())
	if err != nil {
		return nil, nil, err
	}
	front, err := net.Listen("tcp", near+":7720")
	if err != nil {
		return nil, nil, err
	}
	process := &record.Process{Id: "bench", Address: back.Addr().String(), Pins: transport.PinBytes(id.Pins()), GatewayKey: []byte("bench")}
	handler := gateway.New(gateway.Config{Processes: func(string) *record.Process { return process }, Logger: slog.Default()})
	go http.Serve(front, handler) //nolint:errcheck // the dial reports it

	var accepting errgroup.Group
	accepting.Go(func() error {
		conn, err := back.Accept()
		if err != nil {
			return err
		}
		player, err := tunnel.ReadPreface(conn, process.GatewayKey)
		server = tunnel.Serve(conn, player)
		return err
	})
	protocols := []string{tunnel.Protocol, tunnel.PassPrefix + process.RouteTo("match").GatewayPass}
	pipe, err := wsdial.Dial(ctx, "http://"+far+":7720"+tunnel.Path, protocols, nil)
	if err == nil {
		client, err = tunnel.Open(ctx, pipe)
	}
	if err == nil {
		err = accepting.Wait()
	}
	return server, client, err
}
