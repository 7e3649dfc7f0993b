package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/sessioncore/geom"
)

const (
	header   = "tick,id,kind,x,y,z,qx,qy,qz,qw,health,flags"
	maxTicks = 1 << 20
)

type trace struct {
	kinds    []string
	entities []life
	frames   []frame
}

// life is an unbroken run of one id's rows.
type life struct{ kind, first, last int }

type frame struct {
	rows  []row
	ended []int // the entities whose last row was in the frame before
}

type row struct {
	entity int
	state  state
}

func readTrace(path string) (*trace, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	b, separator := builder{byID: map[string]int{}}, ""
	lines, padding := bufio.NewScanner(file), strings.NewReplacer(`"`, "", " ", "")
	for number := 1; lines.Scan(); number++ {
		line := strings.ToLower(strings.Trim(padding.Replace(lines.Text()), "\ufeff\r\t,;"))
		switch {
		case line == "":
		case separator == "":
			for _, s := range []string{",", ";", "\t"} {
				if line == strings.ReplaceAll(header, ",", s) {
					separator = s
				}
			}
		default:
			if err := b.add(strings.Split(line, separator)); err != nil {
				return nil, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	switch {
	case lines.Err() != nil:
		return nil, fmt.Errorf("%w: give a text file with a row on each line", lines.Err())
	case separator == "":
		return nil, fmt.Errorf("it lacks the header line %s: save it as UTF-8, with those columns and a row on each line", header)
	case len(b.frames) <= warmUpTicks+1:
		return nil, fmt.Errorf("it has %d ticks, and the first %d are not counted: use a longer trace", len(b.frames), warmUpTicks)
	}
	for i, entity := range b.entities {
		if next := entity.last + 1; next < len(b.frames) {
			b.frames[next].ended = append(b.frames[next].ended, i)
		}
	}
	return &b.trace, nil
}

type builder struct {
	trace
	byID map[string]int
}

func (b *builder) add(cells []string) error {
	if len(cells) != 12 {
		return fmt.Errorf("it has %d cells: give it the 12 of %s", len(cells), header)
	}
	var n [12]float64
	for i, cell := range cells {
		var err error
		n[i], err = strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		if i != 1 && i != 2 && (err != nil || math.IsNaN(n[i]-n[i])) {
			return fmt.Errorf("%s is %.40q: write a number", strings.Split(header, ",")[i], cell)
		}
	}
	tick := int(n[0])
	if n[0] < 0 || n[0] > maxTicks || tick < len(b.frames)-1 {
		return fmt.Errorf("tick %v is out of order: sort the rows by tick, from 0 to at most %d", n[0], maxTicks)
	}
	for len(b.frames) <= tick {
		b.frames = append(b.frames, frame{})
	}
	entity, known := b.byID[cells[1]]
	if known && b.entities[entity].last == tick {
		return errors.New("its id has a row on this tick already: remove one")
	}
	if !known || b.entities[entity].last < tick-1 {
		if !slices.Contains(b.kinds, cells[2]) {
			b.kinds = append(b.kinds, cells[2])
		}
		entity, b.byID[cells[1]] = len(b.entities), len(b.entities)
		b.entities = append(b.entities, life{kind: slices.Index(b.kinds, cells[2]), first: tick})
	}
	b.entities[entity].last = tick
	b.frames[tick].rows = append(b.frames[tick].rows, row{entity, state{
		Position: geom.Vec3{X: n[3], Y: n[4], Z: n[5]},
		Rotation: geom.Quat{X: n[6], Y: n[7], Z: n[8], W: n[9]},
		Health:   uint8(geom.Clamp(n[10], 0, 255)),
		Flags:    uint8(geom.Clamp(n[11], 0, 255)),
	}})
	return nil
}
