package lobby

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/matchmaker"
)

// placer is a working copy of the room on session processes, from which one round of placements draws.
// Replicas can draw on the same room at once, so a process may still refuse an offer.
type placer struct {
	hosts map[matchmaker.Build][]*host
	// pending holds the matches that are made but have no process, oldest first.
	pending   []*record.Match
	placement Placement
}

// host is a session process with its free seats.
type host struct {
	*record.Process
	free int
	// refusedAt is when it last failed to take a match, if that was lately.
	refusedAt time.Time
}

func newPlacer(state *registry.State, placement Placement, refusals map[string]time.Time) *placer {
	pl := &placer{hosts: map[matchmaker.Build][]*host{}, placement: placement}
	for _, p := range state.Processes {
		h := &host{Process: p, refusedAt: refusals[p.Id]}
		if p.Open() {
			h.free = max(int(p.Capacity)-max(int(p.Load), state.Load[p.Id]), 0)
		}
		build := matchmaker.Build{Game: p.Game, Version: p.Version}
		pl.hosts[build] = append(pl.hosts[build], h)
	}
	for _, m := range state.Unsettled {
		if m.Owner == "" {
			pl.pending = append(pl.pending, m)
		}
	}
	return pl
}

// reserve sets room aside for the pending matches, so that newer ones cannot starve them. It calls each, if that
// is not nil, with every match and its host, which is nil if there is no room.
func (pl *placer) reserve(each func(*record.Match, *host)) {
	slices.SortFunc(pl.pending, byAge)
	for _, m := range pl.pending {
		h := pl.take(m)
		if each != nil {
			each(m, h)
		}
	}
}

func byAge(a, b *record.Match) int {
	return cmp.Or(cmp.Compare(a.CreatedMs, b.CreatedMs), cmp.Compare(a.Id, b.Id))
}

// room counts the matches of a size that each region can take.
func (pl *placer) room(size int) matchmaker.Room {
	room := matchmaker.Room{}
	for build, hosts := range pl.hosts {
		room[build] = map[string]int{}
		for _, h := range hosts {
			room[build][h.Region] += h.free / size
		}
	}
	return room
}

// regions returns those that serve a match's build.
func (pl *placer) regions(m *record.Match) (names []string) {
	for _, h := range pl.hosts[matchmaker.Build{Game: m.Game, Version: m.Version}] {
		if !slices.Contains(names, h.Region) {
			names = append(names, h.Region)
		}
	}
	return names
}

// take picks a host for a match and uses up its seats, or returns nil. A host that has refused nothing lately
// comes first, then the best region, then the emptiest host or, when packing, the fullest.
func (pl *placer) take(m *record.Match) (best *host) {
	rank := func(h *host) int { return slices.Index(m.Regions, h.Region) }
	cost := func(h *host) float64 {
		if pl.placement == Pack {
			return float64(h.free) / float64(h.Capacity)
		}
		return -float64(h.free) / float64(h.Capacity)
	}
	for _, h := range pl.hosts[matchmaker.Build{Game: m.Game, Version: m.Version}] {
		if h.free < m.Size() || len(m.Regions) > 0 && rank(h) < 0 {
			continue
		}
		if best == nil || cmp.Or(h.refusedAt.Compare(best.refusedAt), rank(h)-rank(best),
			cmp.Compare(cost(h), cost(best)), cmp.Compare(h.Name, best.Name)) < 0 {
			best = h
		}
	}
	if best != nil {
		best.free -= m.Size()
	}
	return best
}
