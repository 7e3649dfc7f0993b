package registry

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"maps"
	"strings"
	"sync"

	clientv3 "go.etcd.io/etcd/client/v3"
	"golang.org/x/time/rate"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/token"
)

// Member is a session process's place in the fleet. Its methods are safe for concurrent use.
//
//	for event := range member.Events() {
//		switch event.Kind {
//		case registry.Offered: // start event.Match and Swap its record to running, or withdraw it
//		case registry.Changed: // admit the seats that are new
//		case registry.Gone:    // stop the match, if it still runs
//		case registry.Erased:  // write the record of each running match again
//		}
//	}
type Member struct {
	r           *Registry
	leaseHolder leaseHolder
	events      chan Event
	stop        func()
	// keyReads bounds the reads that tokens with made-up key ids can cause.
	keyReads *rate.Limiter

	mu   sync.Mutex
	self *record.Process
	keys map[string]ed25519.PublicKey
}

// EventKind says what happened to a match.
type EventKind int

const (
	// Offered means that a lobby has placed the match here. Accept or refuse it within a few seconds, with
	// [Member.Swap], or the lobby takes it back. Players learn of it only once it is accepted.
	Offered EventKind = iota + 1
	// Changed means that the record has changed, through this member's own calls or because seats were added.
	// A player can arrive a moment before the event that brings their seat.
	Changed
	// Gone means that the match is finished, or no longer this process's under the event's epoch. The event has
	// the finished record, if that was seen.
	Gone
	// Erased means that etcd has lost its data, and with it the records of all this process's matches. The event has no
	// match, and none of those gets a Gone: a record that is written again comes as Offered.
	Erased
)

// Event is news of one match. For each id and epoch there is one Offered, any number of Changed, and one Gone.
type Event struct {
	Kind  EventKind
	Match *record.Match
}

// Join registers a session process until [Member.Close], through any loss of its lease. It fills in self's Id,
// and an empty Region becomes "default". ctx bounds the call alone.
func (r *Registry) Join(ctx context.Context, self *record.Process) (*Member, error) {
	self = proto.CloneOf(self)
	self.Id = NewID()
	if self.Region == "" {
		self.Region = "default"
	}
	if err := CheckName("region", self.Region); err != nil {
		return nil, err
	}
	m := &Member{r: r, self: self, events: make(chan Event), keyReads: rate.NewLimiter(20, 100)}
	m.leaseHolder = leaseHolder{r: r, write: m.register(), wake: make(chan struct{}, 1)}
	var published batch
	err := r.track(ctx)
	if err == nil {
		published, err = r.list(ctx, keys)
	}
	if err == nil {
		err = m.leaseHolder.acquire(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("registering in etcd: %w", err)
	}
	m.applyKeys(published)

	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var wg sync.WaitGroup
	m.stop = func() { cancel(); wg.Wait() }
	wg.Go(func() { m.leaseHolder.run(ctx) })
	wg.Go(func() { r.follow(ctx, keys, published, nil, m.applyKeys) })
	wg.Go(func() {
		defer close(m.events)
		// The id is new, so no match was placed on it before the revision of that list.
		r.follow(ctx, matches+self.Id+"/", published, nil, m.eventEmitter(ctx))
	})
	return m, nil
}

// Close leaves the fleet and closes Events. Lobbies place its unanswered offers again, and in time record its
// unfinished matches as lost.
func (m *Member) Close() { m.stop() }

// Self returns the process's record as it stands.
func (m *Member) Self() *record.Process {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.self
}

// Update changes the process's Load, Pins, Draining, Overloaded or Capacity. It never waits: the latest state
// is written in the background.
func (m *Member) Update(edit func(*record.Process)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	next := proto.CloneOf(m.self)
	edit(next)
	if !proto.Equal(next, m.self) {
		m.self = next
		signal(m.leaseHolder.wake)
	}
}

// Events delivers news of this process's matches, in order. Nothing is dropped for a slow reader.
func (m *Member) Events() <-chan Event { return m.events }

// Peers reads the other live session processes, of every game and version.
func (m *Member) Peers(ctx context.Context) ([]*record.Process, error) {
	b, err := m.r.list(ctx, processes)
	if err != nil {
		return nil, fmt.Errorf("listing session processes: %w", err)
	}
	var peers []*record.Process
	for _, c := range b.changes {
		if p := decode[record.Process](m.r, c); p != nil && p.Id != m.Self().Id {
			peers = append(peers, p)
		}
	}
	return peers, nil
}

// PublicKey implements [token.Keys]. It needs etcd only for a key that it has not yet heard of.
func (m *Member) PublicKey(ctx context.Context, id string) (ed25519.PublicKey, error) {
	m.mu.Lock()
	key := m.keys[id]
	m.mu.Unlock()
	if key != nil {
		return key, nil
	}
	return m.r.readKey(ctx, id, m.keyReads)
}

// readKey asks etcd for a key that may be newer than the caller's copy.
func (r *Registry) readKey(ctx context.Context, id string, reads *rate.Limiter) (ed25519.PublicKey, error) {
	allowed := reads.Allow()
	if !allowed {
		return nil, token.ErrUnknownKey
	}
	resp, err := r.get(ctx, keys+id)
	if err != nil {
		return nil, fmt.Errorf("etcd does not answer: %w", err)
	}
	if len(resp.Kvs) == 0 {
		return nil, token.ErrUnknownKey
	}
	return decode[record.Key](r, r.changeOf(resp.Kvs[0])).GetPublic(), nil
}

func (m *Member) applyKeys(b batch) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if b.complete {
		m.keys = map[string]ed25519.PublicKey{}
	}
	for _, c := range b.changes {
		id := strings.TrimPrefix(c.key, keys)
		delete(m.keys, id)
		if key := decode[record.Key](m.r, c); key != nil {
			m.keys[id] = key.Public
		}
	}
}

// register returns the writer of the process's record. Its first write takes the name from any older process,
// whose lease may outlast a crash. Later writes yield to a newer one, unless a backup may have brought the older back.
func (m *Member) register() func(context.Context, clientv3.LeaseID) error {
	var named context.Context // the era in which it took the name
	return func(ctx context.Context, lease clientv3.LeaseID) error {
		self := proto.CloneOf(m.Self())
		key := processes + self.Name
		t := m.r.begin()
		era := m.r.history.era()
		if named == era {
			resp, err := m.r.get(ctx, key)
			if err != nil {
				return err
			}
			var holder *record.Process
			if len(resp.Kvs) > 0 {
				holder = decode[record.Process](m.r, m.r.changeOf(resp.Kvs[0]))
			}
			if holder != nil && holder.Id != self.Id {
				m.r.log.Error("a newer session process has taken this one's name, so this one gets no matches; give each its own",
					"name", self.Name, "other", holder.Address)
				return nil
			}
			t.expect(key, holder)
		}
		t.put(key, self, clientv3.WithLease(lease))
		_, err := t.commit(ctx)
		if err == nil {
			named = era
		}
		return err
	}
}

// eventEmitter returns the function that turns changes to this process's matches into events.
func (m *Member) eventEmitter(ctx context.Context) func(batch) {
	known := map[string]*record.Match{}
	send := func(kind EventKind, match *record.Match) {
		select {
		case m.events <- Event{kind, match}:
		case <-ctx.Done():
		}
	}
	emit := func(key string, next *record.Match) {
		was := known[key]
		if next.GetPhase() == record.Phase_PHASE_FINISHED {
			if next.Epoch == was.GetEpoch() {
				was = next
			}
			next = nil
		}
		if was != nil && (next == nil || next.Epoch != was.Epoch) {
			delete(known, key)
			send(Gone, was)
			was = nil
		}
		switch {
		case next == nil:
		case was == nil:
			known[key] = next
			send(Offered, next)
		case was.Revision != next.Revision:
			known[key] = next
			send(Changed, next)
		}
	}
	return func(b batch) {
		if b.erased {
			signal(m.leaseHolder.wake) // a backup can hold the lease, with an older record
			b.changes = m.dropOutdated(ctx, b.changes, known)
			clear(known)
			send(Erased, nil)
		}
		if b.complete {
			missing := maps.Clone(known)
			for _, c := range b.changes {
				delete(missing, c.key)
			}
			for key := range missing {
				emit(key, nil)
			}
		}
		for _, c := range b.changes {
			emit(c.key, decode[record.Match](m.r, c))
		}
	}
}

// NewID returns 100 random bits as lower-case letters and digits.
func NewID() string { return strings.ToLower(rand.Text()[:20]) }
