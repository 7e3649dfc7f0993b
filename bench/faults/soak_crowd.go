//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	frameTime = time.Second / 15
	// longestVisit bounds a visit that a busy machine has upset.
	longestVisit = time.Minute
	// briefly is how long a player stays who does not see the match out.
	briefly = time.Second
)

// ways are how players come and go. Each visit is by new accounts.
var ways = []struct {
	name  string
	visit func(*visitor) error
}{
	{"finish a match", func(v *visitor) error { return v.queueAnd("default", v.finish) }},
	{"quit", func(v *visitor) error { return v.queueAnd("default", v.quit) }},
	{"vanish from a match", func(v *visitor) error { return v.queueAnd("default", v.vanish) }},
	{"reconnect", func(v *visitor) error { return v.queueAnd("default", v.reconnect) }},
	{"never take the seat", func(v *visitor) error {
		return v.queueAnd("default", func(*tickhallv1.Assignment) error { return nil })
	}},
	{"accept a match", func(v *visitor) error { return v.queueAnd("asking", v.finish) }},
	{"decline a match", (*visitor).decline},
	{"cancel a ticket", (*visitor).cancelTicket},
	{"vanish from a queue", (*visitor).abandonTicket},
	{"play as a party", (*visitor).party},
	{"play in private", (*visitor).private},
}

// crowd is the players of a soak.
type crowd struct {
	*fleet
	accounts, handoffs atomic.Int64

	mu    sync.Mutex
	tally []tally // by way
}

type tally struct {
	visits, upset int
	why           error
}

// run keeps that many visits going until ctx ends, and lets the last ones finish.
func (c *crowd) run(ctx context.Context, players int) {
	var visitors sync.WaitGroup
	for first := range players {
		visitors.Go(func() {
			for way := first % len(ways); ctx.Err() == nil; way = rand.N(len(ways)) {
				time.Sleep(rand.N(time.Second))
				visit, cancel := context.WithTimeout(context.Background(), longestVisit)
				err := c.arrive(visit, ways[way].visit)
				cancel()
				c.mu.Lock()
				// The last to come find nobody to play with.
				if t := &c.tally[way]; err == nil {
					t.visits++
				} else if ctx.Err() == nil {
					t.visits, t.upset, t.why = t.visits+1, t.upset+1, err
				}
				c.mu.Unlock()
			}
		})
	}
	visitors.Wait()
}

// report prints the tally. A busy machine upsets some visits, but a soak in which many fail has proved nothing.
func (c *crowd) report() (err error) {
	fmt.Printf("\n%-20s %7s %6s\n", "way", "visits", "upset")
	for i, t := range c.tally {
		fmt.Printf("%-20s %7d %6d", ways[i].name, t.visits, t.upset)
		if t.why != nil {
			fmt.Print("  last by: ", t.why)
		}
		fmt.Println()
		if 4*t.upset >= t.visits {
			err = errors.Join(err, fmt.Errorf("a quarter or more of those who were to %s could not", ways[i].name))
		}
	}
	fmt.Println("Players followed", c.handoffs.Load(), "hand-offs.")
	if c.handoffs.Load() == 0 {
		err = errors.Join(err, errors.New("no match was handed off"))
	}
	return err
}

// visitor is one account.
type visitor struct {
	*crowd
	ctx   context.Context
	lobby *clientsdk.Lobby
}

func (c *crowd) arrive(ctx context.Context, visit func(*visitor) error) error {
	lobby, err := clientsdk.NewLobby(clientsdk.LobbyConfig{
		Addresses: c.lobbyAddrs, Game: testgame.Game.Name(), Version: testgame.Game.Version(),
		DisplayName: fmt.Sprint("visitor ", c.accounts.Add(1)),
	})
	if err != nil {
		return err
	}
	defer lobby.Close()
	return visit(&visitor{c, ctx, lobby})
}

func (v *visitor) queueAnd(queue string, use func(*tickhallv1.Assignment) error) error {
	seat, err := v.lobby.Queue(v.ctx, clientsdk.QueueOptions{Queue: queue})
	if err != nil {
		return err
	}
	return use(seat)
}

// play runs frames for a time, or until the match is over, and then leaves in the way that is given.
func (v *visitor) play(seat *tickhallv1.Assignment, options clientsdk.JoinOptions, stay time.Duration, leave func(*clientsdk.Match)) error {
	stage := sessioncore.NewStage(testgame.Game)
	frame := testgame.Bot(stage, rand.New(rand.NewPCG(rand.Uint64(), 0)))
	match, err := v.lobby.Join(v.ctx, stage, seat, options)
	if err != nil {
		return err
	}
	defer leave(match)
	defer func() { v.handoffs.Add(int64(match.Stats().Handoffs)) }()
	for began, last := time.Now(), time.Now(); last.Sub(began) < stay && v.ctx.Err() == nil; time.Sleep(frameTime) {
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		frame(match, elapsed)
		if err := match.Update(elapsed); errors.Is(err, clientsdk.ErrOver) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return v.ctx.Err()
}

func (v *visitor) finish(seat *tickhallv1.Assignment) error {
	return v.play(seat, clientsdk.JoinOptions{}, longestVisit, (*clientsdk.Match).Close)
}

func (v *visitor) quit(seat *tickhallv1.Assignment) error {
	return v.play(seat, clientsdk.JoinOptions{}, briefly, (*clientsdk.Match).Close)
}

// vanish plays through a relay and closes that first, so that the server hears no goodbye.
func (v *visitor) vanish(seat *tickhallv1.Assignment) error {
	relay, err := impair.NewRelay(seat.Address, impair.Link{})
	if err != nil {
		return err
	}
	defer relay.Close()
	seat.Address = relay.Addr()
	return v.play(seat, clientsdk.JoinOptions{UDPOnly: true}, briefly, func(match *clientsdk.Match) {
		relay.Close()
		match.Disconnect()
	})
}

func (v *visitor) reconnect(seat *tickhallv1.Assignment) error {
	if err := v.play(seat, clientsdk.JoinOptions{}, briefly, (*clientsdk.Match).Disconnect); err != nil {
		return err
	}
	seat, err := v.lobby.FindMatch(v.ctx)
	if err != nil {
		return err
	}
	return v.finish(seat)
}

func (v *visitor) decline() error {
	var declined bool
	_, err := v.lobby.Queue(v.ctx, clientsdk.QueueOptions{
		Queue: "asking", Accept: func(context.Context, *tickhallv1.Proposal) bool { return false },
		OnStatus: func(t *tickhallv1.Ticket) { declined = t.GetState() == tickhallv1.TicketState_TICKET_STATE_DECLINED },
	})
	if declined {
		return nil
	}
	return errors.Join(errors.New("the ticket was not declined"), err)
}

// giveUp waits until the player is queued, runs first, and stops waiting. That cancels the ticket if it can.
func (v *visitor) giveUp(first func()) error {
	ctx, stop := context.WithCancel(v.ctx)
	defer stop()
	_, err := v.lobby.Queue(ctx, clientsdk.QueueOptions{Queue: "deserted", OnStatus: func(*tickhallv1.Ticket) {
		time.Sleep(briefly)
		first()
		stop()
	}})
	if ctx.Err() != nil {
		return v.ctx.Err()
	}
	return err
}

func (v *visitor) cancelTicket() error { return v.giveUp(func() {}) }

func (v *visitor) abandonTicket() error { return v.giveUp(v.lobby.Close) }

// party leaves its party in the end, because one that is abandoned is kept for hours, and no flag shortens that.
func (v *visitor) party() error {
	leave := func(member *visitor) { _ = member.lobby.LeaveParty(context.Background()) } // or its keys fail the soak
	defer leave(v)
	party, err := v.lobby.CreateParty(v.ctx)
	if err != nil {
		return err
	}
	return v.arrive(v.ctx, func(friend *visitor) error {
		defer leave(friend)
		if _, err := friend.lobby.JoinParty(v.ctx, party.Code); err != nil {
			return err
		}
		watching, stop := context.WithCancel(v.ctx)
		defer stop()
		go friend.lobby.WatchParty(watching, func(*tickhallv1.Party) {}) //nolint:errcheck // it is there to hold a stream
		return v.queueAnd("friends", func(seat *tickhallv1.Assignment) error {
			return v.finishBeside(seat, func() error {
				seat, err := friend.lobby.FollowTicket(v.ctx, "", clientsdk.QueueOptions{})
				if err != nil {
					return err
				}
				return friend.finish(seat)
			})
		})
	})
}

func (v *visitor) private() error {
	seat, err := v.lobby.CreatePrivateMatch(v.ctx, nil, clientsdk.QueueOptions{Queue: "friends"})
	if err != nil {
		return err
	}
	return v.finishBeside(seat, func() error {
		return v.arrive(v.ctx, func(friend *visitor) error {
			seat, err := friend.lobby.JoinPrivateMatch(v.ctx, seat.MatchCode)
			if err != nil {
				return err
			}
			return friend.finish(seat)
		})
	})
}

func (v *visitor) finishBeside(seat *tickhallv1.Assignment, friend func() error) error {
	done := make(chan error)
	go func() { done <- friend() }()
	return errors.Join(v.finish(seat), <-done)
}
