package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tickhall/tickhall/sessioncore"
)

// Reference returns the state after a tick, under the rules that recorded the match.
type Reference func(tick uint32) ([]State, error)

// Difference is where changed rules leave a recorded match.
type Difference struct {
	// The state is right after the tick After, and wrong after Tick.
	After uint32 `json:"after"`
	Tick  uint32 `json:"tick"`
	// The rest needs a [Reference]. Field is "entity.Exists" for an entity that only one side has.
	Entity   sessioncore.EntityID `json:"entity,omitempty"`
	Class    string               `json:"class,omitempty"`
	Field    string               `json:"field,omitempty"`
	Recorded any                  `json:"recorded,omitempty"`
	Now      any                  `json:"now,omitempty"`
}

func (d *Difference) Error() string {
	return fmt.Sprintf("the replay leaves the recorded match between ticks %d and %d: either the rules have changed "+
		"and Rules.Version has not, or they read something outside the match, which simtest.Check finds", d.After, d.Tick)
}

// Judge plays a match on rules that may have another version than recorded it. It returns nil if nothing differs.
// A replay holds only a hash for each second, so without a reference that second is all that the difference names.
func Judge(ctx context.Context, game *sessioncore.Game, path string, reference Reference) (*Difference, error) {
	play := func(visit func(*sessioncore.Server)) error {
		return (&player{game: game, anyVersion: true, visit: visit}).run(ctx, []string{path})
	}
	err := play(func(*sessioncore.Server) {})
	found, differs := errors.AsType[*Difference](err)
	if !differs {
		return nil, err
	}
	if reference == nil {
		return found, nil
	}
	states := map[uint32][]sessioncore.Record{}
	_ = play(func(server *sessioncore.Server) { // it ends as before
		if server.Tick() > found.After {
			states[server.Tick()] = server.Records()
		}
	})
	// Each look at the reference plays the whole match, so the second is halved and not walked.
	for right, wrong := found.After, found.Tick+1; wrong-right > 1; {
		tick := (right + wrong) / 2
		recorded, err := reference(tick)
		if err != nil {
			return found, err
		}
		d, err := compare(recorded, states[tick])
		switch {
		case err != nil:
			return found, err
		case d == nil:
			right = tick
		default:
			d.After, d.Tick, wrong, found = tick-1, tick, tick, d
		}
	}
	return found, nil
}

// compare returns the first difference by id and then by field, or nil.
func compare(recorded []State, records []sessioncore.Record) (*Difference, error) {
	var now []State
	for _, record := range records {
		now = append(now, StateOf(record))
	}
	before, err := byID(recorded)
	after, unfit := byID(now)
	if err := cmp.Or(err, unfit); err != nil {
		return nil, err
	}
	either := maps.Clone(after)
	maps.Copy(either, before)
	for _, id := range slices.Sorted(maps.Keys(either)) {
		was, is := before[id], after[id]
		d := &Difference{Entity: id, Class: either[id].Class}
		if was.Class != is.Class {
			d.Field, d.Recorded, d.Now = "entity.Exists", was.Class != "", was.Class == ""
			return d, nil
		}
		for _, field := range slices.Sorted(maps.Keys(was.Fields)) {
			if d.Field, d.Recorded, d.Now = field, was.Fields[field], is.Fields[field]; !reflect.DeepEqual(d.Recorded, d.Now) {
				return d, nil
			}
		}
	}
	return nil, nil
}

// byID takes states through JSON, so that both sides' values have the same types.
func byID(states []State) (map[sessioncore.EntityID]State, error) {
	text, err := json.Marshal(states)
	if err != nil {
		return nil, err
	}
	plain, err := ReadStates(text)
	all := map[sessioncore.EntityID]State{}
	for _, state := range plain {
		all[state.ID] = state
	}
	return all, err
}
