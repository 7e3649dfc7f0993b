package sessioncore

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/pack"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

var baselineFormat = pack.Format{Name: "baseline", Magic: "THBL", Version: 1, MaxBytes: 32 << 20}

// sendBaseline sends all that the player sees, and treats it as an acknowledged datagram: it is sure to arrive,
// and the client ignores what follows until it has.
func (c *conn) sendBaseline() {
	s, seat := c.server, c.seat
	c.sent()
	c.state, c.heard, c.acked, c.newestAck, c.echo = awaitsBaseline, s.now.Number, 1, c.sequence, 0
	c.crowd, c.mail = crowd{}, mail{}
	c.generation, c.newOutlook, c.outlook = c.generation+1, true, s.outlookOf(seat)
	c.look()

	b := &corev1.Baseline{
		Terms: s.terms, Player: uint32(seat.Player), Tick: s.now.Number, Generation: c.generation, Sequence: c.sequence,
		Timeline: s.timeline, OldestEvent: seat.outbox.oldest, TimelineEvent: seat.outbox.timelineStart,
	}
	for i, lane := range c.lanes {
		for _, v := range lane {
			e := v.entity
			_, row := e.rows.Newest()
			entity := &corev1.Entity{Id: uint32(e.id), Class: uint32(e.class.index), Cells: row[:e.class.layout.Ends[v.audience]], Owned: v.audience == schema.Owner}
			if i == ownLane {
				entity.Born = e.born
			}
			b.Entities = append(b.Entities, entity)
			v.sent, v.acked = 1, s.now.Number
			v.sleep()
		}
		c.lanes[i] = nil
	}
	packed, err := baselineFormat.Pack(b)
	if err != nil {
		c.drop(&Refusal{CodeResourceExhausted, err.Error() + ": the game must show a player fewer entities"})
		return
	}
	c.link.SendBaseline(packed)
}

// Baseline is all that a player sees at one tick, checked and ready for [Client.Apply].
type Baseline struct {
	message corev1.Baseline
	assets  []any
}

var errBadBaseline = errors.New("the baseline holds entities that this game cannot have")

// OpenBaseline reads what [Link.SendBaseline] delivered, and loads the match's assets. It may run on any goroutine.
func (g *Game) OpenBaseline(p []byte) (*Baseline, error) {
	b := &Baseline{}
	err := baselineFormat.Unpack(p, &b.message)
	if err != nil {
		return nil, err
	}
	if b.assets, err = g.accept(b.message.Terms); err != nil {
		return nil, err
	}
	if b.message.Player == 0 || b.message.Tick == 0 {
		return nil, errors.New("the baseline names no player or no tick")
	}
	if len(b.message.Entities) > maxEntities {
		return nil, errBadBaseline
	}
	for _, e := range b.message.Entities {
		if int(e.Class) >= len(g.classes) || e.Id == 0 || EntityID(e.Id) >= firstLocalEntity {
			return nil, errBadBaseline
		}
		if !validRow(g.classes[e.Class].cells(audienceOf(e.Owned)), e.Cells) {
			return nil, errBadBaseline
		}
	}
	// In any other order, adding them to their tables would take quadratic time.
	slices.SortFunc(b.message.Entities, func(x, y *corev1.Entity) int { return cmp.Compare(x.Id, y.Id) })
	return b, nil
}

func audienceOf(owned bool) schema.Audience {
	if owned {
		return schema.Owner
	}
	return schema.Everyone
}

// validRow reports whether a row from outside is safe to store.
func validRow(cells []schema.Cell, row schema.Row) bool {
	if len(row) != len(cells) {
		return false
	}
	for i, v := range row {
		if v < cells[i].Min || v > cells[i].Max {
			return false
		}
	}
	return true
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
		c.forget(func(*replica) bool { return true })
		c.cues, c.inbox.nextEvent = cues{}, m.OldestEvent
	case rewound:
		c.stage.fireEvents(c.inbox.tick)
		c.stage.gap.Rewound = true
		c.inbox.nextEvent = min(c.inbox.nextEvent, m.TimelineEvent)
	}
	for _, w := range [...]*World{c.sim, c.stage.World} {
		w.agree(m.Terms, b.assets)
		w.self = PlayerID(m.Player)
	}
	if fresh || rewound {
		c.turnTo(m)
	}
	c.skipEventsTo(m.OldestEvent)

	for _, e := range m.Entities {
		class := c.sim.game.classes[e.Class]
		row := append(c.sim.row[:0], class.layout.Zero...)
		copy(row, e.Cells)
		c.confirm(change{id: EntityID(e.Id), class: class, owned: e.Owned, born: e.Born}, row, m.Tick).first = 0
	}
	for e := range c.sim.each {
		if r := e.replica; r.tick != m.Tick && !r.placeholder() {
			r.remove(m.Tick, LeftView)
		}
	}
	c.timeline = m.Timeline
	c.inbox.restart(m)
	c.pace.restart(fresh || rewound, m.Tick, m.Terms)
	c.unsure = true
}

// turnTo discards all that the client knew of time, and the entities that a baseline does not have.
func (c *Client) turnTo(m *corev1.Baseline) {
	classes := make(map[EntityID]int, len(m.Entities))
	for _, e := range m.Entities {
		classes[EntityID(e.Id)] = int(e.Class)
	}
	c.forget(func(r *replica) bool {
		class, kept := classes[r.entity.id]
		return !kept || class != r.entity.class.index
	})
	for e := range c.sim.each {
		r := e.replica
		r.rows.Cut(0)
		r.predicted, r.figure.jolted, r.figure.rest = false, true, 0
	}
	c.inbox.wholeTick = 0
	c.prediction = prediction{control: newControl(c.sim.game.input), tick: m.Tick, time: float64(m.Tick), lastLocal: c.lastLocal}
}
