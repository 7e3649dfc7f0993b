package web

import (
	"encoding/json"
	"reflect"

	"github.com/tickhall/tickhall/internal/base/untyped"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// playerClass is the engine's own class, which a page gets as a frame's players.
const playerClass = "tickhall.player"

// frame is the Frame of tickhall.js.
type frame struct {
	Self          sessioncore.PlayerID `json:"self"`
	TickRate      int                  `json:"tickRate"`
	PredictedTick uint32               `json:"predictedTick"`
	ConfirmedTick uint32               `json:"confirmedTick"`
	ShownTick     uint32               `json:"shownTick"`
	Players       []participant        `json:"players"`
	Entities      map[string][]entity  `json:"entities"`
	Events        []event              `json:"events"`
	Gap           *gap                 `json:"gap,omitempty"`
	Result        json.RawMessage      `json:"result,omitempty"`
	Failure       *failure             `json:"failure,omitempty"`

	// mistake is the game's own, and is thrown at the page.
	mistake error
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
	MissedEvents int  `json:"missedEvents"`
	Rewound      bool `json:"rewound"`
}

func (f *frame) listen(stage *sessioncore.Stage) {
	f.Players, f.Events, f.Entities = []participant{}, []event{}, map[string][]entity{}
	for _, class := range untyped.TypesOf(stage.Game()).Classes {
		if class.Name != playerClass {
			f.Entities[class.Name] = []entity{}
		}
	}
	stage.OnGap = func(g sessioncore.Gap) { f.Gap = &gap{g.MissedEvents, g.Rewound} }
	untyped.StageOf(stage).OnEvent(func(name string, source uint32, value reflect.Value) {
		if encoded, err := encode(value.Interface()); err != nil {
			f.mistake = err
		} else {
			f.Events = append(f.Events, event{name, source, encoded})
		}
	})
}

func (f *frame) begin() {
	f.Players, f.Events, f.Gap, f.mistake = f.Players[:0], f.Events[:0], nil, nil
	for class, entities := range f.Entities {
		f.Entities[class] = entities[:0]
	}
}

func (f *frame) finish(stage *sessioncore.Stage, result *tickhallv1.Result, ended error) {
	stats := stage.Stats()
	f.Self, f.TickRate = stage.Self(), stage.TickRate()
	f.PredictedTick, f.ConfirmedTick, f.ShownTick = stats.PredictedTick, stats.ConfirmedTick, stats.ShownTick
	for shown := range untyped.StageOf(stage).Shown() {
		e := entity{Serial: shown.Serial, ID: shown.ID, Owner: shown.Owner, Predicted: shown.Predicted, Global: shown.Global.Addr().Interface()}
		if shown.Owned {
			e.Internal = shown.Internal.Addr().Interface()
		}
		if shown.Class == playerClass {
			p := e.Global.(*sessioncore.Player)
			f.Players = append(f.Players, participant{p.ID, p.Name, p.Team, p.Status, p.Spectator, p.Following})
		} else {
			f.Entities[shown.Class] = append(f.Entities[shown.Class], e)
		}
	}
	if result != nil {
		f.Result = encodeMessage(result)
	} else {
		f.Failure = failureOf(ended)
	}
}
