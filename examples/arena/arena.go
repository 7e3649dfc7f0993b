// Package arena is the sample game: a top-down team shooter, written on Tickhall's public API alone. The same code
// runs in a session process, in a bot and, as WebAssembly, in a browser.
//
// This file lists the game's parts. Each other file holds one of them, with its state and its rules.
// Distances are in metres and times in seconds, except for fields that count ticks.
package arena

import (
	_ "embed"
	"math"

	"github.com/tickhall/tickhall/sessioncore"
)

// version rises when the rules change. It is a variable so that the linker can set another, to rehearse a rollout.
var version = "1"

// Game is the arena's rules.
var Game = sessioncore.MustGame(sessioncore.Rules{
	Name:    "arena",
	Version: version,
	Parts: []sessioncore.Part{
		Map.With(sessioncore.AssetRules[*Level]{Read: readMap, Parse: ParseLevel}),
		Controls.With(sessioncore.InputRules[Input]{Check: checkInput, Neutral: neutralInput}),

		// Classes tick in this order.
		Fighters.With(sessioncore.Behavior[Body, Gear]{Tick: stepFighter, Radius: SightRadius, Priority: 4}),
		Orbs.With(sessioncore.Behavior[Orb, Power]{Tick: stepOrb, AuthorityChanged: chargeOrb}),
		Turrets.With(sessioncore.Behavior[Turret, turretMind]{Tick: stepTurret, Radius: SightRadius}),
		Projectiles.With(sessioncore.Behavior[Projectile, struct{}]{Tick: stepProjectile, Radius: SightRadius, Priority: 2}),
		Pickups.With(sessioncore.Behavior[Pickup, restock]{Tick: stepPickup}),
		Beacons.With(sessioncore.Behavior[Beacon, fuse]{Tick: stepBeacon, VisibleTo: sessioncore.OwnerTeam}),
		Cards.With(sessioncore.Behavior[Card, struct{}]{PredictedBy: sessioncore.ByNobody}),
		Boards,

		Fired, Exploded, Hurt, Killed, Collected, Said,

		SetLoadout.With(setLoadout),
		Say.With(say),
		allowances,
		LoadProfile.With(sessioncore.JobRules[ProfileRequest, Profile]{Run: loadProfile, Done: enter}),
	},
	Start: start,
	Tick:  referee,
	Join:  join,
	Leave: leave,
})

// Queues is the arena's queue file.
//
//go:embed queues.yaml
var Queues []byte

// SightRadius is how far a player is told of fighters, turrets and projectiles. It reaches past the screen's corners.
const SightRadius = 32

// ticks converts seconds, so that the game plays the same at any tick rate.
func ticks(t *sessioncore.Tick, seconds float64) uint16 {
	return uint16(max(1, math.Round(seconds*float64(t.TickRate()))))
}

// countDown runs a timer, and reports whether it ran out on this tick.
func countDown(timer *uint16) bool {
	if *timer == 0 {
		return false
	}
	*timer--
	return *timer == 0
}
