package registry

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

// View is a lobby replica's copy of the live records, and its means of changing them.
// Its methods are safe for concurrent use.
type View struct {
	r           *Registry
	id          string
	leaseHolder leaseHolder
	stop        func()
	keyReads    *rate.Limiter
	// matchLocks holds the locks of updateSerialized.
	matchLocks [64]chan struct{}
	// groupCommit batches the writes of players' calls.
	groupCommit groupCommit
	// behind tells the watch that a caller waits for it.
	behind chan struct{}

	mu       sync.RWMutex
	state    *State
	revision int64
	era      context.Context
	advanced chan struct{} // closed and replaced when revision rises
	watchers map[string][]chan struct{}
	wanted   []string // the roles that this replica campaigns for
	// published holds the replica's own signing keys, which it writes again if etcd loses them.
	published map[string]*record.Key
}

// Refusal is an answer to a caller, as opposed to a failure of etcd.
type Refusal struct {
	Code codes.Code
	// Reason names the cause and the remedy.
	Reason string
}

func (r *Refusal) Error() string { return r.Reason }

// GRPCStatus lets a gRPC handler return the refusal as it is.
func (r *Refusal) GRPCStatus() *status.Status { return status.New(r.Code, r.Reason) }

// Refuse returns a [Refusal].
func Refuse(code codes.Code, format string, args ...any) error {
	return &Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}
}

// NewView loads the live records and follows them until [View.Close]. The replica is registered under id,
// which must be new. ctx bounds the call alone.
func (r *Registry) NewView(ctx context.Context, id string) (*View, error) {
	v := &View{
		r: r, id: id, keyReads: rate.NewLimiter(20, 100),
		advanced: make(chan struct{}), watchers: map[string][]chan struct{}{},
		behind: make(chan struct{}, 1), published: map[string]*record.Key{},
	}
	for i := range v.matchLocks {
		v.matchLocks[i] = make(chan struct{}, 1)
	}
	v.leaseHolder = leaseHolder{r: r, write: v.elector(), wake: make(chan struct{}, 1)}
	v.watchers[roles] = []chan struct{}{v.leaseHolder.wake}
	if err := r.track(ctx); err != nil {
		return nil, fmt.Errorf("registering in etcd: %w", err)
	}
	all, err := r.list(ctx, live)
	if err != nil {
		return nil, fmt.Errorf("reading the fleet's records from etcd: %w", err)
	}
	v.apply(all)
	all.changes = nil
	if err := v.leaseHolder.acquire(ctx); err != nil {
		return nil, fmt.Errorf("registering in etcd: %w", err)
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var wg sync.WaitGroup
	v.stop = func() { cancel(); wg.Wait() }
	wg.Go(func() { r.follow(ctx, live, all, v.behind, v.apply) })
	wg.Go(func() { v.leaseHolder.run(ctx) })
	return v, nil
}

// Close gives up the replica's roles at once.
func (v *View) Close() { v.stop() }

// Read calls read with the state, which may lag etcd a little. read must be quick, and must not call the view.
func (v *View) Read(read func(*State)) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	read(v.state)
}

// Subscribe signals when a ticket or its match changes, given the ticket's id; a match, given its id; or a party, given its code.
func (v *View) Subscribe(topic string) (changed <-chan struct{}, cancel func()) {
	c := make(chan struct{}, 1)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.watchers[topic] = append(v.watchers[topic], c)
	return c, func() {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.watchers[topic] = slices.DeleteFunc(v.watchers[topic], func(other chan struct{}) bool { return other == c })
		if len(v.watchers[topic]) == 0 {
			delete(v.watchers, topic)
		}
	}
}

func (v *View) apply(b batch) {
	v.mu.Lock()
	defer v.mu.Unlock()
	notify := func(topic string) {
		for _, c := range v.watchers[topic] {
			signal(c)
		}
	}
	if b.complete {
		v.state = newState()
		for topic := range v.watchers {
			notify(topic)
		}
	}
	for _, c := range b.changes {
		v.state.apply(v.r, c, notify)
	}
	v.revision, v.era = b.revision, b.era
	close(v.advanced)
	v.advanced = make(chan struct{})
}

// Sync waits until the state holds every write that finished before the call, on any replica.
func (v *View) Sync(ctx context.Context) error {
	revision, err := v.r.revision(ctx)
	if err != nil {
		return err
	}
	return v.await(ctx, revision)
}

// await waits until the state has reached a revision.
func (v *View) await(ctx context.Context, revision int64) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	progress := time.NewTicker(25 * time.Millisecond)
	defer progress.Stop()
	for {
		v.mu.RLock()
		reached, advanced := v.revision >= revision && v.era.Err() == nil, v.advanced
		v.mu.RUnlock()
		if reached {
			return nil
		}
		select {
		case <-advanced:
		case <-progress.C:
			signal(v.behind)
			progress.Reset(100 * time.Millisecond)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Find is [View.Read] for a lookup that can fail. A failure counts only once it has been seen in a state that
// is up to date, since the caller may just have written through another replica.
func (v *View) Find(ctx context.Context, find func(*State) error) error {
	return v.update(ctx, func(s *State, _ *txn) error { return find(s) })
}

// update commits what decide derives from the state, deciding again after each conflict. As in [View.Find],
// an error of decide counts only on a state that is up to date. On return the state holds the write.
func (v *View) update(ctx context.Context, decide func(*State, *txn) error) error {
	for current := false; ; current = true {
		t := v.r.begin()
		var err error
		v.Read(func(s *State) { err = decide(s, t) })
		if err == nil {
			err = v.commitGrouped(ctx, t)
			if !errors.Is(err, ErrConflict) {
				return err
			}
		} else if current {
			return err
		} else if err := v.Sync(ctx); err != nil {
			return err
		}
	}
}

// updateSerialized is update for a write to a match that many may write at once. This replica's writes to it wait for
// each other, since a hundred players who accept together would otherwise conflict five thousand times. A call that
// has nothing to write takes no lock, so that made-up ids cannot delay real ones.
func (v *View) updateSerialized(ctx context.Context, match string, decide func(*State, *txn) error) error {
	if err := v.Find(ctx, func(s *State) error { return decide(s, v.r.begin()) }); err != nil {
		return err
	}
	lock := v.matchLocks[crc32.ChecksumIEEE([]byte(match))%uint32(len(v.matchLocks))]
	select {
	case lock <- struct{}{}:
		defer func() { <-lock }()
		return v.update(ctx, decide)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// errDone is what decide returns when its write has already happened. Being an error, it is checked against
// an up-to-date state.
var errDone = errors.New("already done")

func ignoreDone(err error) error {
	if errors.Is(err, errDone) {
		return nil
	}
	return err
}

// commit returns once the state holds the write, or whatever it conflicted with.
func (v *View) commit(ctx context.Context, t *txn) error {
	revision, err := t.commit(ctx)
	if revision > 0 {
		if err := v.await(ctx, revision); err != nil {
			return err
		}
	}
	return err
}

// PublishKey makes a signing key known to the fleet until the deadline.
func (v *View) PublishKey(ctx context.Context, id string, key ed25519.PublicKey, deadline time.Time) error {
	t := v.r.begin()
	own := &record.Key{Public: key, DeadlineMs: deadline.UnixMilli()}
	t.put(keys+id, own)
	if err := v.commit(ctx, t); err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.published, func(_ string, old *record.Key) bool { return old.DeadlineMs < time.Now().UnixMilli() })
	v.published[id] = own
	signal(v.leaseHolder.wake) // etcd may have lost it already
	return nil
}

// republishKeys adds the writes of the replica's keys that the state lacks.
func (v *View) republishKeys(s *State, t *txn) {
	for id, key := range v.published {
		if s.Keys[id] == nil && key.DeadlineMs > time.Now().UnixMilli() && len(t.writes) < maxOps/2 {
			t.put(keys+id, proto.CloneOf(key))
		}
	}
}

// PublicKey returns a key that any replica has published. It implements token.Keys.
func (v *View) PublicKey(ctx context.Context, id string) (ed25519.PublicKey, error) {
	var key *record.Key
	v.Read(func(s *State) { key = s.Keys[id] })
	if key != nil {
		return key.Public, nil
	}
	return v.r.readKey(ctx, id, v.keyReads)
}
