package web

import (
	"context"
	"encoding/json"
	"fmt"
	"syscall/js"

	"github.com/tickhall/tickhall/sessioncore"
)

// Run serves the page that loaded this program, and never returns.
func Run(game *sessioncore.Game, queries Queries) {
	c := client{game, queries}
	js.Global().Call("tickhallStarted", map[string]any{
		"name": game.Name(), "version": game.Version(),
		"signIn": async(c.signIn), "joinInvite": async(c.joinInvite),
	})
	select {}
}

type client struct {
	game    *sessioncore.Game
	queries Queries
}

// async makes a function that JavaScript calls with options as JSON, an object of hooks and a callback. The
// callback gets a failure or null, and then the value. The function returns one that cancels the work.
func async[Options any](work func(ctx context.Context, options Options, hooks js.Value) (any, error)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		ctx, cancel := context.WithCancel(context.Background())
		stop := js.FuncOf(func(js.Value, []js.Value) any { cancel(); return nil })
		go func() {
			defer stop.Release()
			defer cancel()
			var options Options
			var value any
			err := json.Unmarshal([]byte(args[0].String()), &options)
			if err == nil {
				value, err = work(ctx, options, args[1])
			}
			args[2].Invoke(encodeFailure(err), value)
		}()
		return stop
	})
}

// failure is an error as a page gets it. Code is gRPC's, or 0.
type failure struct {
	Message string `json:"message"`
	Code    uint32 `json:"code"`
}

func failureOf(err error) *failure {
	if err == nil {
		return nil
	}
	return &failure{err.Error(), uint32(sessioncore.CodeOf(err))}
}

func encodeFailure(err error) string {
	encoded, _ := encode(failureOf(err)) // JSON holds any text
	return string(encoded)
}

// encode gives null for a value that JSON cannot hold.
func encode(value any) (json.RawMessage, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return json.RawMessage("null"), fmt.Errorf("a state, an event or a query has a value that a page cannot be given (%w); keep floats finite", err)
	}
	return encoded, nil
}
