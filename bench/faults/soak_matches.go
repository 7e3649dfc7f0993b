//go:build linux

package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// The ways of those who play the test game, whose matches end by themselves.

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
	defer v.count(match)
	err = v.runFrames(match, func(elapsed time.Duration) bool {
		frame(match, elapsed)
		stay -= elapsed
		return stay <= 0
	})
	if errors.Is(err, clientsdk.ErrOver) {
		return nil
	}
	return err
}

func (v *visitor) finish(seat *tickhallv1.Assignment) error {
	return v.play(seat, v.options, longestVisit, (*clientsdk.Match).Close)
}

func (v *visitor) quit(seat *tickhallv1.Assignment) error {
	return v.play(seat, v.options, briefly, (*clientsdk.Match).Close)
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
	if err := v.play(seat, v.options, briefly, (*clientsdk.Match).Disconnect); err != nil {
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
	return v.arrive(v.ctx, v.game, func(friend *visitor) error {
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
		return v.arrive(v.ctx, v.game, func(friend *visitor) error {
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
