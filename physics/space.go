package physics

import (
	"fmt"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Space is a game's level and colliders. Like a class, it is a handle that serves every match. List it in Rules.Parts,
// and its bodies move on each tick, after the entities' own ticks and before Rules.Tick.
type Space struct {
	part
	level   func(sessioncore.Reader) *Mesh
	classes []Part
}

type part = sessioncore.Part

// NewSpace declares a space. level returns a match's mesh, usually from an asset, and may be nil if there is none.
// A class may be given several colliders, such as a character and its hitboxes, but only one that moves it.
//
// It panics at a declaration that is wrong, as do the functions that make its parts.
func NewSpace(level func(r sessioncore.Reader) *Mesh, parts ...Part) *Space {
	s := &Space{level: level, classes: parts}
	s.part = sessioncore.EachTick(s.step)
	moved := map[string]bool{}
	for _, p := range parts {
		t := p.traitsOf()
		if t.role&(character|body) == 0 {
			continue
		}
		if moved[t.name] {
			panic(fmt.Sprintf("physics: class %s is a character or a body twice: make the other collider a hitbox", t.name))
		}
		moved[t.name] = true
	}
	return s
}

// world is what every [sessioncore.Reader] has.
type world interface {
	sessioncore.Reader
	Pose(id sessioncore.EntityID) (geom.Pose, bool)
	TickRate() int
}

// In returns the scene that a tick, a world or a stage has.
func (s *Space) In(r sessioncore.Reader) Scene {
	scene := Scene{space: s, world: r.(world)}
	if s.level != nil {
		scene.mesh = s.level(r)
	}
	return scene
}

// SeenBy returns the scene as a player saw it when they gave this tick's input, by the rules of
// [sessioncore.Class.SeenBy]. An entity in it may have been destroyed since.
func (s *Space) SeenBy(server *sessioncore.Authority, player sessioncore.PlayerID) Scene {
	scene := s.In(server)
	scene.server, scene.viewer = server, player
	return scene
}

func (s *Scene) poseOf(id sessioncore.EntityID) (geom.Pose, bool) {
	if s.server != nil {
		return s.server.PoseSeenBy(s.viewer, id)
	}
	return s.world.Pose(id)
}
