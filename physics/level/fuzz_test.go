package level_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/physics/level"
)

// fuzz holds a reader to this: what it accepts is sound, which Unpack checks, and comes through packing whole.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	others := withParts(f, "cave.tmx", sample(f, "cave.tmx"))
	f.Fuzz(func(t *testing.T, data []byte) {
		files := maps.Clone(others)
		files[name] = &fstest.MapFile{Data: data}
		main := name
		if others[name] != nil { // it is a part
			main = "cave.tmx"
		}
		l, err := level.Read(files, main)
		if err != nil {
			return
		}
		packed, err := level.Pack(files, main)
		must(t, err)
		back, err := level.Unpack(packed)
		must(t, err)
		if !slices.Equal(back.Vertices, l.Vertices) || !slices.Equal(back.Triangles, l.Triangles) || len(back.Markers) != len(l.Markers) {
			t.Errorf("%v unpacks to %v", l, back)
		}
	})
}

func FuzzOBJ(f *testing.F) { fuzz(f, "a.obj", sample(f, "room.obj")) }

func FuzzGLTF(f *testing.F) {
	sparse := `"accessors":[{"componentType":5126,"count":4,"type":"VEC3",
		"sparse":{"count":3,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}}}]`
	instances := `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}}]`
	fuzz(f, "a.glb", sample(f, "room.gltf"), glb(gltf(`"buffers":[{}]`), square), gltf(sparse, instances, primitive(`,"mode":5`)))
}

func FuzzTiledMap(f *testing.F) {
	seeds := []string{sample(f, "cave.tmx"), sample(f, "cave.tmj")}
	for _, kind := range []string{"gzip", "zlib", "zstd"} {
		seeds = append(seeds, tmx(property("view", "top")+tiles+fmt.Sprintf(
			`<layer><data encoding="base64" compression=%q><chunk x="-2" y="3" width="2" height="1">%s</chunk></data></layer>`,
			kind, compressed(kind, bytesOf([]uint32{1, 2})))))
	}
	fuzz(f, "a.tmx", seeds...)
}

func FuzzTileset(f *testing.F) {
	fuzz(f, "parts/tiles.tsx", sample(f, "parts/tiles.tsx"), sample(f, "parts/tiles.tsj"))
}

func FuzzTemplate(f *testing.F) {
	fuzz(f, "parts/chest.tx", sample(f, "parts/chest.tx"), sample(f, "parts/chest.tj"))
}

func FuzzUnpack(f *testing.F) {
	f.Add([]byte(sample(f, "room-v1.packed")))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := level.Unpack(data)
		if err != nil {
			return
		}
		for _, triangle := range l.Triangles {
			if slices.Min(triangle[:]) < 0 || int(slices.Max(triangle[:])) >= len(l.Vertices) {
				t.Errorf("%v is a triangle of %d vertices", triangle, len(l.Vertices))
			}
		}
	})
}
