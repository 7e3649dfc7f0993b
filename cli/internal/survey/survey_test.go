package survey

import (
	"flag"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

var (
	walkers = flag.Int("walkers", 34, "characters to send through each generated level")
	seeds   = flag.Uint64("seeds", 1, "levels to generate of each kind")
	v       = testlevel.V
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func surveyOf(t *testing.T, l *level.Level) *Survey {
	t.Helper()
	s, err := New(l)
	must(t, err)
	return s
}

// tiled is a map whose rows are drawn with # for a block, and / and \ for slopes.
func tiled(t *testing.T, view string, rows ...string) *level.Level {
	gids := strings.NewReplacer(" ", "0,", "#", "1,", "/", "2,", `\`, "2147483650,").Replace(strings.Join(rows, ""))
	text := fmt.Sprintf(`<map orientation="orthogonal" tilewidth="8" tileheight="8">
		<properties><property name="view" value=%q/></properties>
		<tileset firstgid="1" tilewidth="8" tileheight="8">
			<tile id="1"><objectgroup><object><polygon points="0,8 8,0 8,8"/></object></objectgroup></tile>
		</tileset>
		<layer name="walls" width="%d" height="%d"><data encoding="csv">%s</data></layer></map>`, view, len(rows[0]), len(rows), gids)
	l, err := level.Read(fstest.MapFS{"a.tmx": {Data: []byte(text)}}, "a.tmx")
	must(t, err)
	return l
}

// places gives where the first few failures ended, began, and were to go.
func places(failures []Failure) (all [][3]Point) {
	for _, f := range failures[:min(len(failures), 3)] {
		all = append(all, [3]Point{f.At, f.From, f.To})
	}
	return all
}

func TestCharactersArriveInLevelsOfEveryKind(t *testing.T) {
	for seed := range *seeds {
		turn := 0.3 + float64(seed)
		for name, l := range map[string]*level.Level{
			"maze":                 testlevel.Maze(seed, 6, 1.3),
			"turned maze":          testlevel.Moved(testlevel.Maze(seed, 5, 1.8), 1, turn, geom.Vec3{}),
			"hills":                testlevel.Hills(seed, 15, 2, 0.6),
			"mountains":            testlevel.Hills(seed, 20, 1.5, 1.6),
			"rubble":               testlevel.Hills(seed, 50, 0.3, 1.6),
			"yard":                 testlevel.Yard(seed, 30, 48),
			"small yard":           testlevel.Moved(testlevel.Yard(seed, 40, 48), 0.4, turn, geom.Vec3{}),
			"large yard, far away": testlevel.Moved(testlevel.Yard(seed, 20, 24), 3, turn, v(9000, -700, 20000)),
			"tower":                testlevel.Tower(4),
			"turned tower":         testlevel.Moved(testlevel.Tower(3), 1.3, turn, geom.Vec3{}),
			"platforms": tiled(t, "side",
				`    ###            `,
				`             /#\   `,
				`      /\    /###\  `,
				`###################`),
			"dungeon": tiled(t, "top",
				`###########`,
				`#   #    \#`,
				`# # # ##  #`,
				`# #   #/  #`,
				`###########`),
		} {
			s := surveyOf(t, l)
			must(t, s.Walk(t.Context(), *walkers, seed))
			t.Logf("%s, seed %d: %d of %d arrived, after %.0f m %.2f", name, seed, s.Arrived, s.Walked, s.Metres, places(s.Failures))
			if s.Walked != *walkers || 100*s.Arrived < 97*s.Walked || s.FellThrough > 0 || s.Metres < float64(s.Walked) {
				t.Errorf("%s, seed %d: %d arrived, and %d fell through", name, seed, s.Arrived, s.FellThrough)
			}
		}
	}
}

// The mesh is of a sound level here, and the characters walk in one that has been changed.
func TestAWalkCountsThoseWhoAreStuckAndThoseWhoFall(t *testing.T) {
	walled := testlevel.Ground(12, 4)
	testlevel.Box(walled, v(6, 0, -5), v(6.2, 3, 9))
	for name, c := range map[string]struct {
		level *level.Level
		falls bool
	}{"a wall": {walled, false}, "half of the floor": {testlevel.Ground(6, 4), true}} {
		s := surveyOf(t, testlevel.Ground(12, 4))
		s.level = c.level
		must(t, s.Walk(t.Context(), 20, 1))
		if s.Arrived == 0 || s.Arrived > 15 || len(s.Failures) != 20-s.Arrived || (s.FellThrough == len(s.Failures)) != c.falls {
			t.Errorf("with %s, %d arrive and %d fall through", name, s.Arrived, s.FellThrough)
		}
	}
}

func TestALevelWithoutRoomCannotBeWalked(t *testing.T) {
	s := surveyOf(t, testlevel.Ground(0.5, 0.5))
	if err := s.Walk(t.Context(), 1, 1); err == nil || !strings.Contains(err.Error(), "check that it is in metres") {
		t.Errorf("the error is %v", err)
	}
}

func TestThePictureShowsTheFloorOfARoomThroughItsCeiling(t *testing.T) {
	room := &level.Level{Markers: []level.Marker{{Name: "spawn", Pose: geom.At(v(2, 0, 2))}}}
	testlevel.Box(room, v(0, 0, 0), v(40, 4, 4))
	for i := range room.Triangles {
		slices.Reverse(room.Triangles[i][:])
	}
	s := surveyOf(t, room)
	picture := s.Draw()
	var tinted, grey, marked int
	for y := 0; y < picture.Bounds().Dy(); y += 2 {
		for x := 0; x < picture.Bounds().Dx(); x += 2 {
			switch c := picture.At(x, y).(color.RGBA); {
			case c == markerInk:
				marked++
			case max(c.R, c.G, c.B)-min(c.R, c.G, c.B) > 50:
				tinted++
			case c != background:
				grey++
			}
		}
	}
	if marked == 0 || tinted < grey/2 || grey < tinted/2 {
		t.Errorf("%d pixels are walkable, %d solid and %d of the marker", tinted, grey, marked)
	}
}
