// Package untyped reaches a game's state through reflection, so that a binding for another language can serve any
// game. A game in Go uses its typed handles, and so none of this is part of sessioncore's API.
package untyped

import (
	"context"
	"iter"
	"reflect"
	"slices"

	"google.golang.org/protobuf/proto"
)

// Package sessioncore sets these as it is initialised. It imports this package, so its types cannot be named here.
var (
	// TypesOf takes a *sessioncore.Game.
	TypesOf func(game any) Types
	// StageOf takes a *sessioncore.Stage.
	StageOf func(stage any) Stage
)

// Rejoin takes a seat again by its key, with no lobby. Package clientsdk sets it. Its arguments are a
// *sessioncore.Stage, a *tickhallv1.Route and clientsdk.JoinOptions, and it returns a *clientsdk.Match.
var Rejoin func(ctx context.Context, stage, route any, seatKey string, options any) (match any, err error)

// Types are the Go types of what a client is sent and sends.
type Types struct {
	Input reflect.Type
	// Classes ends with the engine's own, "tickhall.player", whose state is a sessioncore.Player.
	Classes []Class
	Events  []Event
	Methods []Method
}

// Class is the name and the types of a class.
type Class struct {
	Name             string
	Global, Internal reflect.Type
}

// Event is the name and the type of an event.
type Event struct {
	Name string
	Type reflect.Type
}

// Method is the name of a method, and a nil message of each of its types.
type Method struct {
	Name              string
	Request, Response proto.Message
}

// MethodNames returns the full gRPC names of the methods, sorted.
func (t Types) MethodNames() []string {
	var names []string
	for _, m := range t.Methods {
		names = append(names, m.Name)
	}
	slices.Sort(names)
	return names
}

// Stage is a sessioncore.Stage of any game.
type Stage interface {
	// Shown yields every entity on stage, class by class and by ascending id.
	Shown() iter.Seq[Shown]
	// OnEvent adds a handler for every event. value is valid only during the call.
	OnEvent(handle func(name string, source uint32, value reflect.Value))
	// OnDespawn sets what runs when an entity is no longer shown. why is a sessioncore.DespawnReason.
	OnDespawn(handle func(serial uint64, why uint8))
	// Collect sets how the player's input is read. collect is given a zero input to fill in.
	Collect(collect func(input reflect.Value))
}

// Shown is a sessioncore.Shown of any class. Its values are valid until the next frame.
type Shown struct {
	// Serial stays the same for as long as the entity is shown, even when its ID changes.
	Serial           uint64
	ID, Owner        uint32
	Class            string
	Global, Internal reflect.Value
	Owned, Predicted bool
}
