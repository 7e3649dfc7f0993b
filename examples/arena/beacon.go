package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Beacon is a place that a player points out to their team. The other team is never sent it.
type Beacon struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1/4"`
}

type fuse struct{ Left uint16 }

// Beacons last a few seconds, and a player has one at a time.
var Beacons = sessioncore.NewClass[Beacon, fuse]("beacon")

const (
	beaconRange = 12
	beaconTime  = 4
)

func mark(t *sessioncore.Tick, f fighter, in Input) {
	pressed := in.Mark && !f.Internal.MarkHeld
	f.Internal.MarkHeld = in.Mark
	if _, _, lit := Beacons.OwnedBy(t, f.Owner); pressed && !lit {
		from, direction := f.Global.Position, geom.FromAngle(in.Aim)
		at := from.Add(direction.Scale(Map.Of(t).Trace(from, direction, beaconRange) - Radius))
		Beacons.SpawnPredicted(t, f.Owner, Beacon{at}, fuse{ticks(t, beaconTime)})
	}
}

func stepBeacon(_ *sessioncore.Tick, b sessioncore.Entity[Beacon, fuse]) {
	expired := countDown(&b.Internal.Left)
	if expired {
		b.Destroy()
	}
}
