package main

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/bench/internal/memory"
	"github.com/tickhall/tickhall/clientsdk"
)

const (
	samples = 5
	// At most so many visit at once. More would only wait for the CPU.
	crowd = 40
)

type visits struct {
	Count int `default:"100000" help:"How many visits. Each is a new account that joins over QUIC, is shown the room and quits."`
}

// Run samples after each fifth of the visits, with only the player who keeps the room open in it.
func (v visits) Run(f *fleet, measured figures) error {
	if err := f.startProcesses(); err != nil {
		return err
	}
	return f.asGuest(func(client *clientsdk.Lobby) error {
		host, err := f.enter(client, "square", clientsdk.Network{})
		if err != nil {
			return err
		}
		defer host.Close()
		var rows []figures
		for i := range samples {
			began := time.Now()
			if err := host.during(func() error { return f.visit(v.Count / samples) }); err != nil {
				return err
			}
			rate := float64(v.Count/samples) / time.Since(began).Seconds()
			if err := host.linger(5 * time.Second); err != nil {
				return err
			}
			sizes, err := f.matchRecords()
			if err != nil || len(sizes) != 1 {
				return errors.Join(err, errors.New("etcd does not have exactly one match"))
			}
			rows = append(rows, figures{
				"visits": (i + 1) * (v.Count / samples), "per_second": int(rate),
				"record_bytes": sizes[0], "memory_kib": int(memory.Live() / 1024),
			})
			fmt.Fprintln(os.Stderr, rows[i])
		}
		measured["samples"] = rows
		return nil
	})
}

// during runs the player's frames until work is done.
func (p *player) during(work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	for len(done) == 0 {
		if err := p.linger(time.Second); err != nil {
			return err
		}
	}
	return <-done
}

func (f *fleet) visit(count int) error {
	var visitors errgroup.Group
	visitors.SetLimit(crowd)
	for range count {
		visitors.Go(func() error {
			return f.asGuest(func(client *clientsdk.Lobby) error {
				p, err := f.enter(client, "square", clientsdk.Network{})
				if p != nil {
					p.Close()
				}
				return err
			})
		})
	}
	return visitors.Wait()
}
