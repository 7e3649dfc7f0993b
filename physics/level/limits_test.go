// These run on one goroutine, and would take a minute under the race detector.

//go:build !race

package level_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/physics/level"
)

// limit is a file that has n of something.
type limit struct {
	most int
	want string
	file func(n int) string
}

// tryLimits reads each file at its limit, and just past it.
func tryLimits(t *testing.T, name string, limits []limit) {
	for _, c := range limits {
		t.Run(c.want, func(t *testing.T) {
			runtime.GC() // each must fit in the memory that the tests have, but not all at once
			read(t, name, c.file(c.most))
			runtime.GC()
			refused(t, withParts(t, name, c.file(c.most+1)), name, c.want)
		})
	}
}

func TestLimitsOfAnOBJ(t *testing.T) {
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n"
	face := func(corners int) string { return "f 1" + strings.Repeat(" 2", corners-1) + "\n" }
	tryLimits(t, "a.obj", []limit{
		{100_000, "100001 m from the origin", func(n int) string { return fmt.Sprint(triangle, "v 0 0 ", -n) }},
		{4096, "the limit is 4096", func(n int) string { return triangle + face(n) }},
		{1 << 20, "more than 1048576 objects", func(n int) string { return triangle + strings.Repeat("o\n", n) }},
		{16 << 20, "more than 16 MiB of names", func(n int) string { return "o " + strings.Repeat("a", n) + "\nv 0 0 0" }},
		// A face of n corners takes n(n+1)/2 - 6 comparisons, so with 4,088 these are 68 short of the limit.
		{4088, "too many corners in all", func(n int) string { return triangle + strings.Repeat(face(4096), 15) + face(n) }},
	})
}

func TestLimitsOfAGLTF(t *testing.T) {
	// An accessor without a buffer view is all zeros, so a small file can ask for much.
	zeros := func(kind string, count int) string {
		return fmt.Sprintf(`{"componentType":5126,"type":%q,"count":%d}`, kind, count)
	}
	accessors := func(list ...string) string { return `"accessors":[` + strings.Join(list, ",") + `]` }
	tryLimits(t, "a.gltf", []limit{
		{1 << 16, "more than 65536 markers", func(n int) string {
			return gltf(`"nodes":[` + strings.Repeat(`{"name":"a"},`, n) + `{}]`)
		}},
		{256, "nested more than 256 deep", func(n int) string {
			var chain strings.Builder
			for i := 1; i < n; i++ {
				fmt.Fprintf(&chain, `{"children":[%d]},`, i)
			}
			return gltf(`"nodes":[` + chain.String() + `{"mesh":0}]`)
		}},
		{1 << 20, "more than 1048576 JSON values", func(n int) string {
			return `{"asset":{"version":"2.0"},"nodes":[{"name":"a"}],"extras":[0` + strings.Repeat(",0", n-2) + "]}"
		}},
		{1 << 21, "more than 2097152 triangles", func(n int) string {
			return gltf(primitive(`,"mode":5,"indices":1`), accessors(zeros("VEC3", 1), zeros("SCALAR", n+2)))
		}},
		{1 << 22, "more than 4194304 vertices", func(n int) string {
			const copies, each = 1365, 3072
			return gltf(
				`"nodes":[`+strings.Repeat(`{"mesh":0},`, copies)+`{"mesh":1}]`,
				`"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":1},"mode":6}]}]`,
				accessors(zeros("VEC3", each), zeros("VEC3", n-copies*each)))
		}},
		{1 << 25 / 4, "more than 33554432 numbers", func(n int) string {
			return gltf(
				`"nodes":[{"name":"a"},{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"ROTATION":0}}}}]`,
				`"meshes":[{}]`, accessors(zeros("VEC4", n)))
		}},
	})
	refused(t, filesOf("a.gltf", gltf(accessors(zeros("VEC3", 4e9)))), "a.gltf", "more than 33554432 numbers")
}

func TestLimitsOfATiledMap(t *testing.T) {
	block := tiles + layer("", "1,1,1,1")
	line := func(corners int) string { return `<polyline points="` + strings.Repeat("0,0 ", corners) + `"/>` }
	tryLimits(t, "a.tmx", []limit{
		{256, "nested more than 256 deep", func(n int) string {
			return tmx(tiles + strings.Repeat("<group>", n-1) + layer("", "1,1,1,1") + strings.Repeat("</group>", n-1))
		}},
		{4096, "more than 4096 corners", func(n int) string {
			return tmx(block + "<objectgroup><object>" + line(n) + "</object></objectgroup>")
		}},
		{1 << 20, "more than 1048576 XML tags", func(n int) string {
			file := tmx(block)
			return file + strings.Repeat("<!---->", n-strings.Count(file, "<"))
		}},
		{1 << 24, "more than 16777216 tiles", func(n int) string {
			const chunk = `<chunk x="%d" width="1" height="1">%d</chunk>`
			return tmx(block + `<layer><data>` + fmt.Sprintf(chunk+chunk, 0, 0, n-5, 0) + `</data></layer>`) // the block has four
		}},
	})
	refused(t, filesOf("a.tmx", tmx(`<layer width="2000000000" height="2000000000"><data>1</data></layer>`)), "a.tmx", "more than 16777216 tiles")

	// Each use of the template places an object and 4,095 corners.
	placed := func(more string) fs.FS {
		objects := strings.Repeat(`<object template="a.tx"/>`, 1<<23/4096)
		return filesOf("a.tmx", tmx("<objectgroup>"+objects+more+"</objectgroup>"), "a.tx", `<template><object name="a">`+line(4095)+"</object></template>")
	}
	_, err := level.Read(placed(""), "a.tmx")
	must(t, err)
	refused(t, placed(`<object name="b"/>`), "a.tmx", "places more than 8388608 objects")
}

func TestLimitOfALevelsBytes(t *testing.T) {
	dir, text := t.TempDir(), gltf(`"buffers":[{"uri":"a.bin"}]`)
	bin := filepath.Join(dir, "a.bin")
	must(t, os.WriteFile(filepath.Join(dir, "a.gltf"), []byte(text), 0o600))
	must(t, os.WriteFile(bin, []byte(square), 0o600))
	room := int64(256<<20 - len(text))

	must(t, os.Truncate(bin, room))
	runtime.GC()
	_, err := level.Read(os.DirFS(dir), "a.gltf")
	must(t, err)
	must(t, os.Truncate(bin, room+1))
	refused(t, os.DirFS(dir), "a.gltf", "at most 256 MiB")
}

func TestLimitOfALevelsFiles(t *testing.T) {
	files := func(n int) fs.FS {
		var pairs []string
		var sets strings.Builder
		for i := range n - 1 {
			pairs = append(pairs, fmt.Sprint(i), "<tileset/>")
			fmt.Fprintf(&sets, `<tileset source="%d"/>`, i)
		}
		return filesOf(append(pairs, "a.tmx", tmx(sets.String()+layer("", "1,1,1,1")))...)
	}
	_, err := level.Read(files(1024), "a.tmx")
	must(t, err)
	refused(t, files(1025), "a.tmx", `"1023": a level may have at most 1024 files`)
}

func TestLimitOfSymbolicLinks(t *testing.T) {
	links := func(n int) fs.FS {
		files := filesOf("a.gltf", gltf(`"buffers":[{"uri":"0"}]`), fmt.Sprint(n), square)
		for i := range n {
			files[fmt.Sprint(i)] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: fmt.Append(nil, i+1)}
		}
		return files
	}
	_, err := level.Read(links(8), "a.gltf")
	must(t, err)
	refused(t, links(9), "a.gltf", "more than 8 symbolic links")
}
