package level_test

import (
	"embed"
	"fmt"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore"
)

//go:embed testdata
var embedded embed.FS

func ExamplePack() {
	rules := sessioncore.AssetRules[*level.Level]{
		Read: func(settings map[string]string) ([]byte, error) {
			return level.Pack(embedded, "testdata/"+settings["map"]+".tmx")
		},
		Parse: level.Unpack,
	}

	// A match does this with them.
	data, err := rules.Read(map[string]string{"map": "cave"})
	if err != nil {
		panic(err)
	}
	cave, err := rules.Parse(data)
	if err != nil {
		panic(err)
	}
	spawn, _ := cave.Marker("spawn")
	fmt.Println(spawn.Position, spawn.Properties)
	// Output: {4.5 -2 0} map[team:2]
}
