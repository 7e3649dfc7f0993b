package bots

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/tickhall/tickhall/sessioncore"
)

// shownFields is how many of the ranking the text report has.
const shownFields = 5

// Field is the corrections that one field of one class caused.
type Field struct {
	Class string `json:"class"`
	Field string `json:"field"`
	Count int    `json:"count"`
	// InputLate is how many of them a late input explains.
	InputLate   int     `json:"input_late"`
	OthersInput bool    `json:"others_input"`
	Example     Example `json:"example"`
}

// Example is one correction, to look up in the match's replay. It is one without a late input, if there was any.
type Example struct {
	Match     string               `json:"match"`
	Tick      uint32               `json:"tick"`
	Entity    sessioncore.EntityID `json:"entity"`
	Predicted string               `json:"predicted"`
	Confirmed string               `json:"confirmed"`
}

// ranking counts corrections by class and field.
type ranking map[[2]string]Field

func (r ranking) add(match string, m sessioncore.Misprediction) {
	key := [2]string{m.Class, m.Field}
	f := r[key]
	if f.Count == f.InputLate {
		f.Example = Example{match, m.Tick, m.Entity, fmt.Sprint(m.Predicted), fmt.Sprint(m.Confirmed)}
	}
	f.Class, f.Field, f.OthersInput = m.Class, m.Field, m.OthersInput
	f.Count++
	if m.InputLate {
		f.InputLate++
	}
	r[key] = f
}

// sorted puts first what the network does not explain.
func (r ranking) sorted() []Field {
	fields := slices.AppendSeq([]Field{}, maps.Values(r))
	slices.SortFunc(fields, func(a, b Field) int {
		return cmp.Or(cmp.Compare(b.Count-b.InputLate, a.Count-a.InputLate), cmp.Compare(b.Count, a.Count),
			cmp.Compare(a.Class, b.Class), cmp.Compare(a.Field, b.Field))
	})
	return fields
}

func printRanking(w io.Writer, fields []Field) {
	if len(fields) > 0 {
		fmt.Fprint(w, "\ncorrected field\ttimes\tlate input\tfor example\n")
	}
	for _, f := range fields[:min(len(fields), shownFields)] {
		e := f.Example
		fmt.Fprintf(w, "%s %s\t%d\t%d\tpredicted %q, was %q: entity %d, tick %d, match %s\n",
			f.Class, f.Field, f.Count, f.InputLate, e.Predicted, e.Confirmed, e.Entity, e.Tick, e.Match)
	}
}
