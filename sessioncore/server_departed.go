package sessioncore

import (
	"maps"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
)

// departed is the ids that can no longer be given. It does not grow with a room's visits: once it lists as many as a match
// has seats, it takes all below the highest for gone.
type departed struct {
	listed  map[PlayerID]bool
	through PlayerID
}

func (d *departed) has(player PlayerID) bool { return player <= d.through || d.listed[player] }

func (d *departed) any() bool { return len(d.listed) > 0 }

func (d *departed) add(player PlayerID) {
	if len(d.listed) >= maxSeats {
		d.through = max(d.through, slices.Max(slices.Collect(maps.Keys(d.listed))))
		d.listed = nil
	}
	if d.listed == nil {
		d.listed = map[PlayerID]bool{}
	}
	d.listed[player] = true
}

func (d *departed) save(c *corev1.Checkpoint) {
	c.Departed, c.DepartedThrough = convertIDs[uint32](slices.Sorted(maps.Keys(d.listed))), uint32(d.through)
}

func (d *departed) restore(c *corev1.Checkpoint) {
	d.through = PlayerID(c.DepartedThrough)
	for _, player := range c.Departed {
		d.add(PlayerID(player))
	}
}

func convertIDs[To, From ~uint32](ids []From) (converted []To) {
	for _, id := range ids {
		converted = append(converted, To(id))
	}
	return converted
}
