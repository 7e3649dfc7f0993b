package session

import (
	"cmp"
	"context"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/internal/net/transport/identity"
)

const (
	// listFreshness spaces the reads of the fleet, whoever causes them.
	listFreshness = 200 * time.Millisecond
	listTimeout   = time.Second
	// remember is how long a process and its pins are known after they were last listed. A connection outlasts
	// neither a lapsed lease nor a change of certificate by more, since maxConnectionAge is shorter.
	remember = 10 * time.Minute
	// avoidFor is how long a process that failed is passed over.
	avoidFor = 3 * time.Second
	// standbySpread is how many equally good processes share the standing by for this one's matches. Each costs a
	// stream, and each takes its share of the matches after a crash.
	standbySpread = 4
)

// peers is what this process knows of the others.
type peers struct {
	life     context.Context
	member   *registry.Member
	identity *identity.Identity
	sent     prometheus.Counter
	// order ranks the others differently in each process.
	order maphash.Seed

	listing  sync.Mutex
	listedAt time.Time

	mu     sync.Mutex
	listed []*peer
	known  map[string]*peer
	pins   map[transport.Pin]sighting
}

type sighting struct {
	id string
	at time.Time
}

func newPeers(life context.Context, member *registry.Member, id *identity.Identity, sent prometheus.Counter) *peers {
	return &peers{
		life: life, member: member, identity: id, sent: sent, order: maphash.MakeSeed(),
		known: map[string]*peer{}, pins: map[transport.Pin]sighting{},
	}
}

// refresh reads the fleet again. While etcd does not answer, what was known stands. No caller can call the read
// off, since it counts for all of them.
func (ps *peers) refresh() {
	asked := time.Now()
	ps.listing.Lock()
	defer ps.listing.Unlock()
	if ps.listedAt.After(asked.Add(-listFreshness)) {
		return
	}
	ctx, cancel := context.WithTimeout(ps.life, listTimeout)
	defer cancel()
	records, err := ps.member.Peers(ctx)
	now := time.Now()
	ps.listedAt = now
	if err != nil {
		return
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.listed = nil
	for _, r := range records {
		pins, err := transport.ParsePins(r.Pins)
		if err == nil && ps.known[r.Id] == nil {
			err = ps.meet(r)
		}
		if err != nil || len(pins) == 0 {
			continue
		}
		p := ps.known[r.Id]
		p.record.Store(r)
		p.seenAt, ps.listed = now, append(ps.listed, p)
		for _, pin := range pins {
			ps.pins[pin] = sighting{r.Id, now}
		}
	}
	for pin, seen := range ps.pins {
		if now.Sub(seen.at) > remember {
			delete(ps.pins, pin)
		}
	}
	for id, p := range ps.known {
		if now.Sub(p.seenAt) > remember {
			p.conn.Close()
			delete(ps.known, id)
		}
	}
}

func (ps *peers) meet(r *record.Process) error {
	tls := ps.identity.MutualClientConfig(func(pin transport.Pin) bool { return ps.holderOf(pin) == r.Id })
	tls.NextProtos = []string{"h2"}
	conn, err := grpc.NewClient("passthrough:///"+r.DialAddress(),
		grpc.WithTransportCredentials(credentials.NewTLS(tls)), grpc.WithNoProxy(), grpc.WithIdleTimeout(10*time.Second),
		grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: 100 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
			MinConnectTimeout: storeTimeout,
		}))
	if err == nil {
		ps.known[r.Id] = &peer{id: r.Id, name: r.Name, tls: tls, conn: conn, sent: ps.sent, seenAt: time.Now()}
	}
	return err
}

// byID returns a process that was listed lately, or nil.
func (ps *peers) byID(id string) *peer {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.known[id]
}

func (ps *peers) holderOf(pin transport.Pin) string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return ps.pins[pin].id
}

// identify returns the id of the session process that has registered a pin, or "".
func (ps *peers) identify(ctx context.Context, pin transport.Pin) string {
	if ps.holderOf(pin) == "" && wait.Sleep(ctx, listFreshness) { // so that the list is newer than the caller
		ps.refresh()
	}
	return ps.holderOf(pin)
}

// candidates lists the processes that could carry a match on, the best first. A standby need not have room,
// because a crowded process is better than a lost match.
func (ps *peers) candidates(match *record.Match, needRoom bool) []*peer {
	ps.refresh()
	self := ps.member.Self()
	hasRoom := func(r *record.Process) bool { return r.Open() && int(r.Load)+match.Size() <= int(r.Capacity) }
	ps.mu.Lock()
	defer ps.mu.Unlock()
	list := slices.DeleteFunc(slices.Clone(ps.listed), func(p *peer) bool {
		r := p.record.Load()
		near := r.Region == self.Region || len(match.Regions) == 0 || slices.Contains(match.Regions, r.Region)
		return r.Game != self.Game || r.Version != self.Version || r.Draining || !near ||
			needRoom && !hasRoom(r) || time.Since(p.avoidedAt) < avoidFor
	})
	flaws := func(p *peer) (sum int) {
		r := p.record.Load()
		for _, flaw := range []bool{r.Region != self.Region, r.Node == self.Node, !hasRoom(r), !r.TakesJournal} {
			sum *= 2
			if flaw {
				sum++
			}
		}
		return sum
	}
	slices.SortFunc(list, func(a, b *peer) int {
		return cmp.Or(flaws(a)-flaws(b), cmp.Compare(maphash.String(ps.order, a.id), maphash.String(ps.order, b.id)))
	})
	best := 0
	for best < min(len(list), standbySpread) && flaws(list[best]) == flaws(list[0]) {
		best++
	}
	rand.Shuffle(best, func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

// anyAlive reports whether a process other than its owner could carry a match on, and answers. One that has just died
// is still listed.
func (ps *peers) anyAlive(ctx context.Context, match *record.Match) bool {
	return slices.ContainsFunc(ps.candidates(match, false), func(p *peer) bool { return p.id != match.Owner && p.handshake(ctx) == nil })
}

func (ps *peers) avoid(id string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if p := ps.known[id]; p != nil {
		p.avoidedAt = time.Now()
	}
}

func (ps *peers) close() {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.known {
		p.conn.Close()
	}
}
