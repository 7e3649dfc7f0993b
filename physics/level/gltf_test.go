package level_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func bytesOf(values ...any) string {
	var data []byte
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return string(data)
}

// square is the positions and then the indices of a square metre that faces up.
var square = bytesOf([]float32{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0}, []uint16{0, 1, 2, 0, 2, 3})

func buffer(data string) string {
	return `"buffers":[{"uri":"data:application/gltf-buffer;base64,` + base64.StdEncoding.EncodeToString([]byte(data)) + `"}]`
}

// gltf is a file of one square, with some of its fields replaced.
func gltf(changes ...string) string {
	fields := map[string]json.RawMessage{}
	base := `"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},{"bufferView":1,"componentType":5123,"count":6,"type":"SCALAR"}],
		"bufferViews":[{"buffer":0,"byteLength":48},{"buffer":0,"byteOffset":48,"byteLength":12}],` + buffer(square)
	for _, change := range append([]string{base}, changes...) {
		if err := json.Unmarshal([]byte("{"+change+"}"), &fields); err != nil {
			panic(err)
		}
	}
	text, _ := json.Marshal(fields)
	return string(text)
}

func glb(text, bin string) string {
	text += strings.Repeat(" ", -len(text)&3)
	chunks := bytesOf(uint32(len(text))) + "JSON" + text + bytesOf(uint32(len(bin))) + "BIN\x00" + bin
	return "glTF" + bytesOf(uint32(2), uint32(12+len(chunks))) + chunks
}

func primitive(fields string) string {
	return `"meshes":[{"primitives":[{"attributes":{"POSITION":0}` + fields + `}]}]`
}

func TestEachWayToWriteASquareInGLTFGivesIt(t *testing.T) {
	fan := primitive(`,"mode":6`)
	positions := func(fields string) string { return `"accessors":[{"count":4,"type":"VEC3",` + fields + `}]` }
	view := func(fields string) string { return `"bufferViews":[{"buffer":0,` + fields + `}]` }
	for name, text := range map[string]string{
		"indices":       gltf(),
		"a later 2.x":   gltf(`"asset":{"version":"2.1","minVersion":"2.0"}`),
		"a GLB":         glb(gltf(`"buffers":[{"byteLength":60}]`), square),
		"another file":  gltf(`"buffers":[{"uri":"data/a%20b.bin"},{"uri":"unused.bin"}]`),
		"whole floats":  strings.NewReplacer(`"count":4`, `"count":4.0`, "5126", "5.126e3").Replace(gltf()),
		"a fan":         gltf(fan),
		"a strip":       gltf(primitive(`,"mode":5`), buffer(bytesOf([]float32{0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1}))),
		"beside lines":  gltf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0},"mode":6}]}]`),
		"mirrored":      gltf(`"nodes":[{"mesh":0,"scale":[-1,1,1],"translation":[1,0,0]}]`),
		"twice so":      gltf(`"nodes":[{"scale":[-1,1,1],"children":[1]},{"mesh":0,"scale":[-1,1,1]}]`),
		"a matrix":      gltf(`"nodes":[{"mesh":0,"matrix":[0,0,-1,0, 0,1,0,0, 1,0,0,0, 0,0,1,1]}]`),
		"a later scene": gltf(`"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}],"nodes":[{"mesh":0,"scale":[9,9,9]},{"mesh":0}]`),
		"textures":      gltf(`"extensionsRequired":["EXT_texture_webp","KHR_materials_unlit"],"images":[{"uri":"../gone.png"}]`),
		"Draco, spare":  gltf(primitive(`,"indices":1,"extensions":{"KHR_draco_mesh_compression":{}}`)),
		"a stride": gltf(fan, positions(`"bufferView":0,"byteOffset":2,"componentType":5123`), view(`"byteOffset":2,"byteLength":32,"byteStride":8`),
			buffer(bytesOf([]uint16{7, 7, 0, 0, 0, 7, 0, 0, 1, 7, 1, 0, 1, 7, 1, 0, 0}))),
		"quantized": gltf(fan, positions(`"bufferView":0,"componentType":5120,"normalized":true`), view(`"byteLength":12`),
			buffer(bytesOf([]int8{-128, 0, 0, -127, 0, 127, 0, 0, 127, 0, 0, 0})),
			`"extensionsRequired":["KHR_mesh_quantization"],"nodes":[{"mesh":0,"translation":[1,0,0]}]`),
		"sparse": gltf(fan, view(`"byteLength":40`), buffer(bytesOf([]uint8{1, 2, 3, 0}, []float32{0, 0, 1, 1, 0, 1, 1, 0, 0})),
			positions(`"componentType":5126,"sparse":{"count":3,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":4}}`)),
	} {
		t.Run(name, func(t *testing.T) {
			l, err := level.Read(filesOf("maps/a.gltf", text, "maps/data/a b.bin", square), "maps/a.gltf")
			must(t, err)
			wantBounds(t, l, v(0, 0, 0), v(1, 0, 1))
			if area, facing, _ := measures(l); len(l.Triangles) != 2 || !same(area, 1) || !near(facing, v(0, 1, 0)) {
				t.Errorf("%d triangles have the area %v, and face %v", len(l.Triangles), area, facing)
			}
		})
	}
}

func TestANodeIsScaledThenTurnedThenMovedWithinItsParent(t *testing.T) {
	l := read(t, "a.gltf", gltf(`"nodes":[{"children":[1],"translation":[0,5,0],"scale":[1,1,2]},
		{"mesh":0,"scale":[3,1,1],"rotation":[0,0.70710678,0,0.70710678],"translation":[10,0,0]}]`))
	wantBounds(t, l, v(10, 5, -6), v(11, 5, 0))
}

func TestEachInstanceOfAMeshIsSolid(t *testing.T) {
	l := read(t, "a.gltf", gltf(`"nodes":[{"mesh":0,"scale":[2,2,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`))
	wantBounds(t, l, v(0, 0, 0), v(4, 0, 4))
	if area, _, _ := measures(l); !same(area, 16) {
		t.Errorf("the area is %v", area)
	}
}

func TestEmptyNodesAndThoseThatAreNotSolidAreMarkers(t *testing.T) {
	l := read(t, "a.gltf", sample(t, "room.gltf"))
	room := geom.Pose{Position: v(1, 0, 0), Rotation: geom.FromYaw(math.Pi / 4)}
	spawn, _ := l.Marker("spawn")
	if !near(spawn.Position, room.Apply(v(2, 0, 3))) || !maps.Equal(spawn.Properties, map[string]string{"team": "2"}) {
		t.Errorf("the spawn is %v", spawn)
	}
	lift, _ := l.Marker("lift")
	if !near(lift.Position, room.Apply(v(1, 0, 1))) || !near(lift.Size, v(2, 0, 2)) || len(l.Triangles) != 2 {
		t.Errorf("the lift is %v, beside %d triangles", lift, len(l.Triangles))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		q := geom.Quat{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64(), W: random.NormFloat64()}.Normalize()
		l := read(t, "a.gltf", gltf(fmt.Sprintf(`"nodes":[{"name":"m","scale":[-2,3,4],"rotation":[%v,%v,%v,%v]}]`, q.X, q.Y, q.Z, q.W)))
		if got := l.Markers[0].Rotation; got.AngleTo(q) > 1e-6 {
			t.Errorf("the rotation is %v, want %v", got, q)
		}
	}
}

func TestABrokenGLTFNamesTheCause(t *testing.T) {
	whole := glb(gltf(`"buffers":[{}]`), square)
	change := func(old, replacement string) string { return strings.Replace(gltf(), old, replacement, 1) }
	for want, text := range map[string]string{
		"Draco (KHR_draco_mesh_compression)": gltf(`"extensionsRequired":["KHR_draco_mesh_compression"]`),
		"mesh 0: it is compressed with Draco": gltf(primitive(`,"extensions":{"KHR_draco_mesh_compression":{}}`),
			`"accessors":[{"componentType":5126,"count":3,"type":"VEC3"}]`),
		"meshopt (EXT_meshopt_compression)":          gltf(`"extensionsRequired":["EXT_meshopt_compression"]`),
		`requires the extension "ACME_voxels"`:       gltf(`"extensionsRequired":["ACME_voxels"]`),
		`asset.version is "1.0"`:                     gltf(`"asset":{"version":"1.0"},"nodes":{}`),
		`asset.minVersion is "2.1"`:                  gltf(`"asset":{"version":"2.1","minVersion":"2.1"}`),
		"GLB version 1":                              "glTF\x01" + whole[5:],
		"cut short: its header says":                 whole[:len(whole)-9],
		"line 2 is not valid JSON":                   "{\n\"asset\":",
		"cannot be a JSON number -4":                 change(`"count":4`, `"count":-4`),
		"it needs 60 bytes of buffer view 0":         change(`"count":4`, `"count":5`),
		"has the index 3, and there are 3 vertices":  change(`"count":4`, `"count":3`),
		"which three does not divide":                change(`"count":6`, `"count":5`),
		`has the type "VEC2" where VEC3 is needed`:   change(`VEC3`, `VEC2`),
		"has a stride of 4":                          change(`"byteLength":48`, `"byteLength":48,"byteStride":4`),
		"buffer 0 is cut short":                      gltf(buffer(square[:50])),
		`buffer 0 ("gone.bin"): file does not exist`: gltf(`"buffers":[{"uri":"gone.bin"}]`),
		"a vertex is not finite":                     gltf(buffer(bytesOf(float32(math.NaN())) + square[4:])),
		"there is no mesh 3":                         gltf(`"nodes":[{"mesh":3}]`),
		"there is no scene 2":                        gltf(`"scene":2,"scenes":[{}]`),
		"its rotation has 3 numbers":                 gltf(`"nodes":[{"rotation":[0,90,0]}]`),
		"node 0 is its own ancestor":                 gltf(`"scenes":[{"nodes":[0]}],"nodes":[{"children":[1]},{"children":[0]}]`),
	} {
		refused(t, filesOf("a.gltf", text), "a.gltf", want)
	}
}
