package arena

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Orb doubles the damage of whoever owns it. It is the server's until a fighter touches it. Then that player
// predicts it, so that it circles them with no lag, and learns how long it will last.
type Orb struct {
	Position geom.Vec2 `net:"min=0,max=128,step=1/256,interpolate"`
	Home     geom.Vec2 `net:"min=0,max=128,step=1"`
	// Resting says that it cannot be taken yet.
	Resting bool
}

// Power is the ticks that an orb has left with its owner, or has yet to rest.
type Power struct{ Left uint16 }

type orb = sessioncore.Entity[Orb, Power]

// Orbs start where the map says.
var Orbs = sessioncore.NewClass[Orb, Power]("orb")

const (
	orbTime     = 12
	orbRestTime = 8
	orbitRadius = 1.25
	orbitSpeed  = 4 // radians a second
)

func stepOrb(t *sessioncore.Tick, o orb) {
	countDown(&o.Internal.Left)
	if _, carrier, ok := Fighters.OwnedBy(t, o.Owner); ok {
		angle := float64(o.Internal.Left) * orbitSpeed * t.DeltaTime
		o.Global.Position = carrier.Position.Add(geom.FromAngle(float64(angle)).Scale(orbitRadius))
	}
	server, ok := t.Authority()
	if !ok || o.Internal.Left > 0 {
		return
	}
	o.Global.Resting = false
	if o.Owner != 0 {
		server.SetOwner(o.ID, 0)
	} else if taker, ok := nearestFighter(t, o.Global.Position, grabRadius); ok {
		server.SetOwner(o.ID, taker.Owner)
	}
}

// chargeOrb runs each time that an orb changes hands.
func chargeOrb(server *sessioncore.Authority, o orb, _ sessioncore.PlayerID) {
	if o.Owner != 0 {
		o.Internal.Left = ticks(server.Tick, orbTime)
		return
	}
	o.Global.Position, o.Global.Resting, o.Internal.Left = o.Global.Home, true, ticks(server.Tick, orbRestTime)
	o.Teleported()
}

func dropOrb(server *sessioncore.Authority, player sessioncore.PlayerID) {
	for id := range Orbs.All(server) {
		if owner, _ := server.Owner(id); owner == player {
			server.SetOwner(id, 0)
		}
	}
}
