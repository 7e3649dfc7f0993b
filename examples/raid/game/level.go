package game

import (
	"cmp"
	"embed"
	"fmt"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Map is a level, with what is built from it once for all matches.
type Map struct {
	*level.Level
	Mesh  *physics.Mesh
	Paths *nav.Mesh
}

// Level is the asset that holds the level which the setting "level" names.
var Level = sessioncore.NewAsset[Map]("level")

// abyss is the height below which a thing has fallen out of the level.
const abyss = -20

//go:embed levels
var files embed.FS

func levelPath(name string) string { return "levels/" + cmp.Or(name, "depot") + ".gltf" }

// LevelFile returns a match's level as its editor saved it, for a client to draw.
func LevelFile(w *sessioncore.World) []byte {
	data, _ := files.ReadFile(levelPath(w.Setting("level"))) // the asset has been read from it
	return data
}

var levelRules = sessioncore.AssetRules[Map]{
	Read: func(settings map[string]string) ([]byte, error) {
		return level.Pack(files, levelPath(settings["level"]))
	},
	Parse: parseLevel,
}

func parseLevel(data []byte) (Map, error) {
	l, err := level.Unpack(data)
	if err != nil {
		return Map{}, err
	}
	needed := []string{"spawn", "exit"}
	if len(l.MarkersOf("lift-bottom")) > 0 {
		needed = append(needed, "lift-top", "lift-landing")
	}
	for _, kind := range needed {
		if len(l.MarkersOf(kind)) == 0 {
			return Map{}, fmt.Errorf("the level needs a marker: add an empty node named %s", kind)
		}
	}
	paths, err := nav.Build(l, nav.Agent{Radius: 0.5, Height: Height})
	return Map{l, physics.NewMesh(l.Vertices, l.Triangles), paths}, err
}

// Place returns where a marker is.
func (d Map) Place(name string) geom.Vec3 {
	marker, _ := d.Marker(name)
	return marker.Position
}

// start puts something at each of the level's markers.
func start(server *sessioncore.Authority) {
	depot := Level.Of(server)
	for _, m := range depot.MarkersOf("lift-bottom") {
		Lifts.Spawn(server, 0, Lift{m.Position}, none{})
	}
	for _, m := range depot.MarkersOf("hoard") {
		Hoards.Spawn(server, 0, Hoard{Position: m.Position}, none{})
	}
	Exits.Spawn(server, 0, Exit{Position: depot.MarkersOf("exit")[0].Position}, none{})
	for _, m := range depot.MarkersOf("crate") {
		Crates.Spawn(server, 0, Crate{Position: m.Position, Rotation: m.Rotation}, none{})
	}
	for _, m := range depot.MarkersOf("gem") {
		Loot.Spawn(server, 0, Item{Position: m.Position}, none{})
	}
	for _, m := range depot.MarkersOf("core") {
		Loot.Spawn(server, 0, Item{Position: m.Position, Core: true}, none{})
	}
	for kind, spec := range GuardKinds {
		for _, m := range depot.MarkersOf(spec.Name) {
			spawnGuard(server, uint8(kind), m.Pose, Mind{})
		}
	}
}
