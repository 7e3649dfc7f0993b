package cli

import (
	"encoding/json"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestLevelSaysWhatWasReadAndWhoArrived(t *testing.T) {
	t.Parallel()
	const data = "../physics/level/testdata/"
	picture := filepath.Join(t.TempDir(), "room.png")
	c := start(t, "level "+data+"room.obj --walk 5 --json --draw "+picture)
	c.succeeds()
	var got map[string]any
	err := json.Unmarshal([]byte(c.stdout.String()), &got)
	if err != nil || got["triangles"] != 6.0 || got["arrived"] != 5.0 || got["fell_through"] != 0.0 {
		t.Errorf("got %s (%v)", &c.stdout, err)
	}
	file, err := os.Open(picture)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := png.DecodeConfig(file); err != nil {
		t.Error(err)
	}

	start(t, "level "+data+"cave.tmx --walk 3").shows(`(?s)loot \[chest\] at \(1.50, 0.50, 0.00\).*arrived +3 of 3`)
	start(t, "level "+data+"parts/tiles.tsx").fails(1, "tiles.tsx: its name does not end in")
	start(t, "level "+data+"room.obj --walk 100001").fails(2, "from 0 to 100000")
	start(t, "level a.obj --draw b.obj").fails(2, "ends in .png")
}
