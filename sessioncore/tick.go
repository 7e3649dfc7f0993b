package sessioncore

import (
	"strconv"

	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Tick is what a callback is given. It is valid until the callback returns.
type Tick struct {
	*World
	// Number counts from 1. A client simulates ahead of the server, and presents behind it.
	Number uint32
	// DeltaTime is the length of a tick in seconds, or of the frame in presentation.
	DeltaTime float64
	// Mode can change when a match moves, and differs in a replay, so let no state depend on it.
	Mode  Mode
	Phase Phase
	// Resimulating is true when a client runs a tick again after a correction.
	Resimulating bool

	server *Server // in a server's simulation
	client *Client // in a client's simulation
}

// Mode says what kind of program is running a tick.
type Mode uint8

// The flags of a mode.
const (
	ModeClient Mode = 1 << iota
	ModeServer
	// ModeDedicated marks a server that is a headless session process.
	ModeDedicated
	// ModeHost is a server with a player of its own.
	ModeHost = ModeClient | ModeServer
)

// Is reports whether m has all of flags.
func (m Mode) Is(flags Mode) bool { return m&flags == flags }

func (m Mode) String() string {
	return nameOf(m, "none", "client", "server", "host", "dedicated", "dedicated client", "dedicated server", "dedicated host")
}

// Phase is the kind of execution.
type Phase uint8

const (
	// Simulation changes the world, a fixed tick at a time.
	Simulation Phase = iota
	// Presentation shows the world, once a frame, and cannot change it.
	Presentation
)

func (p Phase) String() string { return nameOf(p, "simulation", "presentation") }

// nameOf returns the name of an enum's value, or its number if it has none.
func nameOf[T ~uint8 | ~uint32](value T, names ...string) string {
	if uint64(value) < uint64(len(names)) {
		return names[value]
	}
	return strconv.FormatUint(uint64(value), 10)
}

// Writer is anything that can change a world: a [*Tick] or an [*Authority].
type Writer interface{ tick() *Tick }

func (t *Tick) tick() *Tick { return t }

// Authority returns the server's powers, if this tick is the server's simulation.
func (t *Tick) Authority() (*Authority, bool) {
	if t.server == nil {
		return nil, false
	}
	return &t.server.authority, true
}

// simulates reports whether this tick may change e.
func (t *Tick) simulates(e *entity) bool {
	return t.server != nil || t.client != nil && e.replica.predicted
}

func (w *World) mark(e *entity) {
	if !e.marked {
		e.marked = true
		w.marked = append(w.marked, e)
	}
}

// create returns a new entity, or nil where this tick cannot make one. begin follows once its state is set.
func (t *Tick) create(table *table, owner PlayerID) *entity {
	switch {
	case t.server != nil:
		return t.server.create(table, t.server.nextEntityID(), owner)
	case t.client != nil:
		return t.client.placeholder(table, owner)
	}
	return nil
}

func (t *Tick) begin(e *entity) {
	t.round(e)
	_, row := e.rows.Newest()
	e.set(row)
	t.mark(e)
	if e.class.spawn != nil {
		e.class.spawn(t, e)
	}
}

func (t *Tick) destroy(e *entity) {
	if !e.alive() {
		return
	}
	e.kill(t.Number)
	if e.class.despawn != nil {
		e.class.despawn(t, e)
	}
	if t.server != nil {
		t.server.bury(e)
	}
}

// runEntities runs Behavior.Tick for the entities that this side simulates.
func (t *Tick) runEntities() {
	for _, table := range t.tables {
		if table.tick == nil && table.prediction != ByEveryone {
			continue
		}
		for _, e := range table.entities {
			if !e.alive() || e.born >= t.Number || !t.simulates(e) {
				continue
			}
			t.mark(e)
			if table.prediction == ByEveryone {
				t.echoInput(e)
			}
			if table.tick != nil {
				table.tick(t, e)
			}
		}
	}
}

// settle rounds the entities that were marked on this tick. All are read before any is written, because game
// code may have left one entity's list pointing into another.
func (t *Tick) settle() {
	for _, e := range t.marked {
		if e.alive() {
			t.round(e)
		}
	}
	for _, e := range t.marked {
		if e.marked = false; !e.alive() {
			continue
		}
		switch tick, row := e.rows.Newest(); {
		case t.audit != nil:
			t.audit.set(e, row)
		case tick == t.Number:
			e.set(row)
		default: // it has not moved
			e.class.layout.Store(e.value, row)
		}
	}
	t.marked = t.marked[:0]
}

// round adds e's present state to its rows, if that has changed.
func (t *Tick) round(e *entity) {
	layout := e.class.layout
	row := t.row[:len(layout.Cells)]
	layout.Flatten(e.value, row)
	first := 0
	if e.rows.Len() > 0 {
		_, newest := e.rows.Newest()
		if first = schema.FirstDifference(row, newest); first < 0 {
			return
		}
	}
	e.rows.Put(t.Number, row, t.memory())
	for audience := range e.changed {
		if first < layout.Ends[audience] {
			e.changed[audience] = t.Number
		}
	}
	if e.asleep > 0 && first < layout.Ends[schema.Owner] {
		e.wakeViews()
	}
}

// memory returns how many ticks back this side needs its own rows.
func (t *Tick) memory() uint32 {
	if t.client != nil {
		return t.client.maxLead() + 2
	}
	return t.terms.Window
}
