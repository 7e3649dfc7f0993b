package game

import (
	"embed"
	"fmt"

	"github.com/tickhall/tickhall/physics"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Depot is the level, with what is built from it once for all matches.
type Depot struct {
	*level.Level
	Mesh  *physics.Mesh
	Paths *nav.Mesh
}

// Level is the asset that holds the depot.
var Level = sessioncore.NewAsset[Depot]("level")

const (
	levelName = "depot.gltf"
	// abyss is the height below which a thing has fallen out of the level.
	abyss = -20
)

//go:embed depot.gltf
var files embed.FS

// LevelFile returns the level as its editor saved it, for a client to draw.
func LevelFile() []byte {
	data, _ := files.ReadFile(levelName) // it is embedded
	return data
}

var levelRules = sessioncore.AssetRules[Depot]{
	Read:  func(map[string]string) ([]byte, error) { return level.Pack(files, levelName) },
	Parse: parseLevel,
}

func parseLevel(data []byte) (Depot, error) {
	l, err := level.Unpack(data)
	if err != nil {
		return Depot{}, err
	}
	for _, kind := range []string{"spawn", "exit", "lift-bottom", "lift-top", "lift-landing"} {
		if len(l.MarkersOf(kind)) == 0 {
			return Depot{}, fmt.Errorf("%s needs a marker: add an empty node named %s", levelName, kind)
		}
	}
	paths, err := nav.Build(l, nav.Agent{Radius: 0.5, Height: Height})
	return Depot{l, physics.NewMesh(l.Vertices, l.Triangles), paths}, err
}

// Place returns where a marker is.
func (d Depot) Place(name string) geom.Vec3 {
	marker, _ := d.Marker(name)
	return marker.Position
}

// start puts something at each of the level's markers.
func start(server *sessioncore.Authority) {
	depot := Level.Of(server)
	Lifts.Spawn(server, 0, Lift{depot.Place("lift-bottom")}, none{})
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
