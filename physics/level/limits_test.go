package level_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/physics/level"
)

func TestLimitsOfALevelAreMetBySmallFilesThatAskForMuch(t *testing.T) {
	const triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\n"
	zeros := func(count int) string {
		return fmt.Sprintf(`"accessors":[{"componentType":5126,"count":%d,"type":"VEC3"}]`, count)
	}
	groups := func(n int) string {
		return tmx(tiles + strings.Repeat("<group>", n-1) + layer("", "1,1,1,1") + strings.Repeat("</group>", n-1))
	}
	markers := func(n int) string {
		return `{"asset":{"version":"2.0"},"nodes":[` + strings.Repeat(`{"name":"a"},`, n-1) + `{"name":"a"}]}`
	}
	var chain []string
	for i := range 257 {
		chain = append(chain, fmt.Sprintf(`{"children":[%d]}`, i+1))
	}
	for _, c := range []struct{ name, within, past, want string }{
		{"a.obj", triangle + "v 1e5 0 0\nf 1 2 4", triangle + "v 100001 0 0", "100001 m from the origin"},
		{"a.obj", triangle + "f 1" + strings.Repeat(" 2", 4095), triangle + "f" + strings.Repeat(" 2", 4097), "the limit is 4096"},
		{"a.tmx", groups(256), groups(257), "nested more than 256 deep"},
		{"a.gltf", markers(9), markers(1<<16 + 1), "more than 65536 markers"},
		{"a.gltf", gltf(), gltf(`"nodes":[` + strings.Join(chain, ",") + `,{}]`), "nested more than 256 deep"},
		{"a.gltf", gltf(), `{"nodes":[` + strings.Repeat("0,", 1<<20+1), "more than 1048576 JSON values"},
		{"a.tmx", groups(1), strings.Repeat("<", 1<<20+1), "more than 1048576 XML tags"},
		{"a.gltf", gltf(), gltf(zeros(4e9)), "more than 33554432 numbers"},
		{"a.gltf", gltf(), gltf(zeros(3000), primitive(`,"mode":5`), `"nodes":[`+strings.Repeat(`{"mesh":0},`, 700)+`{}]`), "more than 2097152 triangles"},
		{"a.tmx", groups(1), tmx(`<layer width="2000000000" height="2000000000"><data>1</data></layer>`), "more than 16777216 tiles"},
		{"a.tmx", groups(1), tmx(`<layer><data><chunk width="1" height="1">1</chunk><chunk x="5000" y="5000" width="1" height="1">1</chunk></data></layer>`), "more than 16777216 tiles"},
	} {
		read(t, c.name, c.within)
		refused(t, withParts(t, c.name, c.past), c.name, c.want)
	}
}

func TestLimitsOfALevelsFiles(t *testing.T) {
	name := filepath.Join(t.TempDir(), "a.glb")
	must(t, os.WriteFile(name, nil, 0o600))
	must(t, os.Truncate(name, 256<<20+1))
	if _, err := level.ReadFile(name); err == nil || !strings.Contains(err.Error(), "at most 256 MiB") {
		t.Errorf("the error is %v", err)
	}
	var files []string
	var sets strings.Builder
	for i := range 1024 {
		files = append(files, fmt.Sprint(i), "<tileset/>")
		fmt.Fprintf(&sets, `<tileset source="%d"/>`, i)
	}
	refused(t, filesOf(append(files, "a.tmx", tmx(sets.String()))...), "a.tmx", `"1023": a level may have at most 1024 files`)
}
