// Package replicate keeps clients up to date with a server's [store.Store]. It decides who may know of which entity,
// tracks what each client has acknowledged, and builds baselines and snapshots. It only reads the store, so nothing
// here can change the course of a match.
//
// A [Viewer] is a seat: it has a viewpoint and a queue of events, and outlives its connections. A [Conn] is one
// connection of a viewer, and has a view of each entity that its client is being sent. A server's tick goes:
//
//	r.SetTick(tick)
//	conn.Acknowledge(upload)  // for each upload that has arrived
//	                          // simulate: the store reports changes, and the server calls r.Recheck and r.Post
//	r.SendSnapshots()         // on the ticks that have a snapshot
//	conn.Maintain(ready)      // for each connection: baselines and timeouts
//
// A snapshot passes through visibility.go, which opens and closes views; snapshot_events.go and snapshot.go, which fill
// datagrams with events and from the views that have news; priority.go, if those do not all fit; and bases.go and
// record.go, which code each entity. arriving.go keeps what names a new entity from overtaking it. Last come
// large lists and maps: stream.go knows what a client has of each, and snapshot_collections.go sends the rest.
// On a clean link of protocol 2, chain.go takes most views out of that path, and chain_blocks.go codes them.
package replicate

import (
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/clock"
	"github.com/tickhall/tickhall/sessioncore/internal/codec1"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/fifo"
	"github.com/tickhall/tickhall/sessioncore/internal/schema"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Config describes a match.
type Config struct {
	// Entities must still be empty. The replicator becomes its observer.
	Entities *store.Store
	Terms    *corev1.Terms
	// Classes are in the order of the store's.
	Classes []Class
	// Events has the layout of each kind of event.
	Events []*schema.Layout
}

// Stats count what a replicator has sent.
type Stats struct {
	Snapshots, Datagrams, Bytes uint64
	// Resyncs counts baselines after a connection's first.
	Resyncs uint64
}

// Replicator sends one match to its clients.
type Replicator struct {
	entities     *store.Store
	terms        *corev1.Terms
	classes      []Class
	eventLayouts []*schema.Layout

	tick     uint32
	timeline uint64    // changes when a recovery turns time back
	viewers  []*Viewer // by ascending player
	rosters  uint32    // counts the changes to that list
	conns    []*Conn
	recheck  []*store.Entity // spawned, destroyed or given away since the last snapshot

	// These are indexed by an entity's slot. They are apart because each has a hot loop that needs nothing else.
	states    []entityState
	viewsOf   [][]*view // every connection's view of the entity
	viewCache []*view   // one of those, or a stale one: see Conn.viewOf
	// memberships counts the chains that have the entity as a member.
	memberships   []int32
	memberRecords []memberRecord

	crew     crew
	sections []*section // of this snapshot
	merging  []mergeCursor

	builder   snapshotBuilder
	coder     codec1.Coder
	eventPool fifo.Pool[sharedEvent]
	stats     Stats
}

// entityState is what all connections share of one entity. It fills one cache line.
type entityState struct {
	// changedAt holds the last tick on which what Everyone knows, and what the Owner knows, changed.
	changedAt [2]uint32
	dormant   int32 // how many of its views are
	// record is the entity's latest for Everyone, coded on recordTick. Clients with the same bases share it.
	recordTick uint32
	record     record
}

// New returns a replicator with no viewers.
func New(cfg Config) *Replicator {
	r := &Replicator{entities: cfg.Entities, terms: cfg.Terms, classes: cfg.Classes, eventLayouts: cfg.Events}
	r.builder.replicator = r
	r.Lend(1, nil)
	if cfg.Entities.HasParents() {
		findRelated(r.classes)
	}
	cfg.Entities.Observe((*observer)(r))
	return r
}

// SetTick says which tick the server is running. Call it before anything else happens on that tick.
func (r *Replicator) SetTick(tick uint32) { r.tick = tick }

// Stats returns the counters.
func (r *Replicator) Stats() Stats { return r.stats }

func (r *Replicator) ticksIn(d time.Duration) uint32 { return clock.TicksIn(d, r.terms.TickRate) }

func (r *Replicator) classOf(e *store.Entity) *Class { return &r.classes[e.Class()] }

// observer is a replicator as its store sees it.
type observer Replicator

func (r *observer) Added(e *store.Entity) {
	if int(e.Slot()) == len(r.states) {
		r.states = append(r.states, entityState{})
		r.viewsOf = append(r.viewsOf, nil)
		r.viewCache = append(r.viewCache, nil)
		r.memberships, r.memberRecords = append(r.memberships, 0), append(r.memberRecords, memberRecord{})
		return
	}
	state := &r.states[e.Slot()]
	*state = entityState{record: record{bits: state.record.bits}}
}

func (r *observer) Changed(e *store.Entity, firstCell int) {
	state, ends := &r.states[e.Slot()], &e.Layout().Ends
	if firstCell >= ends[schema.Owner] { // only the server knows those cells
		return
	}
	state.changedAt[schema.Owner] = r.tick
	if firstCell < ends[schema.Everyone] {
		state.changedAt[schema.Everyone] = r.tick
	}
	if state.dormant == 0 {
		return
	}
	for _, v := range r.viewsOf[e.Slot()] {
		if v.dormant && state.changedAt[v.audience] > v.ackedTick {
			v.wake()
		}
	}
}
