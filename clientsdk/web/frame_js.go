package web

import (
	"encoding/json"
	"reflect"
	"strings"
	"syscall/js"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/bind/layout"
	"github.com/tickhall/tickhall/sessioncore"
)

// frame is the Frame of tickhall.js.
type frame struct {
	bridge.Frame
	Players  []participant       `json:"players"`
	Entities map[string][]entity `json:"entities"`
	Events   []event             `json:"events"`
	Despawns []despawn           `json:"despawns"`
	Gap      *gap                `json:"gap,omitempty"`
	Result   json.RawMessage     `json:"result,omitempty"`
	Failure  *bridge.Failure     `json:"failure,omitempty"`
	// Collections are for tickhall.js, which puts each in its entity.
	Collections []collection `json:"collections,omitempty"`

	sent sentCollections
	// collect is the page's function for a tick's input.
	collect js.Value
	// idsAsSerials is for a replay, whose frames come from one stage after another.
	idsAsSerials bool
	// mistake is the game's own, and is thrown at the page.
	mistake error
}

var despawnReasons = map[sessioncore.DespawnReason]string{
	sessioncore.Destroyed: "destroyed", sessioncore.LeftView: "leftView", sessioncore.Refused: "refused",
}

type despawn struct {
	Serial uint64 `json:"serial"`
	Reason string `json:"reason"`
}

type entity struct {
	Serial    uint64 `json:"serial"`
	ID        uint32 `json:"id"`
	Owner     uint32 `json:"owner"`
	Predicted bool   `json:"predicted"`
	Global    any    `json:"global"`
	Internal  any    `json:"internal,omitempty"`
}

type event struct {
	Name   string          `json:"name"`
	Source uint32          `json:"source"`
	Value  json.RawMessage `json:"value"`
}

type participant struct {
	ID        sessioncore.PlayerID `json:"id"`
	Name      string               `json:"name"`
	Team      int                  `json:"team"`
	Status    sessioncore.Status   `json:"status"`
	Spectator bool                 `json:"spectator"`
	Following sessioncore.PlayerID `json:"following"`
}

type gap struct {
	MissedEvents uint32 `json:"missedEvents"`
	Rewound      bool   `json:"rewound"`
}

func (f *frame) listen(stage *sessioncore.Stage) {
	f.Players, f.Events, f.Despawns, f.Entities = []participant{}, []event{}, []despawn{}, map[string][]entity{}
	for _, class := range untyped.TypesOf(stage.Game()).Classes {
		if class.Name != layout.PlayerClass {
			f.Entities[class.Name] = []entity{}
			f.sent.addClass(class)
		}
	}
	untyped.StageOf(stage).Collect(f.readInput)
	untyped.StageOf(stage).OnDespawn(func(serial uint64, why uint8) {
		f.Despawns = append(f.Despawns, despawn{serial, despawnReasons[sessioncore.DespawnReason(why)]})
	})
	untyped.StageOf(stage).OnEvent(func(name string, source uint32, value reflect.Value) {
		if encoded, err := encode(value.Interface()); err != nil {
			f.mistake = err
		} else {
			f.Events = append(f.Events, event{name, source, encoded})
		}
	})
}

func (f *frame) readInput(input reflect.Value) {
	decoder := json.NewDecoder(strings.NewReader(f.collect.Invoke().String()))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(input.Addr().Interface()); err != nil {
		f.mistake = bridge.Fail(bridge.Invalid, "the input is not a %v: %v", input.Type(), err)
	}
}

func (f *frame) begin(collect js.Value) {
	f.collect, f.Gap, f.mistake = collect, nil, nil
	f.Players, f.Events, f.Despawns = f.Players[:0], f.Events[:0], f.Despawns[:0]
	f.Collections = f.Collections[:0]
	f.sent.nextFrame()
	for class, entities := range f.Entities {
		f.Entities[class] = entities[:0]
	}
}

func (f *frame) finish(head bridge.Frame, client *bridge.Client) {
	f.Frame = head
	if head.MissedEvents > 0 || head.Rewound {
		f.Gap = &gap{head.MissedEvents, head.Rewound}
	}
	result, failure := client.Ending()
	f.Failure = failure
	if result != nil && f.Result == nil {
		f.Result, f.mistake = bridge.Encode(result)
	}
	if stage := client.Stage(); stage != nil { // the page may have closed the match from its input's function
		f.list(stage)
	}
}

func (f *frame) list(stage *sessioncore.Stage) {
	for shown := range untyped.StageOf(stage).Shown() {
		if f.idsAsSerials {
			shown.Serial = uint64(shown.ID)
		}
		e := entity{Serial: shown.Serial, ID: shown.ID, Owner: shown.Owner, Predicted: shown.Predicted, Global: shown.Global.Addr().Interface()}
		if shown.Owned {
			e.Internal = shown.Internal.Addr().Interface()
		}
		if shown.Class == layout.PlayerClass {
			p := e.Global.(*sessioncore.Player)
			f.Players = append(f.Players, participant{p.ID, p.Name, p.Team, p.Status, p.Spectator, p.Following})
		} else {
			f.takeCollections(&e, shown)
			f.Entities[shown.Class] = append(f.Entities[shown.Class], e)
		}
	}
}
