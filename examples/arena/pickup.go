package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Pickup is a medkit or a shield. Only the server decides who got there first.
type Pickup struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1"`
	// Shield says that it is not a medkit.
	Shield bool
	Taken  bool
}

type restock struct{ Wait uint16 }

var (
	// Pickups lie where the map says.
	Pickups = sessioncore.NewClass[Pickup, restock]("pickup")
	// Collected has the fighter as its source.
	Collected = sessioncore.NewEvent[Pickup]("collected")
)

const (
	grabRadius   = 1.25
	medkitHealth = 50
	shieldTime   = 5
	restockTime  = 12
)

func stepPickup(t *sessioncore.Tick, p sessioncore.Entity[Pickup, restock]) {
	countDown(&p.Internal.Wait)
	server, isServer := t.Authority()
	p.Global.Taken = p.Internal.Wait > 0
	if p.Global.Taken || !isServer {
		return
	}
	f, ok := nearestFighter(t, p.Global.Position, grabRadius)
	switch {
	case ok && p.Global.Shield:
		f.Internal.Shield = ticks(t, shieldTime)
	case ok && f.Global.Health < MaxHealth:
		f.Global.Health = min(MaxHealth, f.Global.Health+medkitHealth)
	default:
		return
	}
	p.Global.Taken, p.Internal.Wait = true, ticks(t, restockTime)
	Collected.Send(server, sessioncore.ToViewers(f.ID), *p.Global)
}
