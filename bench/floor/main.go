//go:build unix

// Command floor measures what quic-go alone costs to exchange a game's datagrams,
// which is the least that a session process could cost.
//
//	taskset -c 0 floor serve -conns 160 -bytes 300 -rate 60 -duration 10s
//	taskset -c 1 floor load -conns 160 -bytes 40 -rate 60 -address ADDRESS
//
// Each mode's -bytes and -rate describe what it sends. The server prints two lines
// of JSON: its address, and after the measurement its result. Then both exit.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/quicconn"
)

type options struct {
	address             string
	conns, group, bytes int
	rate                float64
	duration            time.Duration
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "floor:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) == 0 || args[0] != "serve" && args[0] != "load" {
		return errors.New("the first argument must be serve or load")
	}
	var o options
	flags := flag.NewFlagSet("floor "+args[0], flag.ExitOnError)
	flags.StringVar(&o.address, "address", "127.0.0.1:0", "the server's address")
	flags.IntVar(&o.conns, "conns", 160, "connections")
	flags.IntVar(&o.group, "group", 8, "connections that share a timer, as the players of a match do")
	flags.IntVar(&o.bytes, "bytes", 300, "size of each datagram sent")
	flags.Float64Var(&o.rate, "rate", 60, "datagrams sent on each connection per second")
	flags.DurationVar(&o.duration, "duration", 10*time.Second, "how long the server measures")
	if err := flags.Parse(args[1:]); err != nil {
		return err
	}
	if o.conns < 1 || o.group < 1 || o.duration <= 0 || !(o.rate >= 1 && o.rate <= 1000) || o.bytes < 0 || o.bytes > transport.MaxDatagram {
		return fmt.Errorf("-conns, -group and -duration must be positive, -rate from 1 to 1000, and -bytes from 0 to %d", transport.MaxDatagram)
	}
	if args[0] == "serve" {
		return serve(o)
	}
	return load(o)
}

// config gives the floor a session process's packet size and keep-alives.
func config() *quic.Config { return quicconn.Config(quicconn.DefaultIdleTimeout) }

// traffic counts datagrams.
type traffic struct{ sent, received atomic.Int64 }

// exchange starts to send and receive on conns, until they close. Groups take
// turns across the interval.
func exchange(conns []*quic.Conn, o options) *traffic {
	t := new(traffic)
	interval := time.Duration(float64(time.Second) / o.rate)
	payload := make([]byte, o.bytes)
	for first := 0; first < len(conns); first += o.group {
		group := conns[first:min(first+o.group, len(conns))]
		time.AfterFunc(interval*time.Duration(first)/time.Duration(len(conns)), func() {
			for range time.Tick(interval) {
				for _, conn := range group {
					if err := conn.SendDatagram(payload); err != nil {
						return
					}
				}
				t.sent.Add(int64(len(group)))
			}
		})
	}
	for _, conn := range conns {
		go func() {
			for {
				if _, err := conn.ReceiveDatagram(context.Background()); err != nil {
					return
				}
				t.received.Add(1)
			}
		}()
	}
	return t
}
