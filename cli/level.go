package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/survey"
	"github.com/tickhall/tickhall/physics/level"
)

const maxWalkers = 100_000

// levelCommand says what a level's file holds, and tries it with characters.
type levelCommand struct {
	File string `arg:"" help:"A .gltf, .glb or .obj file, or a Tiled map."`
	Walk int    `env:"TICKHALL_WALK" placeholder:"N" help:"Send this many characters between random points that are connected."`
	Seed uint64 `env:"TICKHALL_SEED" default:"1" help:"Choose other points for the walk."`
	Draw string `env:"TICKHALL_DRAW" placeholder:"FILE.png" help:"Draw the level and its walkable area."`
	JSON bool   `env:"TICKHALL_JSON" name:"json" help:"Print the report as one JSON object."`
}

// Validate also keeps a slip in the order of the arguments from drawing over a level.
func (c *levelCommand) Validate() error {
	if c.Walk < 0 || c.Walk > maxWalkers {
		return fmt.Errorf("--walk must be from 0 to %d", maxWalkers)
	}
	if c.Draw != "" && !strings.EqualFold(filepath.Ext(c.Draw), ".png") {
		return errors.New("--draw writes a PNG; give a name that ends in .png")
	}
	return nil
}

func (c *levelCommand) Run(ctx context.Context, k *kong.Context) error {
	l, err := level.ReadFile(c.File)
	if err != nil {
		return err
	}
	s, err := survey.New(l)
	if err != nil {
		return err
	}
	if c.Walk > 0 {
		if err := s.Walk(ctx, c.Walk, c.Seed); err != nil {
			return err
		}
	}
	if c.Draw != "" {
		var picture bytes.Buffer
		if err := png.Encode(&picture, s.Draw()); err != nil {
			return err
		}
		if err := os.WriteFile(c.Draw, picture.Bytes(), 0o666); err != nil {
			return err
		}
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(s.Report)
	}
	return printLevel(k.Stdout, s.Report)
}

func printLevel(out io.Writer, r survey.Report) error {
	const listed = 20
	point := func(p survey.Point) string { return fmt.Sprintf("(%.2f, %.2f, %.2f)", p[0], p[1], p[2]) }
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	more := func(count int) {
		if count > listed {
			printRow(w, "", fmt.Sprintf("and %d more, which --json lists", count-listed))
		}
	}
	printRow(w, "triangles", fmt.Sprintf("%d, with %d vertices", r.Triangles, r.Vertices))
	printRow(w, "bounds", fmt.Sprintf("%s to %s m", point(r.Min), point(r.Max)))
	if r.SideView {
		printRow(w, "view", "from the side, played at Z = 0")
	}
	printRow(w, "walkable", fmt.Sprintf("%.0f m² in %d polygons", r.WalkableArea, r.Polygons))
	printRow(w, "islands", fmt.Sprintf("%d, the largest of %.0f m²", r.Islands, r.LargestIsland))
	printRow(w, "markers", len(r.Markers))
	for _, m := range r.Markers[:min(len(r.Markers), listed)] {
		name := m.Name
		if m.Class != "" {
			name = strings.TrimSpace(name + " [" + m.Class + "]")
		}
		printRow(w, "", name+" at "+point(m.Position))
	}
	more(len(r.Markers))
	if r.Walked > 0 {
		printRow(w, "arrived", fmt.Sprintf("%d of %d, after %.0f m in all", r.Arrived, r.Walked, r.Metres))
		printRow(w, "fell through", r.FellThrough)
	}
	for _, f := range r.Failures[:min(len(r.Failures), listed)] {
		fate := "stuck at"
		if f.FellThrough {
			fate = "fell from"
		}
		printRow(w, "", fmt.Sprintf("%s %s, on the way from %s to %s", fate, point(f.At), point(f.From), point(f.To)))
	}
	more(len(r.Failures))
	return w.Flush()
}
