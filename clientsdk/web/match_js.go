package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/internal/net/transport/browser"
	"github.com/tickhall/tickhall/sessioncore"
)

// match is the Go half of a Match in tickhall.js.
type match struct {
	client
	stage *sessioncore.Stage
	seat  *clientsdk.Match
	frame frame
	// collect is the page's function for a tick's input, during an update.
	collect js.Value
	funcs   []js.Func
}

// enter joins a match, and returns the object whose methods tickhall.js calls. Each of those returns JSON: a
// failure or null, then a value.
func (c client) enter(code string, join func(*sessioncore.Stage) (*clientsdk.Match, error)) (any, error) {
	stage := sessioncore.NewStage(c.game)
	seat, err := join(stage)
	if err != nil {
		return nil, err
	}
	m := &match{client: c, stage: stage, seat: seat}
	m.frame.listen(stage)
	untyped.StageOf(stage).Collect(m.readInput)
	object := map[string]any{"code": code, "seatKey": seat.SeatKey()}
	for name, method := range map[string]func(args []js.Value) (any, error){
		"update": m.update, "request": m.request, "query": m.query, "stats": m.stats, "tune": m.tune,
		"close": m.ending(seat.Close), "disconnect": m.ending(seat.Disconnect),
	} {
		f := js.FuncOf(func(_ js.Value, args []js.Value) any {
			value, err := method(args)
			encoded, unfit := encode(value)
			return "[" + encodeFailure(cmp.Or(err, unfit)) + "," + string(encoded) + "]"
		})
		object[name], m.funcs = f, append(m.funcs, f)
	}
	return object, nil
}

func (m *match) update(args []js.Value) (any, error) {
	m.collect = args[1]
	m.frame.begin()
	ended := m.seat.Update(milliseconds(args[0].Float()))
	m.frame.finish(m.stage, m.seat.Result(), ended)
	return &m.frame, m.frame.mistake
}

func (m *match) readInput(input reflect.Value) {
	decoder := json.NewDecoder(strings.NewReader(m.collect.Invoke().String()))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(input.Addr().Interface()); err != nil {
		m.frame.mistake = fmt.Errorf("the input is not a %v: %w", input.Type(), err)
	}
}

// request takes a method's name, which may be its last part alone, the message and a callback.
func (m *match) request(args []js.Value) (any, error) {
	name, methods, answer := args[0].String(), untyped.TypesOf(m.game).Methods, args[2]
	i := slices.IndexFunc(methods, func(t untyped.Method) bool { return t.Name == name || strings.HasSuffix(t.Name, "/"+name) })
	if i < 0 {
		return nil, fmt.Errorf("the game has no method %q; use one of %s", name, strings.Join(untyped.TypesOf(m.game).MethodNames(), ", "))
	}
	request, response := methods[i].Request.ProtoReflect().New().Interface(), methods[i].Response.ProtoReflect().New().Interface()
	if err := protojson.Unmarshal([]byte(args[1].String()), request); err != nil {
		return nil, fmt.Errorf("the request is not a %s: %w", proto.MessageName(request), err)
	}
	body, err := proto.Marshal(request)
	if err != nil {
		return nil, err
	}
	return nil, m.seat.RequestEncoded(methods[i].Name, body, func(body []byte, err error) {
		if err == nil {
			err = proto.Unmarshal(body, response)
		}
		answer.Invoke(encodeFailure(err), string(encodeMessage(response)))
	})
}

func (m *match) query(args []js.Value) (any, error) {
	query := m.queries[args[0].String()]
	if query == nil {
		return nil, fmt.Errorf("the game has no query %q; add it to the Queries that web.Run is given", args[0].String())
	}
	return query(m.stage), nil
}

func (m *match) stats([]js.Value) (any, error) {
	netcode, seat := m.stage.Stats(), m.seat.Stats()
	mispredictions := []map[string]any{}
	for _, wrong := range m.stage.Mispredictions() {
		mispredictions = append(mispredictions, map[string]any{
			"tick": wrong.Tick, "class": wrong.Class, "field": wrong.Field, "inputLate": wrong.InputLate, "othersInput": wrong.OthersInput,
			"predicted": fmt.Sprint(wrong.Predicted), "confirmed": fmt.Sprint(wrong.Confirmed),
		})
	}
	return map[string]any{
		"rtt": netcode.RTT.Seconds() * 1000, "inputLead": netcode.InputLead.Seconds() * 1000,
		"interpolationDelay": netcode.InterpolationDelay.Seconds() * 1000, "loss": netcode.Loss,
		"downPerSecond": netcode.DownPerSecond, "upPerSecond": netcode.UpPerSecond,
		"snapshots": netcode.Snapshots, "corrections": netcode.Corrections, "mispredictions": mispredictions,
		"matchId": seat.MatchID, "address": seat.Address, "epoch": seat.Epoch, "connected": seat.Connected,
		"reconnects": seat.Reconnects, "handoffs": seat.Handoffs, "recoveries": seat.Recoveries,
	}, nil
}

func (m *match) tune(args []js.Value) (any, error) {
	t := struct {
		RTT, Jitter, Loss                    float64
		Prediction, Interpolation, Smoothing bool
	}{Prediction: true, Interpolation: true, Smoothing: true}
	if err := json.Unmarshal([]byte(args[0].String()), &t); err != nil {
		return nil, err
	}
	if min(t.RTT, t.Jitter, t.Loss) < 0 || max(t.RTT, t.Jitter) > 10_000 || t.Loss > 1 {
		return nil, errors.New("rtt and jitter must be from 0 to 10,000 ms, and loss from 0 to 1")
	}
	browser.Network = browser.Link{RTT: milliseconds(t.RTT), Jitter: milliseconds(t.Jitter), Loss: t.Loss}
	m.stage.NoPrediction, m.stage.NoInterpolation, m.stage.NoSmoothing = !t.Prediction, !t.Interpolation, !t.Smoothing
	return nil, nil
}

// ending does not wait for leave, which waits for the network: a browser does no I/O until a call has returned.
func (m *match) ending(leave func()) func([]js.Value) (any, error) {
	return func([]js.Value) (any, error) {
		go func() {
			leave()
			_ = m.seat.Update(0) // it fails the requests that await an answer
		}()
		for _, f := range m.funcs {
			f.Release()
		}
		return nil, nil
	}
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func encodeMessage(message proto.Message) json.RawMessage {
	encoded, err := protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(message)
	if err != nil {
		return json.RawMessage("null") // an Any of a type that this program lacks
	}
	return encoded
}
