package sessioncore

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

const recentMispredictions = 64

// ClientStats say how a client's connection and clocks are doing.
type ClientStats struct {
	// PredictedTick is the last that the client simulated, ConfirmedTick the last at which the server has confirmed
	// all its own entities, and ShownTick the one at which other entities are drawn.
	PredictedTick, ConfirmedTick, ShownTick uint32
	// RTT is as the game feels it, so it includes the waits for a tick and for a frame.
	RTT time.Duration
	// Loss is the share of the server's recent datagrams that did not arrive in order.
	Loss float64
	// InputLead is how far prediction runs ahead of the newest snapshot.
	InputLead time.Duration
	// InterpolationDelay is how far presentation runs behind the newest snapshot.
	InterpolationDelay time.Duration
	// DownPerSecond and UpPerSecond are payload bytes, over about the last second.
	DownPerSecond, UpPerSecond float64

	// The rest count up over the life of the stage. Corrections are rollbacks after a wrong prediction.
	Snapshots, Corrections, Malformed uint64
	BytesDown, BytesUp                uint64
}

// Misprediction is the first difference that caused a correction.
type Misprediction struct {
	Tick   uint32
	Entity EntityID
	Class  string
	// Field is a path such as "Position.X" or "internal.Ammo", or "entity.Exists".
	Field                string
	Predicted, Confirmed any
	// InputLate says that the server had just missed one of this player's inputs, which is then the likely cause.
	InputLate bool
	// OthersInput says that Field, such as "input.Steer", is of another player's input. Under [ByEveryone] a client
	// takes it that the others hold theirs, so each change costs a correction and is no fault.
	OthersInput bool
}

// Usage is the bandwidth that one field has taken.
type Usage struct {
	// Part is the name of a class or an event. It is empty for what belongs to no field: headers, ids and removals.
	Part  string
	Field string
	Bits  uint64
}

// clientCounters are what [ClientStats] are made from.
type clientCounters struct {
	snapshots, corrections, malformed uint64
	bytesDown, bytesUp                uint64
	classes, events                   [][]uint64 // bits, by cell
	mispredictions                    []Misprediction

	expected, received float64 // datagrams, with exponential decay
	downRate, upRate   float64
	lastDown, lastUp   uint64
}

func newClientCounters(g *Game) (t clientCounters) {
	for _, c := range g.classes {
		t.classes = append(t.classes, make([]uint64, len(c.layout.Cells)))
	}
	for _, e := range g.events {
		t.events = append(t.events, make([]uint64, len(e.layout.Cells)))
	}
	return t
}

// arrived counts a datagram that the inbox has yet to note.
func (t *clientCounters) arrived(h codec1.Header, in *inbox) {
	if h.Tick > in.tick {
		t.snapshots++
	}
	const decay = 0.99
	t.expected = t.expected*decay + float64(max(h.Sequence, in.seen)-in.seen)
	t.received = t.received*decay + 1
}

func (t *clientCounters) advance(elapsed time.Duration) {
	decay := math.Exp(-elapsed.Seconds())
	t.downRate, t.lastDown = t.downRate*decay+float64(t.bytesDown-t.lastDown), t.bytesDown
	t.upRate, t.lastUp = t.upRate*decay+float64(t.bytesUp-t.lastUp), t.bytesUp
}

func (t *clientCounters) corrected(m Misprediction) {
	t.corrections++
	if len(t.mispredictions) == recentMispredictions {
		t.mispredictions = slices.Delete(t.mispredictions, 0, 1)
	}
	t.mispredictions = append(t.mispredictions, m)
}

// Stats returns the present figures.
func (s *Stage) Stats() ClientStats {
	c, t := &s.client, &s.client.counters
	duration := func(ticks float64) time.Duration {
		return time.Duration(max(ticks, 0) / float64(max(s.TickRate(), 1)) * float64(time.Second))
	}
	return ClientStats{
		PredictedTick: c.tick, ConfirmedTick: c.inbox.ownTick, ShownTick: s.lastFrame.shown.tick,
		RTT:                duration(c.clock.rtt),
		Loss:               max(0, t.expected-t.received) / max(t.expected, 1),
		InputLead:          duration(c.time - float64(c.inbox.tick)),
		InterpolationDelay: duration(float64(c.inbox.tick) - s.lastFrame.shown.time),
		DownPerSecond:      t.downRate, UpPerSecond: t.upRate,
		Snapshots: t.snapshots, Corrections: t.corrections, Malformed: t.malformed, BytesDown: t.bytesDown, BytesUp: t.bytesUp,
	}
}

// Mispredictions returns the causes of the last 64 corrections, oldest first.
func (s *Stage) Mispredictions() []Misprediction {
	return slices.Clone(s.client.counters.mispredictions)
}

// Bandwidth says where the bits of all the snapshots so far went, largest first.
func (s *Stage) Bandwidth() []Usage {
	t := &s.client.counters
	usages, rest := []Usage{}, t.bytesDown*8
	add := func(part string, layout *schema.Layout, spent []uint64) {
		for cell, bits := range spent {
			if bits == 0 {
				continue
			}
			if n := len(usages); n == 0 || usages[n-1].Part != part || usages[n-1].Field != layout.FieldAt(cell) {
				usages = append(usages, Usage{Part: part, Field: layout.FieldAt(cell)})
			}
			usages[len(usages)-1].Bits += bits
			rest -= min(rest, bits)
		}
	}
	for i, c := range s.game.classes {
		add(c.name, c.layout, t.classes[i])
	}
	for i, e := range s.game.events {
		add(e.name, e.layout, t.events[i])
	}
	usages = append(usages, Usage{Bits: rest})
	slices.SortStableFunc(usages, func(a, b Usage) int { return cmp.Compare(b.Bits, a.Bits) })
	return usages
}
