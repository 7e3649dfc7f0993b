package physics

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tickhall/tickhall/physics/internal/collide"
	"github.com/tickhall/tickhall/physics/internal/walk"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// None turns off a setting where zero would choose the default: Gravity, a [Body]'s Friction, a [Character]'s
// StepHeight, Strength and accelerations, and those of [SightRules].
const None = -1

const earthGravity = 9.81

// Character is an upright capsule that walks. Its position is that of its feet. The zero Character is a person.
type Character struct {
	// Radius and Height default to 0.4 and 1.8 m.
	Radius, Height float64
	// StepHeight is the highest stair that it takes without jumping. The default is 0.4 m, or a quarter of a lower Height.
	StepHeight float64
	// MaxSlope is the steepest ground that it stands on. The default is 50°, in radians.
	MaxSlope float64
	// Gravity defaults to 9.81 m/s².
	Gravity float64
	// Acceleration and AirAcceleration are how fast it comes to the velocity that it wants: 60 and 10 m/s² by default.
	Acceleration, AirAcceleration float64
	// Strength is the force with which it pushes bodies. The default of 600 N moves up to about 100 kg.
	Strength float64
	// Planar keeps its Z as it is, for a 2D game that is seen from the side.
	Planar bool
	// Layer defaults to [CharacterLayer]. Ignores is what it passes through.
	Layer, Ignores Layers
}

// CharacterState is what a character keeps between ticks. Its class has one field of this type, in the internal state
// unless others predict or animate it. A game may set Velocity, as for a blast or a spring.
type CharacterState struct {
	// Velocity is relative to the platform that carries it.
	Velocity geom.Vec3 `net:"min=-128,max=128,step=1/1024"`
	Grounded bool
}

// Intent is what a character tries to do on one tick.
type Intent struct {
	// Velocity is along X and Z, in the world.
	Velocity geom.Vec2
	// Jump is the upward speed of a jump, which happens only from the ground.
	Jump float64
}

// Outcome tells of one move.
type Outcome struct {
	// Ground is the entity that the character stands on. It is 0 on the level, and in the air.
	Ground sessioncore.EntityID
	// Blocked says that it ran into something that it could not step onto.
	Blocked bool
	// Impact is the speed at which it has just landed, or 0.
	Impact float64
}

// Move advances plain values by dt seconds, for a character that is no entity. It pushes nothing, and no platform
// carries it. [Space.Move] is for one that is.
func (c Character) Move(scene Scene, position *geom.Vec3, state *CharacterState, intent Intent, dt float64) Outcome {
	work := newScratch()
	defer work.release()
	work.walker.Config = c.config()
	scene.ignores |= c.Ignores
	work.surround(scene, *position, state, intent, dt)
	outcome, _ := work.move(position, state, intent, dt)
	return outcome
}

func (c *Character) config() walk.Config {
	height := cmp.Or(c.Height, 1.8)
	radius, slope := cmp.Or(c.Radius, min(0.4, geom.Mul(height, 0.5))), cmp.Or(c.MaxSlope, 50*math.Pi/180)
	if !(radius >= 0.05 && height >= radius+radius && height <= maxSize) {
		panic(fmt.Sprintf("physics: a character's Radius is %v and its Height %v: give at least 0.05 m, and twice that radius", radius, height))
	}
	if !(slope > 0 && slope <= 1.5) {
		panic(fmt.Sprintf("physics: a character's MaxSlope is %v, and must be in radians, above 0 and up to 1.5", slope))
	}
	sin, cos := geom.SinCos(slope)
	return walk.Config{
		Radius: radius, Height: height, StepHeight: setting("StepHeight", c.StepHeight, min(0.4, geom.Mul(height, 0.25))),
		Gravity: setting("Gravity", c.Gravity, earthGravity), Strength: setting("Strength", c.Strength, 600),
		Acceleration: setting("Acceleration", c.Acceleration, 60), AirAcceleration: setting("AirAcceleration", c.AirAcceleration, 10),
		SlopeSin: sin, SlopeCos: cos, Planar: c.Planar,
	}
}

// setting applies a default, and [None].
func setting(name string, given, usual float64) float64 {
	if !(given >= 0 || given == None) {
		panic(fmt.Sprintf("physics: %s is %v: give a positive number, zero for the default, or physics.None", name, given))
	}
	return geom.Clamp(cmp.Or(given, usual), 0, 1e12)
}

// limited returns an intent whose numbers a state can hold. NaN becomes zero.
func (in Intent) limited() Intent {
	limit := func(x float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return geom.Clamp(x, -walk.MaxSpeed, walk.MaxSpeed)
	}
	return Intent{geom.Vec2{X: limit(in.Velocity.X), Y: limit(in.Velocity.Y)}, limit(in.Jump)}
}

// surround gives the walker all that it can reach in one move.
func (work *scratch) surround(scene Scene, feet geom.Vec3, state *CharacterState, intent Intent, dt float64) {
	w := &work.walker
	intent = intent.limited()
	speed := state.Velocity.Len() + intent.Velocity.Len() + max(intent.Jump, 0)
	rise := geom.Vec3{Y: w.Height - w.Radius + w.StepHeight}
	scene.gatherInto(work, region{feet, feet.Add(rise), w.Radius + 0.1 + geom.Mul(geom.Mul(speed, dt), 1/w.SlopeCos)}, blocking)
	w.Level, w.Entities = scene.level(), w.Entities[:0]
	for i := range work.colliders {
		w.Entities = append(w.Entities, walk.Entity{Shape: work.colliders[i].shape})
	}
}

// move also returns what the character stands on.
func (work *scratch) move(position *geom.Vec3, state *CharacterState, intent Intent, dt float64) (Outcome, *collider) {
	intent = intent.limited()
	moving := walk.State{Position: *position, Velocity: state.Velocity, Grounded: state.Grounded}
	result := work.walker.Move(&moving, intent.Velocity.AtHeight(0), intent.Jump, dt)
	*position, *state = moving.Position, CharacterState{moving.Velocity, moving.Grounded}
	ground := &levelCollider
	if result.Ground != walk.Level {
		ground = &work.colliders[result.Ground]
	}
	return Outcome{Ground: ground.id, Blocked: result.Blocked, Impact: result.Impact}, ground
}

// Move advances a character by one tick. Call it from the Tick of its class. It pushes the bodies that it walks into.
//
// If the class has a field tagged net:"parent", the character is attached to the solid that it stands on, and stays so
// in a jump for as long as that is below it.
//
// It does nothing where the entity is not simulated, and panics if the entity is no character of this space.
func (s *Space) Move(t *sessioncore.Tick, id sessioncore.EntityID, intent Intent) Outcome {
	for _, class := range s.classes {
		if class.traitsOf().role == character && class.has(t, id) {
			return class.move(s.In(t).Except(id), t, id, intent)
		}
	}
	if _, exists := t.Owner(id); exists {
		panic(fmt.Sprintf("physics: entity %d is no character: add its class to the space with Characters", id))
	}
	return Outcome{}
}

func (c *Colliders[G, I]) move(scene Scene, t *sessioncore.Tick, id sessioncore.EntityID, intent Intent) Outcome {
	e, simulated := c.class.Edit(t, id)
	if !simulated || c.state.internal && !e.HasInternal() {
		return Outcome{}
	}
	state, pose := stateIn[CharacterState](c.state, e), e.Pose()
	work := newScratch()
	defer work.release()
	work.walker.Config = c.walker
	scene.ignores |= c.ignores
	work.surround(scene, pose.Position, state, intent, t.DeltaTime)
	work.ignoreCarried(id)
	work.offerBodies(t)
	outcome, ground := work.move(&pose.Position, state, intent, t.DeltaTime)
	work.pushBodies(t)
	e.SetPose(pose)
	if c.parent.found {
		e.Attach(carrier(scene, c.parentIn(e.Global), ground, state.Grounded, pose.Position, c.walker.Radius))
	}
	return outcome
}

// ignoreCarried takes away what is attached to the character, which would otherwise push it along.
func (work *scratch) ignoreCarried(id sessioncore.EntityID) {
	kept := 0
	for i := range work.colliders {
		if work.colliders[i].parent != id {
			work.colliders[kept], work.walker.Entities[kept] = work.colliders[i], work.walker.Entities[i]
			kept++
		}
	}
	work.colliders, work.walker.Entities = work.colliders[:kept], work.walker.Entities[:kept]
}

// offerBodies tells the walker which bodies can be pushed on this side.
func (work *scratch) offerBodies(t *sessioncore.Tick) {
	for i := range work.colliders {
		if c := &work.colliders[i]; c.free() && c.class.owner.simulated(t, c.id) {
			work.walker.Entities[i].InverseMass, work.walker.Entities[i].Velocity = c.class.inverseMass, c.state.Velocity
		}
	}
}

func (work *scratch) pushBodies(t *sessioncore.Tick) {
	for i := range work.colliders {
		c, pushed := &work.colliders[i], &work.walker.Entities[i]
		if pushed.InverseMass > 0 && pushed.Velocity != c.state.Velocity {
			c.class.owner.bodyState(t, c.id).Velocity = collide.Snap(pushed.Velocity)
		}
	}
}

// carrier returns what a character is to be attached to. A jump on a platform is made in the platform's frame, so that a
// client predicts it without knowing where the platform is.
func carrier(scene Scene, parent sessioncore.EntityID, ground *collider, grounded bool, feet geom.Vec3, radius float64) sessioncore.EntityID {
	const farBelow = 100
	if ground.class.role == solid {
		return ground.id
	}
	if grounded || parent == 0 {
		return 0
	}
	foot := collide.Convex{Center: feet.Add(geom.Vec3{Y: radius}), Axes: collide.Upright, Radius: radius}
	for _, class := range scene.space.classes {
		platform, ok := class.find(scene, parent)
		if !ok || platform.class.role != solid {
			continue
		}
		if _, below := collide.Sweep(&foot, geom.Vec3{Y: -1}, farBelow, collide.Obstacle{Convex: &platform.shape}); below {
			return parent
		}
	}
	return 0
}
