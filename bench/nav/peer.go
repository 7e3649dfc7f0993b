//go:build recast

package main

// #cgo CXXFLAGS: -O2 -std=c++17 -I/usr/include/recastnavigation
// #cgo LDFLAGS: -lRecast -lDetour
// #include "peer.h"
import "C"

import (
	"errors"
	"math"

	"github.com/tickhall/tickhall/physics/level"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// peer is a mesh that Recast built, with a query of Detour's.
type peer struct{ handle *C.Peer }

func floats(points []geom.Vec3) []C.float {
	numbers := make([]C.float, 0, 3*len(points))
	for _, p := range points {
		numbers = append(numbers, C.float(p.X), C.float(p.Y), C.float(p.Z))
	}
	return numbers
}

func buildPeer(l *level.Level, a nav.Agent, cell float64) (peer, error) {
	agent := C.PeerAgent{C.float(a.Radius), C.float(a.Height), C.float(a.StepHeight), C.float(a.MaxSlope * 180 / math.Pi), C.float(cell)}
	p := C.peer_build(&floats(l.Vertices)[0], C.int(len(l.Vertices)), (*C.int)(&l.Triangles[0][0]), C.int(len(l.Triangles)), agent)
	if p == nil {
		return peer{}, errors.New("the level is too large for one tile of Recast's, or has no floor")
	}
	return peer{p}, nil
}

func (p peer) polygons() int { return int(C.peer_polygons(p.handle)) }

func (p peer) free() { C.peer_free(p.handle) }

// paths finds all in one call, so that the cost of calling C does not count. A length is -1 if there is no path.
func (p peer) paths(ends []geom.Vec3) []float32 {
	lengths := make([]float32, len(ends)/2)
	C.peer_paths(p.handle, &floats(ends)[0], C.int(len(lengths)), (*C.float)(&lengths[0]))
	return lengths
}
