package matchmaker

import (
	"slices"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// find returns the teams of least spread that hold ticket t and fill a shape, or nil if none are within the
// window.
//
// Whether a run of sorted tickets can fill the shape depends only on how many parties of each size it has, and
// a longer run is never worse. So a two-pointer sweep finds the shortest run around t.
func (x *index) find(t int, ri *regionIndex, shape rules.Shape, window float64) [][]int {
	if x.roleSearch != nil {
		return x.roleSearch.find(t, ri, shape, window)
	}
	self := x.entry(t)
	if int(self.players) > shape.TeamSize {
		return nil
	}
	near := x.nearest(ri, self, shape, window)
	slices.SortFunc(near, entry.compare)
	at, _ := slices.BinarySearchFunc(near, self, entry.compare)

	var (
		have    = &x.packer.scratch // the parties in near[low:high]
		players = int(self.players)
		best    []entry
		plan    [][]int
	)
	clear(have[:shape.TeamSize+1])
	add := func(e entry, n int) {
		have[e.players] += n
		players += n * int(e.players)
	}
	for _, e := range near[:at] {
		add(e, 1)
	}
	for low, high := 0, at; low <= at; {
		var sizes [][]int
		if players >= shape.Players() {
			sizes = x.packer.pack(shape, int(self.players), have)
		}
		if sizes == nil {
			if high == len(near) {
				break
			}
			add(near[high], 1)
			high++
			continue
		}
		if spread := spreadOf(self, near[low:high]); spread <= window {
			best, plan, window = near[low:high], sizes, spread
		}
		if low < at {
			add(near[low], -1)
		}
		low++
	}
	if plan == nil {
		return nil
	}
	return choose(t, best, plan)
}

// spreadOf returns the spread of an entry together with a sorted run.
func spreadOf(self entry, run []entry) float64 {
	if len(run) == 0 {
		return 0
	}
	return max(self.key, run[len(run)-1].key) - min(self.key, run[0].key)
}

// choose gives each place in a plan to the oldest ticket of its size. Ticket t joins the first team.
func choose(t int, run []entry, plan [][]int) [][]int {
	slices.SortFunc(run, func(a, b entry) int { return int(a.ticket - b.ticket) })
	teams := make([][]int, len(plan))
	for team, sizes := range plan {
		teams[team] = make([]int, 0, len(sizes)+1)
		if team == 0 {
			teams[0] = append(teams[0], t)
		}
		for _, size := range sizes {
			e := &run[slices.IndexFunc(run, func(e entry) bool { return int(e.players) == size })]
			teams[team], e.players = append(teams[team], int(e.ticket)), 0
		}
	}
	return teams
}
