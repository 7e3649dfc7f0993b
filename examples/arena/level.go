package arena

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// Map is the level that a match's "map" setting names.
var Map = sessioncore.NewAsset[*Level]("map")

//go:embed maps
var maps embed.FS

func readMap(settings map[string]string) ([]byte, error) {
	name := cmp.Or(settings["map"], "foundry")
	data, err := maps.ReadFile("maps/" + name + ".txt")
	if err != nil {
		return nil, fmt.Errorf("there is no map %.32q: set map to the name of a file in the game's maps folder, such as foundry", name)
	}
	return data, nil
}

const (
	// TileSize is the side of one character of a map file.
	TileSize = 2
	// maxTiles keeps a level within the range of a position.
	maxTiles = 64
)

// The characters of a map file.
const (
	tileWall, tileFloor    = '#', '.'
	tileTeamA, tileTeamB   = 'A', 'B'
	tileTurret, tileOrb    = 'T', 'O'
	tileMedkit, tileShield = '+', '*'

	legend = "#.ABTO+*"
)

var teamTiles = [...]byte{tileTeamA, tileTeamB}

// Level is a grid of tiles, with its origin at the top left. All that lies outside it is wall.
type Level struct{ Rows []string }

// ParseLevel reads a map file: rows of equal length, in which # is wall, a dot is floor, A and B are the teams'
// spawn points, T is a turret, O an orb, + a medkit and * a shield.
func ParseLevel(data []byte) (*Level, error) {
	level := &Level{}
	text := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n").Replace(string(data))
	for i, line := range strings.Split(text, "\n") {
		row := strings.ToUpper(strings.TrimSpace(line))
		if row == "" {
			continue
		}
		if err := level.addRow(row); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	for _, tile := range teamTiles {
		if len(level.find(tile)) == 0 {
			return nil, fmt.Errorf("a team has no spawn point: put a tile %c on the map", tile)
		}
	}
	return level, nil
}

func (l *Level) addRow(row string) error {
	for _, tile := range row {
		if !strings.ContainsRune(legend, tile) {
			return fmt.Errorf("%q is not a tile: a map holds only the characters %s, saved as UTF-8", tile, legend)
		}
	}
	if len(row) > maxTiles || len(l.Rows) == maxTiles {
		return errors.New("the map is too large: keep it within 64 by 64 tiles")
	}
	if len(l.Rows) > 0 && len(row) != len(l.Rows[0]) {
		return fmt.Errorf("it has %d tiles and the first row has %d: make all rows the same length", len(row), len(l.Rows[0]))
	}
	l.Rows = append(l.Rows, row)
	return nil
}

// Tile is a column and a row.
type Tile struct{ X, Y int }

// TileAt returns the tile that holds a point.
func TileAt(p geom.Vec2) Tile {
	return Tile{int(math.Floor(p.X / TileSize)), int(math.Floor(p.Y / TileSize))}
}

// Centre returns the middle of a tile.
func (t Tile) Centre() geom.Vec2 {
	return geom.Vec2{X: float64(t.X*TileSize + TileSize/2), Y: float64(t.Y*TileSize + TileSize/2)}
}

// Solid reports whether a tile is wall.
func (l *Level) Solid(t Tile) bool {
	return t.Y < 0 || t.Y >= len(l.Rows) || t.X < 0 || t.X >= len(l.Rows[0]) || l.Rows[t.Y][t.X] == tileWall
}

// find returns the centres of the tiles of one kind.
func (l *Level) find(kind byte) (found []geom.Vec2) {
	for y, row := range l.Rows {
		for x, tile := range []byte(row) {
			if tile == kind {
				found = append(found, Tile{x, y}.Centre())
			}
		}
	}
	return found
}
