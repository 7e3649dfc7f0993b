package sessioncore

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
)

// The lanes of a snapshot.
const (
	ownLane = iota // what the player owns or predicts: it goes first, whatever the budget
	restLane
)

type removal uint8

const (
	notRemoved removal = iota
	leftView
	destroyed
)

// view is what one client knows of one entity.
//
// A view is awake while the entity has changes that the client has not acknowledged, and asleep otherwise.
// Snapshots look only at those awake, which is why an idle entity costs nothing.
type view struct {
	entity   *entity // nil once closed
	sent     uint64  // bit i: whoever got datagram sequence-i has the entity's row at that datagram's tick
	sequence uint32
	acked    uint32 // the newest tick at which the client is known to have the row, or 0
	id       EntityID
	waiting  uint32 // the tick since which it has not been sent
	audience schema.Audience
	removal  removal // of a closed view: what the client has yet to acknowledge
	told     bool    // the client may have the entity, whatever sent says
	asleep   bool
	chosen   bool // for a snapshot that cannot take all
	seen     bool // during a look at what roams
	lane     uint8
	lodger   bool // it is in the own lane only until it is acknowledged

	conn             *conn
	slot             int32 // the entity's
	inEntity, inConn int32 // its indexes in their lists of views
}

// noteViews makes viewOf quick for e, until the next call.
func (e *entity) noteViews() {
	for _, v := range e.views {
		v.conn.found = v
	}
}

// viewOf returns c's view of e, or nil. Either e.noteViews or c.noteRoaming must have been called.
func (c *conn) viewOf(e *entity) *view {
	for _, v := range [...]*view{c.server.notes[e.slot], c.found} {
		if v != nil && v.entity == e && v.conn == c {
			return v
		}
	}
	return nil
}

// noteRoaming makes viewOf quick for c and all that roams, until the next call.
func (c *conn) noteRoaming() {
	for _, v := range c.views[1] {
		c.server.notes[v.slot], v.seen = v, false
	}
}

func (c *conn) viewsLike(e *entity) *[]*view {
	if e.class.roams() {
		return &c.views[1]
	}
	return &c.views[0]
}

// openView starts a view from nothing. before is the closed view that it replaces, or nil.
func (c *conn) openView(e *entity, audience schema.Audience, before *view) {
	v, list := c.spare.Get(), c.viewsLike(e)
	*v = view{
		entity: e, id: e.id, slot: e.slot, conn: c, audience: audience, lane: restLane, sequence: c.sequence,
		waiting: c.server.now.Number - 1, seen: true,
		inEntity: int32(len(e.views)), inConn: int32(len(*list)),
	}
	if audience == schema.Owner || e.class.prediction == ByEveryone {
		v.lane = ownLane
	}
	if before != nil {
		// A client takes what its own lane leaves out as unchanged, so an entity stays there until it knows better.
		v.told, v.lodger = before.told, before.lane < v.lane
		v.lane = min(v.lane, before.lane)
	}
	e.views, *list, c.woken = append(e.views, v), append(*list, v), append(c.woken, v)
	c.server.notes[e.slot] = v
}

// cancelRemoval stops sending the removal of id, and returns its view, if there is one.
func (c *conn) cancelRemoval(id EntityID) *view {
	for _, lane := range c.lanes {
		if len(lane) == 0 || lane[len(lane)-1].id < id {
			continue
		}
		i, _ := slices.BinarySearchFunc(lane, id, func(v *view, id EntityID) int { return cmp.Compare(v.id, id) })
		for ; i < len(lane) && lane[i].id == id; i++ {
			if lane[i].removal != notRemoved {
				lane[i].removal = notRemoved
				return lane[i]
			}
		}
	}
	return nil
}

// close ends the view. It stays in its lane until the client has acknowledged the removal, if there is one.
func (v *view) close(why removal) {
	if v.asleep {
		v.wake()
	}
	v.unlink()
	if v.told, v.sent, v.acked = v.told || v.sent != 0, 0, 0; v.told {
		v.removal = why
	}
}

func (v *view) unlink() {
	e, list := v.entity, v.conn.viewsLike(v.entity)
	last := e.views[len(e.views)-1]
	e.views[v.inEntity], last.inEntity = last, v.inEntity
	e.views = e.views[:len(e.views)-1]

	last = (*list)[len(*list)-1]
	(*list)[v.inConn], last.inConn = last, v.inConn
	*list = (*list)[:len(*list)-1]
	v.entity = nil
}

// carriedBy notes that a datagram has the view's record or removal.
func (v *view) carriedBy(sequence uint32) {
	v.sent, v.sequence = v.sent<<(sequence-v.sequence)|1, sequence
}

func (v *view) sleep() {
	v.asleep = true
	v.entity.asleep++
}

func (v *view) wake() {
	// The client had the same row at every datagram that went by meanwhile, so each of them can be a base.
	c := v.conn
	v.sent, v.sequence = ^(^v.sent << (c.sequence - v.sequence)), c.sequence
	v.asleep, v.waiting = false, c.server.now.Number-1
	v.entity.asleep--
	c.woken = append(c.woken, v)
}

func (e *entity) wakeViews() {
	for _, v := range e.views {
		if v.asleep && e.changed[v.audience] > v.acked {
			v.wake()
		}
	}
}

// mergeWoken sorts the views that woke into their lanes.
func (c *conn) mergeWoken() {
	if len(c.woken) == 0 {
		return
	}
	slices.SortFunc(c.woken, func(a, b *view) int { return cmp.Or(cmp.Compare(a.lane, b.lane), cmp.Compare(a.id, b.id)) })
	own := 0
	for own < len(c.woken) && c.woken[own].lane == ownLane {
		own++
	}
	c.lanes[ownLane] = mergeViews(c.lanes[ownLane], c.woken[:own])
	c.lanes[restLane] = mergeViews(c.lanes[restLane], c.woken[own:])
	c.woken = c.woken[:0]
}

func mergeViews(lane, added []*view) []*view {
	old := len(lane)
	lane = append(lane, added...)
	for to := len(lane) - 1; len(added) > 0; to-- {
		if last := added[len(added)-1]; old > 0 && lane[old-1].id > last.id {
			lane[to], old = lane[old-1], old-1
		} else {
			lane[to], added = last, added[:len(added)-1]
		}
	}
	return lane
}

func (c *conn) dropViews() {
	for i := range c.views {
		for len(c.views[i]) > 0 {
			c.views[i][0].close(notRemoved)
		}
	}
	c.views, c.lanes, c.woken, c.spare = [2][]*view{}, [2][]*view{}, nil, fifo.Pool[view]{}
}
