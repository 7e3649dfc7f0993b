package sessioncore

import (
	"errors"
	"fmt"
	"reflect"
	"time"
	"unsafe"

	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// inputRepeatTime is how long a missing input repeats the last one before it goes neutral.
const inputRepeatTime = 200 * time.Millisecond

// Input is what a player sends on every tick, and all that a client can say about the world.
type Input[T any] struct{ key }

// NewInput returns the handle of a game's input. T is a struct without slices.
func NewInput[T any]() *Input[T] { return &Input[T]{key{"input"}} }

// InputRules adjust inputs. They must be pure functions, as both sides run them.
type InputRules[T any] struct {
	// Check mends an input that is already clamped to its ranges, such as a diagonal that is too long.
	Check func(in T) T
	// Neutral gives the input of a player who has been silent for 200 ms. The default is the zero T.
	Neutral func(last T) T
}

// With gives the input its rules, for [Rules.Parts].
func (in *Input[T]) With(rules InputRules[T]) Part {
	return partFunc(func(g *Game) (err error) {
		compiled := &inputType{
			key: &in.key, typ: reflect.TypeFor[T](),
			assign: func(to, from unsafe.Pointer) { *(*T)(to) = *(*T)(from) },
			check: func(p unsafe.Pointer) {
				if rules.Check != nil {
					*(*T)(p) = rules.Check(*(*T)(p))
				}
			},
			neutral: func(p unsafe.Pointer) {
				var neutral T
				if rules.Neutral != nil {
					neutral = rules.Neutral(*(*T)(p))
				}
				*(*T)(p) = neutral
			},
		}
		if err := compiled.compile(); err != nil {
			return fmt.Errorf("input: %w", err)
		}
		if g.input != nil {
			return errors.New("a game has one input: put all of its controls in one struct")
		}
		g.input = compiled
		return nil
	})
}

func (in *Input[T]) declare(g *Game) error { return in.With(InputRules[T]{}).declare(g) }

// Of returns the input that applies to a player on this tick. A client knows its own, and the last known one of
// each player who owns an entity that everyone predicts. Any other is the zero T.
func (in *Input[T]) Of(w Writer, player PlayerID) (input T) {
	t := w.tick()
	in.mustBeOf(t.game)
	if p := t.input(player); p != nil {
		return *(*T)(p)
	}
	return input
}

// Collect sets how a client reads its player's input. collect runs once for each new tick, never in a
// re-simulation, and may read the stage.
func (in *Input[T]) Collect(s *Stage, collect func() T) {
	in.mustBeOf(s.game)
	s.collect = func(p unsafe.Pointer) { *(*T)(p) = collect() }
}

func (in *Input[T]) mustBeOf(g *Game) {
	if g.input.key != &in.key {
		panic("sessioncore: this input is not part of the game: add it to Rules.Parts")
	}
}

// input returns a player's applied input, if this side knows it.
func (t *Tick) input(player PlayerID) unsafe.Pointer {
	switch {
	case t.server != nil:
		if seat := t.server.seat(player); seat != nil {
			return seat.input.value
		}
	case t.client != nil && player == t.self:
		return t.client.input.value
	case t.client != nil && player != 0:
		return t.copiedInput(player)
	}
	return nil
}

// copyOwnerInput copies its owner's input into an entity that everyone predicts.
func (t *Tick) copyOwnerInput(e *store.Entity) {
	if t.server == nil && ownerOf(e) != t.self {
		return
	}
	if p := t.input(ownerOf(e)); p != nil {
		t.game.input.assign(e.Root(rootInput), p)
	}
}

// copiedInput finds another player's input in one of their entities that everyone predicts.
func (t *Tick) copiedInput(player PlayerID) unsafe.Pointer {
	for _, class := range t.game.classes {
		if class.prediction != ByEveryone {
			continue
		}
		for _, e := range t.entities.OfClass(class.index) {
			if e.Alive() && ownerOf(e) == player {
				return e.Root(rootInput)
			}
		}
	}
	return nil
}

// inputType is a compiled [Input]. Its layout is the game's struct and then a viewLag.
type inputType struct {
	*key
	typ            reflect.Type
	layout         *schema.Layout
	assign         func(to, from unsafe.Pointer)
	check, neutral func(unsafe.Pointer)
}

// viewLag says which moment the player was looking at when they gave an input. The schema calls it sight.
type viewLag struct {
	Lag uint16 // how far the shown time was behind the input's tick, in lagUnits
}

const lagUnits = 64 // to a tick

func (in *inputType) compile() (err error) {
	in.layout, err = schema.Compile(schema.Root{Type: in.typ}, schema.Root{Name: "sight", Type: reflect.TypeFor[viewLag]()})
	if err == nil {
		err = holdsNoCollection(in.layout)
	}
	if err != nil {
		return err
	}
	if in.layout.HasLists() || in.layout.Ends[schema.Everyone] < len(in.layout.Cells) {
		return errors.New("an input takes no slice and no server field: use an array")
	}
	return fitsDatagram(in.layout.Cells)
}

// lag returns the cell of viewLag.Lag in an input's row.
func lag(row schema.Row) *int32 { return &row[len(row)-1] }

// appliedInput is the input that applies to one player. Both sides advance it in the same way.
type appliedInput struct {
	*inputType
	value  unsafe.Pointer
	row    schema.Row
	missed uint32 // ticks since there was an input
}

func newAppliedInput(in *inputType) appliedInput {
	a := appliedInput{inputType: in, value: in.layout.New(), row: in.layout.NewRow()}
	a.set(a.row)
	return a
}

// advance moves on to the next tick's input, which is nil if it is missing.
func (a *appliedInput) advance(sent schema.Row, tickRate uint32) {
	if sent != nil {
		a.missed = 0
		a.layout.Store(a.value, sent)
		a.round() // a row can hold what no rounded input does, such as NaN
		a.check(a.value)
		a.round()
		return
	}
	a.missed++
	if a.missed > clock.TicksIn(inputRepeatTime, tickRate) {
		a.neutral(a.value)
		a.round()
	}
}

func (a *appliedInput) round() {
	a.layout.Flatten(a.value, a.row)
	a.layout.Store(a.value, a.row)
}

// set applies an input that has been through advance before.
func (a *appliedInput) set(applied schema.Row) {
	copy(a.row, applied)
	a.layout.Store(a.value, a.row)
}
