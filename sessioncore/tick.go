package sessioncore

import (
	"strconv"

	"github.com/tickhall/tickhall/sessioncore/internal/store"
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
	stage  *Stage  // in presentation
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
func (t *Tick) simulates(e *store.Entity) bool {
	return t.server != nil || t.client != nil && t.client.replicas.of(e).predicted
}

// create returns a new entity, or nil where this tick cannot make one. finishSpawn follows once its state is set.
func (t *Tick) create(class *class, owner PlayerID) *store.Entity {
	switch {
	case t.server != nil:
		return t.server.create(class, t.server.nextEntityID(), owner)
	case t.client != nil:
		return t.client.placeholder(class, owner)
	}
	return nil
}

func (t *Tick) finishSpawn(e *store.Entity) {
	t.entities.Init(e, t.Number, t.historyWindow())
	if spawn := t.classOf(e).spawn; spawn != nil {
		spawn(t, e)
	}
}

func (t *Tick) destroy(e *store.Entity) {
	if !e.Alive() {
		return
	}
	e.Kill(t.Number)
	if t.entities.HasParents() {
		t.entities.Mark(e) // for settleParents
	}
	if despawn := t.classOf(e).despawn; despawn != nil {
		despawn(t, e)
	}
	if t.server != nil {
		t.server.retire(e)
	}
}

// runEntities runs Behavior.Tick for the entities that this side simulates, and then what [EachTick] was given.
func (t *Tick) runEntities() {
	for _, class := range t.game.classes {
		if class.tick == nil && class.prediction != ByEveryone {
			continue
		}
		for _, e := range t.entities.OfClass(class.index) {
			if !e.Alive() || e.Born() >= t.Number || !t.simulates(e) {
				continue
			}
			t.entities.Mark(e)
			if class.prediction == ByEveryone {
				t.copyOwnerInput(e)
			}
			if class.tick != nil {
				class.tick(t, e)
			}
		}
	}
	for _, run := range t.game.eachTick {
		run(t)
	}
}

// commit rounds the entities that were marked on this tick into rows.
func (t *Tick) commit() {
	if t.entities.HasParents() {
		t.settleParents()
	}
	t.entities.Commit(t.Number, t.historyWindow())
}

// historyWindow returns how many ticks back this side needs its own rows.
func (t *Tick) historyWindow() uint32 {
	if t.client != nil {
		return t.client.maxLead() + 2
	}
	return t.terms.Window
}
