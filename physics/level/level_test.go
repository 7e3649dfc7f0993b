package level_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var (
	v        = testlevel.V
	testdata = os.DirFS("testdata")
	samples  = []string{"room.obj", "room.gltf", "cave.tmx", "cave.tmj"}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sample(t testing.TB, name string) string {
	data, err := fs.ReadFile(testdata, name)
	must(t, err)
	return string(data)
}

// filesOf takes names and contents in turn.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

// withParts is one file beside the tilesets and templates of the samples.
func withParts(t testing.TB, name, content string) fstest.MapFS {
	files := filesOf(name, content)
	for _, part := range []string{"parts/tiles.tsx", "parts/tiles.tsj", "parts/chest.tx", "parts/chest.tj"} {
		files[part] = &fstest.MapFile{Data: []byte(sample(t, part))}
	}
	return files
}

func read(t *testing.T, name, content string) *level.Level {
	t.Helper()
	l, err := level.Read(withParts(t, name, content), name)
	must(t, err)
	return l
}

func refused(t *testing.T, files fs.FS, name, want string) {
	t.Helper()
	if _, err := level.Read(files, name); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
		t.Errorf("the error is %.500v, want %q", err, want)
	}
}

// measures are of all triangles: their area, the sum of their normals by area, and the volume that they enclose.
func measures(l *level.Level) (area float64, facing geom.Vec3, volume float64) {
	for _, t := range l.Triangles {
		a, b, c := l.Vertices[t[0]], l.Vertices[t[1]], l.Vertices[t[2]]
		normal := b.Sub(a).Cross(c.Sub(a)).Scale(0.5)
		area, facing, volume = area+normal.Len(), facing.Add(normal), volume+a.Dot(normal)/3
	}
	return area, facing, volume
}

func near(a, b geom.Vec3) bool { return a.Dist(b) < 1e-4 }

func same(a, b float64) bool { return math.Abs(a-b) < 1e-4 }

func wantBounds(t *testing.T, l *level.Level, lo, hi geom.Vec3) {
	t.Helper()
	if gotLo, gotHi := l.Bounds(); !near(gotLo, lo) || !near(gotHi, hi) {
		t.Errorf("it spans %v to %v, want %v to %v", gotLo, gotHi, lo, hi)
	}
}

func TestMarkersAreFoundByNameNumberAndClass(t *testing.T) {
	l := level.Level{Markers: []level.Marker{{Name: "spawner"}, {Name: "spawn.001"}, {Name: "spawn"}, {Name: "red", Class: "spawn"}, {Name: "spawn_2"}}}
	if found := l.MarkersOf("spawn"); !reflect.DeepEqual(found, l.Markers[1:]) {
		t.Errorf("found %v", found)
	}
	if _, ok := l.Marker("spaw"); ok {
		t.Error("a part of a name is found")
	}
}

func TestAPackedLevelIsTheSameHoweverItsTextWasSaved(t *testing.T) {
	for _, name := range samples {
		want, err := level.Read(testdata, name)
		must(t, err)
		packed, err := level.Pack(testdata, name)
		must(t, err)
		if got, err := level.Unpack(packed); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s unpacks to %v, %v", name, got, err)
		}
		text := sample(t, name)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
		must(t, err)
		for i, saved := range []string{strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\ufeff" + text, wide} {
			if got, err := level.Pack(withParts(t, name, saved), name); !bytes.Equal(got, packed) {
				t.Errorf("%s differs in form %d: %v", name, i, err)
			}
		}
	}
}

func TestALevelPackedInVersion1Opens(t *testing.T) {
	data := []byte(sample(t, "room-v1.packed"))
	l, err := level.Unpack(data)
	must(t, err)
	if spawn, _ := l.Marker("spawn"); len(l.Triangles) != 2 || spawn.Properties["team"] != "2" || !same(spawn.Rotation.Yaw(), math.Pi/4) {
		t.Errorf("it is %v", l)
	}
	for n := range data {
		if _, err := level.Unpack(data[:n]); err == nil {
			t.Errorf("its first %d bytes unpack", n)
		}
	}
}

// The tests of the build tag cpus run this on each CPU.
func TestTheSamplesHaveTheirGoldenHash(t *testing.T) {
	const golden = "84c3b064b3d686e3"
	hash := sha256.New()
	for _, name := range samples {
		packed, err := level.Pack(testdata, name)
		must(t, err)
		hash.Write(packed)
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != golden {
		t.Errorf("the hash is %s, want %s; checkpoints and replays hold the hash of a level, and would no longer open", got, golden)
	}
}

func TestNoFileReachesOutsideItsFolder(t *testing.T) {
	root := t.TempDir()
	dir := filepath.Join(root, "maps")
	must(t, os.CopyFS(dir, testdata))
	outside := filepath.Join(root, "tiles.tsx")
	must(t, os.WriteFile(outside, []byte(sample(t, "parts/tiles.tsx")), 0o600))
	for link, target := range map[string]string{
		"up.tsx": "../tiles.tsx", "absolute.tsx": outside, "parent": "..", "chain.tsx": "up.tsx", "parts/up": "../..",
		"self.tsx": "self.tsx", "ping.tsx": "pong.tsx", "pong.tsx": "ping.tsx", "inside.tsx": "parts/tiles.tsx", "parts/back": "..",
	} {
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	const away = "outside the level's folder"
	for source, want := range map[string]string{
		"../tiles.tsx": away, `..\tiles.tsx`: away, "parts/../../tiles.tsx": away, outside: away, "file://" + outside: away, `C:\tiles.tsx`: away,
		"up.tsx": away, "absolute.tsx": away, "parent/tiles.tsx": away, "chain.tsx": away, "parts/up/tiles.tsx": away,
		"self.tsx": "link to itself", "ping.tsx": "more than 8 symbolic links", "parts": "not a regular file", "gone.tsx": `"gone.tsx": `,
		"inside.tsx": "", "parts/back/inside.tsx": "", `.\parts\tiles.tsx`: "",
	} {
		name := filepath.Join(dir, "try.tmx")
		must(t, os.WriteFile(name, []byte(strings.Replace(sample(t, "cave.tmx"), "parts/tiles.tsx", source, 1)), 0o600))
		if want != "" {
			refused(t, os.DirFS(root), "maps/try.tmx", want)
		}
		if _, err := level.ReadFile(name); (err == nil) != (want == "") {
			t.Errorf("%s: %v", source, err)
		}
	}
	for _, uri := range []string{"../a.bin", "%2e%2e%2fa.bin", "/a.bin", "file:///a.bin"} {
		refused(t, filesOf("maps/a.gltf", gltf(`"buffers":[{"uri":"`+uri+`"}]`), "a.bin", square), "maps/a.gltf", away)
	}
	refused(t, filesOf("a.tmx", tmx(`<objectgroup><object template="../t.tx"/></objectgroup>`)), "a.tmx", away)
}

func TestAFileThatIsNoLevelIsNamedAsSuch(t *testing.T) {
	for want, file := range map[string][2]string{
		"level a.fbx: its name does not end in":  {"a.fbx", "x"},
		"the file is empty":                      {"a.glb", ""},
		"Git LFS pointer":                        {"a.glb", "version https://git-lfs.github.com/spec/v1\n"},
		"no solid faces and no markers":          {"a.obj", "hello"},
		"it is not text":                         {"a.obj", "\x7fELF\x00"},
		"it is not glTF":                         {"a.glb", "PK\x03\x04"},
		"not a Tiled map, as it has no":          {"a.json", `{"name":"x"}`},
		`it is a "tileset", and not a Tiled map`: {"a.tmx", sample(t, "parts/tiles.tsx")},
	} {
		refused(t, filesOf(file[0], file[1]), file[0], want)
	}
}
