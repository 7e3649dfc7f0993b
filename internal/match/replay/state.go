package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/sessioncore"
)

// State is an entity after a tick, as the command replay prints it.
type State struct {
	Tick   uint32               `json:"tick"`
	ID     sessioncore.EntityID `json:"id"`
	Class  string               `json:"class"`
	Fields map[string]any       `json:"fields"`
}

// StateOf returns a record as JSON can hold it.
func StateOf(r sessioncore.Record) State {
	fields := r.Fields()
	finite(fields)
	return State{r.Tick, r.ID, r.Class, fields}
}

// finite turns the numbers that JSON lacks into text.
func finite(value any) any {
	switch v := value.(type) {
	case float64:
		if math.IsInf(v, 0) || math.IsNaN(v) {
			return fmt.Sprint(v)
		}
	case []any:
		for i := range v {
			v[i] = finite(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = finite(v[key])
		}
	}
	return value
}

// ReadStates reads a JSON array of them, and keeps every digit of their numbers.
func ReadStates(text []byte) (states []State, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&states)
	return states, err
}
