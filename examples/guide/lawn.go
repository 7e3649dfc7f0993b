package guide

import (
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

const lawnSide = 128

type Grass struct {
	Wear    sessioncore.List[uint8]                       `net:"len=16384,max=15"` // of each square metre
	Strides sessioncore.Map[sessioncore.PlayerID, uint32] `net:"len=100"`
}

var Lawns = sessioncore.NewClass[Grass, struct{}]("lawn")

var lawnBehavior = sessioncore.Behavior[Grass, struct{}]{Spawn: sow, Tick: trample}

func sow(_ *sessioncore.Tick, lawn sessioncore.Entity[Grass, struct{}]) {
	lawn.Global.Wear = sessioncore.ListOf(make([]uint8, lawnSide*lawnSide)...)
}

func trample(t *sessioncore.Tick, lawn sessioncore.Entity[Grass, struct{}]) {
	if t.Number%30 != 0 {
		return
	}
	for id, runner := range Runners.All(t) {
		square := squareAt(runner.Position)
		lawn.Global.Wear.Set(square, lawn.Global.Wear.At(square)+1)
		player, _ := t.Owner(id)
		strides, _ := lawn.Global.Strides.Get(player)
		lawn.Global.Strides.Set(player, strides+1)
	}
}

func squareAt(p geom.Vec2) int {
	along := func(metres float64) int { return min(int(metres+lawnSide/2), lawnSide-1) }
	return along(p.Y)*lawnSide + along(p.X)
}
