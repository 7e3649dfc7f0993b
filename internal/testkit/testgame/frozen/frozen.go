// Package frozen is the game of the recorded replay and the recorded connections of version 1. Its schema and its
// rules must never change, or those would no longer fit it.
package frozen

import (
	"context"

	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/tickhall/tickhall/sessioncore"
)

// Counter is a player's one entity.
type Counter struct{ Steps, Total, Bonus int32 }

// Input moves it.
type Input struct{ Step int8 }

// The game's parts.
var (
	Counters = sessioncore.NewClass[Counter, struct{}]("counter")
	Controls = sessioncore.NewInput[Input]()
	// Add adds to the caller's Total, and starts a job for their Bonus. It ends the match at 0, and refuses less.
	Add = sessioncore.NewMethod[*wrapperspb.Int32Value, *wrapperspb.Int32Value]("/frozen.Game/Add")

	bonus = sessioncore.NewJob[sessioncore.PlayerID, int32]("bonus")
)

// Game is the game.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name: "frozen", Version: "1",
	Parts: []sessioncore.Part{
		Controls, Add.With(add),
		Counters.With(sessioncore.Behavior[Counter, struct{}]{Tick: func(t *sessioncore.Tick, e sessioncore.Entity[Counter, struct{}]) {
			e.Global.Steps += int32(Controls.Of(t, e.Owner).Step)
		}}),
		bonus.With(sessioncore.JobRules[sessioncore.PlayerID, int32]{
			Run: func(context.Context, sessioncore.JobInfo, sessioncore.PlayerID) (int32, error) { return 7, nil },
			Done: func(server *sessioncore.Authority, player sessioncore.PlayerID, n int32, _ error) {
				counterOf(server, player).Bonus += n
			},
		}),
	},
	Join: func(server *sessioncore.Authority, player sessioncore.PlayerID) {
		Counters.Spawn(server, player, Counter{}, struct{}{})
	},
})

func counterOf(server *sessioncore.Authority, player sessioncore.PlayerID) *Counter {
	id, _, _ := Counters.OwnedBy(server, player)
	if e, ok := Counters.Edit(server, id); ok {
		return e.Global
	}
	return &Counter{}
}

func add(server *sessioncore.Authority, caller sessioncore.PlayerID, n *wrapperspb.Int32Value) (*wrapperspb.Int32Value, error) {
	switch {
	case n.Value < 0:
		return nil, sessioncore.Refuse(sessioncore.CodeInvalidArgument, "add nothing negative")
	case n.Value == 0:
		server.End(sessioncore.Result{Reason: "enough"})
		return n, nil
	}
	counter := counterOf(server, caller)
	counter.Total += n.Value
	return wrapperspb.Int32(counter.Total), bonus.Start(server, caller)
}
