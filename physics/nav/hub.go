package nav

import "slices"

// A search that gives up must still lead somewhere useful: heading for whatever looks nearest strands a character in
// a maze. So an island that is too large for one search has hubs. Every polygon knows its way to each of them, and
// belongs to one from which a search will reach it. A character that is too far for a search walks towards its goal's
// hub until it is not.

// hubRange is how many of the polygons around a hub may belong to it.
const hubRange = maxVisited / 2

type hub struct {
	polygon int32
	ways    []uint16 // for each member of the island, which of its own links leads here
}

func (m *Mesh) findHubs() {
	s := newSearch(m)
	served := make([]bool, len(m.polygons))
	for i := range m.islands {
		is := &m.islands[i]
		if len(is.members) <= maxVisited {
			continue
		}
		for _, first := range is.members {
			if served[first] {
				continue
			}
			// The first polygon without a hub is at the rim of what is served, so the hub goes further out.
			s.run(place{m.polygons[first].centre(), first}, nowhere, hubRange/2)
			centre := first
			for _, p := range s.visited {
				if !served[p] {
					centre = p
				}
			}
			is.hubs = append(is.hubs, s.makeHub(centre, len(is.members)))
			for _, p := range append(s.visited[:hubRange], first) {
				if !served[p] {
					served[p], m.polygons[p].hub = true, int32(len(is.hubs)-1)
				}
			}
		}
	}
	m.searches.Put(s)
}

func (s *search) makeHub(centre int32, members int) hub {
	s.run(place{s.polygons[centre].centre(), centre}, nowhere, members)
	h := hub{centre, make([]uint16, members)}
	for _, p := range s.visited[1:] {
		back := slices.IndexFunc(s.linksOf(p), func(l link) bool { return l.to == s.nodes[p].from })
		h.ways[s.polygons[p].member] = uint16(back)
	}
	return h
}

// headForHub makes the corridor from a polygon towards a goal's hub, and returns where it ends.
func (s *search) headForHub(from, goal int32) place {
	target := &s.polygons[goal]
	h := &s.islands[target.island].hubs[target.hub]
	s.corridor = s.corridor[:0]
	for from != h.polygon && len(s.corridor) < maxVisited {
		p := &s.polygons[from]
		by := p.first + int32(h.ways[p.member])
		s.corridor = append(s.corridor, by)
		from = s.links[by].to
	}
	return place{s.polygons[from].centre(), from}
}
