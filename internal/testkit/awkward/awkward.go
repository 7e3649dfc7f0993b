// Package awkward is a game that is hard to generate code for.
package awkward

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Input has every kind of field that an input can.
type Input struct {
	Int    int8
	Aim    float32
	Names  [2]string `net:"len=3"`
	hidden int16     //nolint:unused // an unexported field is replicated too, and a test sets it by reflection
	On     bool
}

// State has every kind of field.
type State struct {
	Default  bool
	Rotation geom.Quat
	Items    []struct {
		Label string `net:"len=2"`
		Count int64
	} `net:"len=2"`
	Grid         [2][3]uint16
	Nothing      struct{}
	Secret       uint32 `net:"server"`
	UserID       uint32
	UserId       uint8 //nolint:revive // it collides with UserID in C
	HTTPFailures int8
}

// Game has every kind of field, and names that C does not allow or cannot tell apart.
var Game = sessioncore.MustGame(sessioncore.Rules{Name: "3d-odds", Version: "1", Parts: []sessioncore.Part{
	sessioncore.NewInput[Input](),
	sessioncore.NewClass[State, struct{ Ammo uint8 }]("input"),
	sessioncore.NewEvent[struct{}]("ping"),
	sessioncore.NewEvent[State]("event"),
}})
