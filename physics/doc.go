// Package physics gives a game a solid world: rays, sweeps and overlaps, characters that walk, rigid bodies, and a rule of
// who can see what. docs/authors/physics.md is its manual.
//
// A game says once which classes have which collider, in a [Space], and lists that in its Rules.Parts. An entity is where
// [sessioncore.World.Pose] says. A character also has a [CharacterState] among its fields, and a body a [BodyState].
// Nothing else is kept from tick to tick, so prediction, rewinding, hand-off and replays need no more.
//
// Results have the same bits on every CPU. Units are metres, kilograms, seconds and radians, and Y is up.
package physics
