package replicate

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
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
// A view is in a lane while the entity has changes that the client has not acknowledged, and dormant otherwise.
// Snapshots look only at the lanes, which is why an idle entity costs nothing. A member of a chain is neither.
type view struct {
	entity       *store.Entity // nil once closed
	sent         uint64        // bit i: whoever got datagram sequence-i has the entity's row at that datagram's tick
	sequence     uint32
	ackedTick    uint32 // the newest at which the client is known to have the row, or 0
	id           store.ID
	slot         int32  // the entity's
	waitingSince uint32 // the tick since which it has not been sent
	audience     schema.Audience
	lane         uint8
	removal      removal // of a closed view: what the client has yet to acknowledge

	dormant, member bool
	clientMayHave   bool // through this view or one that it replaced, even if sent is 0
	leavingOwnLane  bool // it belongs in the rest lane, and moves there once it is acknowledged
	named           bool // it is arriving, and an event or an entity that the client is being sent names it
	selected        bool // for a snapshot that cannot take all
	stillVisible    bool // the scan in progress has found it

	entityIndex int32 // in the replicator's viewsOf
	connIndex   int32 // in its connection's staticViews or dynamicViews
	conn        *Conn
}

// viewOf returns c's view of e, or nil. There is no map to look in. Callers instead go through many connections for
// one entity, after Replicator.cacheViewsOf, or through many entities for one connection, after Conn.cacheViews.
func (c *Conn) viewOf(e *store.Entity) *view {
	for _, v := range [...]*view{c.replicator.viewCache[e.Slot()], c.cachedView} {
		if v != nil && v.entity == e && v.conn == c {
			return v
		}
	}
	return nil
}

// cacheViewsOf lets viewOf find every connection's view of e, until the next call.
func (r *Replicator) cacheViewsOf(e *store.Entity) {
	for _, v := range r.viewsOf[e.Slot()] {
		v.conn.cachedView = v
	}
}

// cacheViews lets viewOf find some of c's views until another connection caches its own, and clears their stillVisible.
func (c *Conn) cacheViews(views []*view) {
	cache := c.replicator.viewCache
	for _, v := range views {
		cache[v.slot] = v
		v.stillVisible = false
	}
}

// listFor returns the list that a view of e belongs in.
func (c *Conn) listFor(e *store.Entity) *[]*view {
	if c.replicator.classOf(e).dynamic() {
		return &c.dynamicViews
	}
	return &c.staticViews
}

// laneFor returns the lane that a view of e belongs in.
func (c *Conn) laneFor(e *store.Entity, audience schema.Audience) uint8 {
	class := c.replicator.classOf(e)
	if audience == schema.Owner || class.PredictedByAll || class.Chosen != nil && class.Chosen(c.viewer.id.Player, e) {
		return ownLane
	}
	return restLane
}

// properLane returns the lane that the view is in, or is on its way to.
func (v *view) properLane() uint8 {
	if v.leavingOwnLane {
		return restLane
	}
	return v.lane
}

// openView starts a view that has no bases. replaced is the closed view of the same id that it follows, or nil.
func (c *Conn) openView(e *store.Entity, audience schema.Audience, replaced *view) {
	r, slot, list := c.replicator, e.Slot(), c.listFor(e)
	v := c.viewPool.Get()
	*v = view{
		entity: e, id: e.ID(), slot: slot, conn: c, audience: audience, lane: c.laneFor(e, audience), sequence: c.acks.sequence,
		waitingSince: r.tick - 1, stillVisible: true,
		entityIndex: int32(len(r.viewsOf[slot])), connIndex: int32(len(*list)),
	}
	if replaced != nil {
		v.clientMayHave = replaced.clientMayHave
		// A client takes what its own lane leaves out as unchanged. So an entity stays in that lane until the client
		// has heard that it no longer owns it.
		if replaced.lane == ownLane && v.lane == restLane {
			v.lane, v.leavingOwnLane = ownLane, true
		}
	}
	*list = append(*list, v)
	c.woken = append(c.woken, v)
	c.arriving = append(c.arriving, v)
	r.viewsOf[slot] = append(r.viewsOf[slot], v)
	r.viewCache[slot] = v
	if e.Layout().Collections != nil {
		c.openStreams(v, replaced)
	}
}

// cancelRemoval stops sending the removal of id, and returns its view, if there is one.
func (c *Conn) cancelRemoval(id store.ID) *view {
	for _, lane := range c.lanes {
		if len(lane) == 0 || lane[len(lane)-1].id < id {
			continue
		}
		i, _ := slices.BinarySearchFunc(lane, id, func(v *view, id store.ID) int { return cmp.Compare(v.id, id) })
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
	if v.dormant {
		v.wake()
	} else if v.member {
		v.conn.closeMember(v)
	}
	if why != notRemoved && v.conn.streams.byView != nil { // otherwise they go to the view that replaces this one
		v.conn.closeStreams(v)
	}
	v.unlink()
	v.clientMayHave = v.clientMayHave || v.sent != 0
	v.sent, v.ackedTick = 0, 0
	if v.clientMayHave {
		v.removal = why
	}
}

// unlink takes the view out of its two lists. In each, the last view takes its place.
func (v *view) unlink() {
	ofEntity := &v.conn.replicator.viewsOf[v.slot]
	swapRemove(ofEntity, v.entityIndex).entityIndex = v.entityIndex
	swapRemove(v.conn.listFor(v.entity), v.connIndex).connIndex = v.connIndex
	v.entity = nil
}

func swapRemove(list *[]*view, i int32) (moved *view) {
	views := *list
	moved = views[len(views)-1]
	views[i] = moved
	*list = views[:len(views)-1]
	return moved
}

// sentIn notes that a datagram has the view's record or removal.
func (v *view) sentIn(sequence uint32) {
	v.sent = v.sent<<(sequence-v.sequence) | 1
	v.sequence = sequence
}

// makeDormant is for a view that the caller takes out of its lane.
func (v *view) makeDormant() {
	v.dormant = true
	v.conn.replicator.states[v.slot].dormant++
}

func (v *view) wake() {
	c, r := v.conn, v.conn.replicator
	// The client had the same row at every datagram that went by meanwhile, so each of them can be a base.
	v.sent = ^(^v.sent << (c.acks.sequence - v.sequence))
	v.sequence = c.acks.sequence
	v.dormant, v.waitingSince = false, r.tick-1
	r.states[v.slot].dormant--
	c.woken = append(c.woken, v)
}

// mergeWoken sorts the views that woke into their lanes.
func (c *Conn) mergeWoken() {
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

// mergeViews merges two lists that are sorted by id into the first, from the back.
func mergeViews(lane, added []*view) []*view {
	old := len(lane)
	lane = append(lane, added...)
	for to := len(lane) - 1; len(added) > 0; to-- {
		if last := added[len(added)-1]; old > 0 && lane[old-1].id > last.id {
			lane[to] = lane[old-1]
			old--
		} else {
			lane[to] = last
			added = added[:len(added)-1]
		}
	}
	return lane
}

// dropViews closes every view without telling the client, and frees their memory.
func (c *Conn) dropViews() {
	c.endChain()
	c.chain.classes = nil
	for len(c.staticViews) > 0 {
		c.staticViews[0].close(notRemoved)
	}
	for len(c.dynamicViews) > 0 {
		c.dynamicViews[0].close(notRemoved)
	}
	c.staticViews, c.dynamicViews, c.woken, c.arriving = nil, nil, nil, nil
	c.lanes, c.viewPool = [2][]*view{}, fifo.Pool[view]{}
	c.streams = streams{}
}
