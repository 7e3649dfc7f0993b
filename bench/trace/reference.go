package main

import (
	"math"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// reference holds the server's rounded state of every entity on every tick, to check clients against.
type reference struct {
	*traceGame
	states [][]state // by entity, from its first frame
	// staleTicks sums the ages of the states that have been checked.
	staleTicks, checked int
}

func newReference(p *traceGame) *reference {
	return &reference{traceGame: p, states: make([][]state, len(p.ids))}
}

// note saves the server's state, and counts the entities that are not the trace's to within the precision.
func (t *reference) note(server *sessioncore.Server) (mismatches int) {
	if server.Tick() < firstTick {
		return 0
	}
	for _, row := range t.trace.frames[server.Tick()-firstTick].rows {
		got, _ := t.classOf(row.entity).Get(server, t.ids[row.entity])
		t.states[row.entity] = append(t.states[row.entity], got)
		if !near(got, row.state) {
			mismatches++
		}
	}
	return mismatches
}

func near(got, want state) bool {
	const (
		halfStep = 1.0/512 + 1e-9
		maxTurn  = 0.005 // radians: half a step of 10 bits in each of three components
	)
	inRange := func(v float64) float64 { return geom.Clamp(v, -128, 128) }
	g, w := got.Position, want.Position
	off := max(math.Abs(g.X-inRange(w.X)), math.Abs(g.Y-inRange(w.Y)), math.Abs(g.Z-inRange(w.Z)))
	return off <= halfStep && got.Rotation.AngleTo(want.Rotation.Normalize()) <= maxTurn && got.Health == want.Health && got.Flags == want.Flags
}

// check counts the entities that a client has wrong on a snapshot's tick. Under loss, each must be right at the tick
// that the client has confirmed. Without it, that must be this tick, and the client must have no others.
func (t *reference) check(stage *sessioncore.Stage, tick uint32, lossy bool) (mismatches int) {
	frame := int(tick - firstTick)
	for _, row := range t.trace.frames[frame].rows {
		got, at, ok := t.classOf(row.entity).Confirmed(stage, t.ids[row.entity])
		known := int(at)
		if !ok {
			known = firstTick + t.trace.entities[row.entity].first
		}
		if lossy {
			t.staleTicks += int(tick) - known
		}
		t.checked++
		switch {
		case !ok || at != tick && !lossy:
			if !lossy {
				mismatches++
			}
		case got != t.states[row.entity][int(at-firstTick)-t.trace.entities[row.entity].first]:
			mismatches++
		}
	}
	for f := max(frame-1, 0); f <= frame && !lossy; f++ {
		for _, entity := range t.trace.frames[f].ended {
			if _, _, ok := t.classOf(entity).Confirmed(stage, t.ids[entity]); ok {
				mismatches++
			}
		}
	}
	return mismatches
}
