package main

import (
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
)

const modes = 100

type listing struct {
	Rooms int `default:"10000" help:"How many rooms are open. Each has one of 100 modes."`
}

func modeOf(i int) map[string]string { return map[string]string{"mode": fmt.Sprint(i % modes)} }

// Run times each call from a player who has signed in. A join is timed up to its assignment.
func (l listing) Run(f *fleet, measured figures) error {
	if l.Rooms < modes {
		return errors.New("--rooms must be 100 or more")
	}
	if err := l.open(f); err != nil {
		return err
	}
	var pages, filtered, byID, byMode timings
	for i := range modes {
		err := f.asGuest(func(client *clientsdk.Lobby) error {
			var id string
			list := func(filter clientsdk.RoomsOptions) func() error {
				return func() error {
					page, err := client.Rooms(f.ctx, filter)
					if err == nil {
						id = page.Rooms[0].Id
					}
					return err
				}
			}
			err := errors.Join(
				pages.of(list(clientsdk.RoomsOptions{Queue: "tables", PageSize: 100})),
				filtered.of(list(clientsdk.RoomsOptions{Queue: "tables", Attributes: modeOf(i), Joinable: true})),
			)
			return errors.Join(err, byID.of(join(f, client, clientsdk.QueueOptions{Room: clientsdk.RoomChoice{ID: id}})))
		})
		err = errors.Join(err, f.asGuest(func(client *clientsdk.Lobby) error {
			return byMode.of(join(f, client, clientsdk.QueueOptions{Queue: "tables", Attributes: modeOf(i)}))
		}))
		if err != nil {
			return err
		}
	}
	measured["page_of_100"], measured["filtered_page"] = pages.summary(), filtered.summary()
	measured["join_by_id"], measured["join_or_create"] = byID.summary(), byMode.summary()
	return nil
}

func (l listing) open(f *fleet) error {
	for i := range 4 {
		self := &record.Process{Name: fmt.Sprint("stand-in-", i), Game: towngame.Game.Name(), Version: towngame.Game.Version(), Capacity: 1 << 30}
		p, err := standin.Start(f.ctx, f.registry, self, 0)
		if err != nil {
			return err
		}
		f.closers = append(f.closers, p.Close)
	}
	var opening errgroup.Group
	opening.SetLimit(100)
	for i := range l.Rooms {
		opening.Go(func() error {
			return f.asGuest(func(client *clientsdk.Lobby) error {
				return join(f, client, clientsdk.QueueOptions{Queue: "tables", Attributes: modeOf(i), Room: clientsdk.RoomChoice{Create: true}})()
			})
		})
	}
	return opening.Wait()
}

func join(f *fleet, client *clientsdk.Lobby, options clientsdk.QueueOptions) func() error {
	return func() error {
		_, err := client.Queue(f.ctx, options)
		return err
	}
}
