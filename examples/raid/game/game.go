// Package game is the rules: one to four raiders set out from a camp, and take the cores from a guarded depot. The same
// code runs on the server, in the bots and in the browser. Units are metres, seconds and radians, and Y is up.
package game

import (
	_ "embed"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Game gives the parts their behaviour. Classes tick in this order, so a lift moves before those who ride it.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name:    "raid",
	Version: "1", // raise it when the rules change
	Parts: []sessioncore.Part{
		Level.With(levelRules),
		Controls.With(sessioncore.InputRules[Input]{Neutral: standStill}),
		Lifts.With(sessioncore.Behavior[Lift, none]{Tick: stepLift, PredictedBy: sessioncore.ByEveryone}),
		Raiders.With(sessioncore.Behavior[Raider, Gear]{Tick: stepRaider, Priority: 4}),
		Guards.With(sessioncore.Behavior[Guard, Mind]{Tick: stepGuard, Priority: 2, Visible: physics.Sight[Guard](Space, physics.SightRules{})}),
		Crates.With(sessioncore.Behavior[Crate, none]{PredictedBy: sessioncore.ByChosen}),
		Loot, Exits, Hoards, Space, Fired, Struck, Taken, Told,
		SetOut.With(sessioncore.MoveRules[none]{Done: setOutDone}),
		ComeHome,
		Stashes.With(sessioncore.DocumentRules[Stash]{OwnerReads: true}),
		Bank.With(sessioncore.ChangeRules[Haul]{Apply: bank}),
	},
	Start: start,
	Join:  join,
	Tick:  tick,
})

func tick(server *sessioncore.Authority) {
	clearFallenCrates(server)
	if IsCamp(server.World) {
		tendCamp(server)
	} else {
		referee(server)
	}
}

// Space says what is solid, and what can be hit or touched.
var Space = physics.NewSpace(
	func(r sessioncore.Reader) *physics.Mesh { return Level.Of(r).Mesh },
	physics.Solids(Lifts, physics.Collider{Shape: physics.Box(LiftWidth, LiftHeight, LiftWidth).Moved(up(-LiftHeight / 2))}),
	physics.Bodies(Crates, physics.Body{Shape: physics.Box(CrateSize, CrateSize, CrateSize), Mass: 12, Gravity: gravity, PredictWithin: 5}),
	// A client cannot foresee where others will walk, so raiders pass through them and are not corrected for it.
	physics.Characters(Raiders, physics.Character{Height: Height, Gravity: gravity, Layer: RaiderLayer, Ignores: RaiderLayer | GuardLayer}),
	physics.Characters(Guards, physics.Character{Height: EyeHeight - HeadRadius/2, Gravity: gravity, Layer: GuardLayer, Ignores: RaiderLayer}),
	physics.Hitboxes(Guards, physics.Collider{Shape: physics.Sphere(HeadRadius).Moved(up(EyeHeight)), Layer: HeadLayer}),
	physics.Triggers(Loot, physics.Collider{Shape: physics.Sphere(1)}),
	physics.Triggers(Exits, physics.Collider{Shape: physics.Box(ExitWidth, 4, ExitWidth)}),
)

// The game's own layers of the space.
const (
	RaiderLayer = physics.GameLayer << iota
	GuardLayer
	HeadLayer
)

// The build of raiders and guards.
const (
	Height     = 1.8
	EyeHeight  = 1.6
	HeadRadius = 0.3
	gravity    = 18
)

// Queues says how the lobby makes matches.
//
//go:embed queues.yaml
var Queues []byte

type none = struct{}

func up(metres float64) geom.Vec3 { return geom.Vec3{Y: metres} }

// placeOf returns where an entity is in the world. Its Position is relative to the lift, while it rides that.
func placeOf(t *sessioncore.Tick, id sessioncore.EntityID) geom.Vec3 {
	pose, _ := t.Pose(id)
	return pose.Position
}
