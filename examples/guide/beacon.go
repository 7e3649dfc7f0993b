package guide

import "github.com/tickhall/tickhall/sessioncore"

type Beam struct {
	Heading float64 `net:"angle,bits=12,interpolate"`
}

var Beacons = sessioncore.NewClass[Beam, struct{}]("beacon")

func turnBeacon(t *sessioncore.Tick, b sessioncore.Entity[Beam, struct{}]) {
	b.Global.Heading += 2 / float64(t.TickRate()) // past π, it comes round to −π
}
