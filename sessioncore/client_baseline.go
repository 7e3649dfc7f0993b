package sessioncore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// Baseline is all that a player sees at one tick, checked and ready for [Client.Apply].
type Baseline struct {
	message corev1.Baseline
	assets  []any

	contents []baselineContent
	itemBits int // of those
}

var errBadBaseline = errors.New("the baseline holds entities that this game cannot have")

// OpenBaseline reads what [Link.SendBaseline] delivered, and loads the match's assets. It may run on any goroutine.
func (g *Game) OpenBaseline(p []byte) (*Baseline, error) {
	b := &Baseline{}
	err := codec1.BaselineFormat.Unpack(p, &b.message)
	if err != nil {
		return nil, err
	}
	b.assets, err = g.acceptTerms(b.message.Terms)
	if err != nil {
		return nil, err
	}
	if b.message.Player == 0 || b.message.Tick == 0 {
		return nil, errors.New("the baseline names no player or no tick")
	}
	if b.message.Protocol > engine.Protocol {
		return nil, errors.New("the server speaks a later protocol than this client; update the client")
	}
	if len(b.message.Entities) > maxEntities {
		return nil, errBadBaseline
	}
	for _, e := range b.message.Entities {
		if int(e.Class) >= len(g.classes) || e.Id == 0 || EntityID(e.Id) >= firstLocalEntity {
			return nil, errBadBaseline
		}
		layout := g.classes[e.Class].layout
		if !schema.Valid(layout.CellsFor(schema.AudienceOf(e.Owned)), e.Cells) {
			return nil, errBadBaseline
		}
		opened := b.openCollections(e, layout)
		if !opened {
			return nil, errBadBaseline
		}
	}
	// In any other order, adding them to their tables would take quadratic time.
	slices.SortFunc(b.message.Entities, func(x, y *corev1.Entity) int { return cmp.Compare(x.Id, y.Id) })
	return b, nil
}

// Apply starts the client from a baseline. After a reconnect or a hand-off, that merges into the world that the
// client has, and prediction goes on. After a recovery that turned time back, [Stage.OnGap] says so.
//
// A new connection takes over with its first baseline. Until that is applied, send nothing on it and receive nothing
// from it, and afterwards receive nothing from the old one: each connection numbers its datagrams afresh.
func (c *Client) Apply(b *Baseline) {
	m := &b.message
	fresh := c.sim.terms == nil || c.sim.terms.MatchId != m.Terms.MatchId || c.sim.self != PlayerID(m.Player)
	rewound := !fresh && (m.Timeline != c.timeline || m.Tick < c.inbox.tick)
	switch {
	case fresh:
		c.releaseAll(func(*replica) bool { return true })
		c.events, c.inbox.nextEvent = eventQueue{}, m.OldestEvent
	case rewound:
		c.stage.fireEvents(c.inbox.tick)
		c.stage.gap.Rewound = true
		c.inbox.nextEvent = min(c.inbox.nextEvent, m.TimelineEvent)
	}
	for _, w := range [...]*World{c.sim, c.stage.World} {
		w.setTerms(m.Terms, b.assets)
		w.self = PlayerID(m.Player)
	}
	if fresh || rewound {
		c.resetTime(m)
	}
	c.skipEventsTo(m.OldestEvent)

	for _, e := range m.Entities {
		class := c.sim.game.classes[e.Class]
		row := append(c.sim.scratch.row[:0], class.layout.Zero...)
		copy(row, e.Cells)
		r := c.confirmRow(change{id: EntityID(e.Id), class: class, owned: e.Owned, born: e.Born}, row, m.Tick)
		r.firstTick = 0 // shown at once, although the stage is behind the baseline's tick
	}
	for e := range c.sim.entities.All {
		if r := c.replicas.of(e); r.recordTick != m.Tick && !r.isPlaceholder() {
			r.remove(m.Tick, LeftView)
		}
	}
	c.applyCollections(b)
	c.timeline = m.Timeline
	c.inbox.restart(m)
	if c.counters.received < 0.995*c.counters.expected {
		c.inbox.lossyUntil = c.inbox.snapshots + 8
	}
	c.clock.restart(fresh || rewound, m.Tick, m.Terms)
	c.needsReconcile = true
}

// resetTime discards all that the client knew of time, and the entities that a baseline does not have.
func (c *Client) resetTime(m *corev1.Baseline) {
	classes := make(map[EntityID]int, len(m.Entities))
	for _, e := range m.Entities {
		classes[EntityID(e.Id)] = int(e.Class)
	}
	c.releaseAll(func(r *replica) bool {
		class, kept := classes[idOf(r.entity)]
		return !kept || class != r.class.index
	})
	for e := range c.sim.entities.All {
		r := c.replicas.of(e)
		r.confirmed.Cut(0)
		r.predicted = false
		r.render.invalidate()
	}
	c.inbox.wholeTick = 0
	c.prediction = prediction{input: newAppliedInput(c.sim.game.input), tick: m.Tick, time: float64(m.Tick), placeholders: c.placeholders}
}
