package watch

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatABuildReadsStartsOne(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module example.com/hill\n\ngo 1.26\n")
	write(t, "main.go", "package main\n\nimport (\n\t_ \"embed\"\n\t_ \"example.com/hill/later\"\n)\n\n//go:embed levels/*.json page\nvar files string\n")
	write(t, "levels/park.json", "{}")
	write(t, "page/index.html", "the page")
	in, err := (&builder{dir: t.TempDir(), main: "."}).listInputs(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	page := findPage(fstest.MapFS{"index.html": {Data: []byte("the page")}}, in)
	for _, c := range []struct {
		file          string
		builds, shows bool
	}{
		{"main.go", true, false},
		{"go.mod", true, false},
		{"new.go", true, false},
		{"later/later.go", true, false},
		{"levels/park.json", true, false},
		{"levels/new.json", true, false},
		{"page/new/art.js", false, true},
		{"page/.index.html.swp", false, false},
		{".#main.go", false, false},
		{"main.go~", false, false},
		{"main_test.go", false, false},
		{"levels/notes.txt", false, false},
		{"replays/1.replay", false, false},
	} {
		source, shown := in.scan(page), page.scan()
		write(t, c.file, "a change")
		builds, shows := !maps.Equal(source, in.scan(page)), !maps.Equal(shown, page.scan())
		if builds != c.builds || shows != c.shows {
			t.Errorf("saving %s builds: %t, and reloads the page alone: %t", c.file, builds, shows)
		}
	}
	if _, err := fs.ReadFile(page, ".index.html.swp"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a hidden file of the page is served: %v", err)
	}
}

func TestABurstOfSavesIsOneChange(t *testing.T) {
	var files settled
	for i, size := range []int64{1, 2, 3, 3, 3} {
		if changed := files.changed(snapshot{"main.go": {size: size}}); changed != (i == 3) {
			t.Errorf("look %d finds a change: %t", i, changed)
		}
	}
}
