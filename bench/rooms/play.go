package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/sessioncore"
)

const frame = time.Second / 60

type player struct {
	*clientsdk.Match
	stage *sessioncore.Stage
}

// enter returns once the player is shown their own entity.
func (f *fleet) enter(client *clientsdk.Lobby, queue string, network clientsdk.Network) (*player, error) {
	p := &player{stage: sessioncore.NewStage(towngame.Game)}
	var err error
	if p.Match, err = client.Play(f.ctx, p.stage, clientsdk.QueueOptions{Queue: queue}, clientsdk.JoinOptions{Network: network, UDPOnly: true}); err != nil {
		return nil, err
	}
	return p, p.until(p.isShown)
}

func (p *player) isShown() bool {
	_, _, shown := towngame.Pockets.OwnedBy(p.stage, p.stage.Self())
	return shown
}

func (p *player) until(done func() bool) error {
	for began, last := time.Now(), time.Now(); time.Since(began) < time.Minute; time.Sleep(frame) {
		now := time.Now()
		if err := p.Update(now.Sub(last)); err != nil || done() {
			return err
		}
		last = now
	}
	return errors.New("a player has waited for a minute")
}

// order does not wait for the answer, which a move may overtake.
func (p *player) order(text string) error {
	return clientsdk.Request(p.Match, towngame.Do, wrapperspb.String(text), func(*wrapperspb.StringValue, error) {})
}

func (p *player) linger(d time.Duration) error {
	until := time.Now().Add(d)
	return p.until(func() bool { return time.Now().After(until) })
}

type moving struct {
	RTT   time.Duration `default:"100ms" help:"The round trip that is added to the game connection."`
	Trips int           `default:"20" help:"How often to go there and back."`
}

// Run times each move from the player's request until they are shown in the other match.
func (m moving) Run(f *fleet, measured figures) error {
	if err := f.startProcesses(); err != nil {
		return err
	}
	return f.asGuest(func(client *clientsdk.Lobby) error {
		p, err := f.enter(client, "town", clientsdk.Network{RTT: m.RTT})
		if err != nil {
			return err
		}
		defer p.Close()
		var out, back timings
		move := func(t *timings, order string) error {
			before := p.Stats().Moves
			return errors.Join(p.linger(time.Second), t.of(func() error {
				return errors.Join(p.order(order), p.until(func() bool { return p.Stats().Moves > before && p.isShown() }))
			}))
		}
		for range max(m.Trips, 1) {
			if err := errors.Join(move(&out, "lead mission"), move(&back, "go town")); err != nil {
				return err
			}
		}
		measured["to_a_new_match"], measured["to_a_world_that_sleeps"] = out.summary(), back.summary()
		return nil
	})
}

type waking struct {
	Entities int `default:"20000" help:"How many the world has."`
}

// Run times each waking from the player's ticket until they are shown in the world.
func (w waking) Run(f *fleet, measured figures) error {
	if err := f.startProcesses(); err != nil {
		return err
	}
	var wakings timings
	err := f.asGuest(func(client *clientsdk.Lobby) error {
		p, err := f.enter(client, "town", clientsdk.Network{})
		if err == nil {
			err = errors.Join(p.order(fmt.Sprint("build ", w.Entities)), p.linger(2*time.Second))
		}
		for i := 0; i < 10 && err == nil; i++ {
			p.Close()
			if err = f.awaitSleep(); err != nil {
				return err
			}
			err = wakings.of(func() (err error) {
				p, err = f.enter(client, "town", clientsdk.Network{})
				return err
			})
			if err == nil {
				err = p.expectStones(w.Entities)
			}
		}
		if err == nil {
			p.Close()
		}
		return err
	})
	if err == nil {
		measured["waking"] = wakings.summary()
	}
	return err
}

// expectStones asks the game, since a player is shown only the stones nearby.
func (p *player) expectStones(want int) error {
	var count *wrapperspb.StringValue
	var refusal error
	answered := false
	err := clientsdk.Request(p.Match, towngame.Do, wrapperspb.String("count"), func(answer *wrapperspb.StringValue, err error) {
		count, refusal, answered = answer, err, true
	})
	if err == nil {
		err = p.until(func() bool { return answered })
	}
	if err = errors.Join(err, refusal); err == nil && count.Value != strconv.Itoa(want) {
		return fmt.Errorf("the world has woken with %s of its %d entities", count.Value, want)
	}
	return err
}

func (f *fleet) awaitSleep() error {
	for ; ; time.Sleep(frame) {
		if sizes, err := f.matchRecords(); err != nil || len(sizes) == 0 {
			return err
		}
	}
}
