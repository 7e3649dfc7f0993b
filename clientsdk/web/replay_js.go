package web

import (
	"encoding/json"
	"reflect"
	"syscall/js"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/sessioncore"
)

// replay is a client with no connection and no clock. The replay viewer feeds it, and it shows the last tick that it was fed.
type replay struct {
	stage  *sessioncore.Stage
	client *sessioncore.Client
	frame  frame
	ids    map[uint64]uint32 // of the stage's entities, by serial
}

// feed takes one tick's payloads as JSON, and whether the page is to hear of what happens in it.
func (p *page) feed(args []js.Value) (any, error) {
	r := &p.replay
	var payloads []engine.Payload
	if err := json.Unmarshal([]byte(args[0].String()), &payloads); err != nil || len(payloads) == 0 {
		return nil, err
	}
	for _, payload := range payloads {
		if err := r.receive(p.game, payload); err != nil {
			return nil, err
		}
	}
	f, gone := &r.frame, len(r.frame.Despawns)
	r.client.Update(time.Second / time.Duration(r.stage.TickRate()))
	for i := gone; i < len(f.Despawns); i++ {
		f.Despawns[i].Serial = uint64(r.ids[f.Despawns[i].Serial])
	}
	clear(r.ids)
	for shown := range untyped.StageOf(r.stage).Shown() {
		r.ids[shown.Serial] = shown.ID
	}
	if !args[1].Bool() {
		f.Events, f.Despawns = f.Events[:0], f.Despawns[:0]
	}
	return nil, f.mistake
}

// receive starts afresh on a baseline, since that may be of an earlier tick or of another player.
func (r *replay) receive(game *sessioncore.Game, payload engine.Payload) error {
	if payload.Baseline == nil {
		return r.client.Receive(payload.Datagram)
	}
	baseline, err := game.OpenBaseline(payload.Baseline)
	if err != nil {
		return err
	}
	r.stage, r.ids = sessioncore.NewStage(game), map[uint64]uint32{}
	r.stage.NoPrediction, r.stage.NoInterpolation = true, true
	r.frame.idsAsSerials = true
	events, despawns := r.frame.Events, r.frame.Despawns
	r.frame.listen(r.stage)
	r.frame.Events, r.frame.Despawns = append(r.frame.Events, events...), append(r.frame.Despawns, despawns...)
	untyped.StageOf(r.stage).Collect(func(reflect.Value) {})
	r.client = sessioncore.NewClient(r.stage, func([]byte) {})
	r.client.Apply(baseline)
	return nil
}

// replayed takes the tick that was fed last, and returns its frame.
func (p *page) replayed(args []js.Value) (any, error) {
	r, tick := &p.replay, uint32(args[0].Int())
	f := &r.frame
	f.Frame = bridge.Frame{
		State: bridge.Playing, Self: uint32(r.stage.Self()), TickRate: uint32(r.stage.TickRate()),
		PredictedTick: tick, ConfirmedTick: tick, ShownTick: tick,
	}
	f.list(r.stage)
	encoded, err := encode(f)
	f.begin(js.Undefined())
	return encoded, err
}

// aboutReplay takes the name and the arguments of one of the bridge's calls about a match, and returns its value.
func (p *page) aboutReplay(args []js.Value) (any, error) {
	switch args[0].String() {
	case "setting":
		var setting bridge.SettingOptions
		err := json.Unmarshal([]byte(args[1].String()), &setting)
		return bridge.Setting{Value: p.replay.stage.Setting(setting.Name)}, err
	case "stats":
		return bridge.Stats{Connected: true, Mispredictions: []bridge.Misprediction{}}, nil
	case "bandwidth":
		return bridge.Bandwidth{Usages: []bridge.Usage{}}, nil
	case "situation":
		return bridge.Situation{Kind: "playing"}, nil
	}
	return bridge.None{}, nil
}
