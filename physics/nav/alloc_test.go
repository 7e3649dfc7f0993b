//go:build !race

package nav_test

import (
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testlevel"
	"github.com/tickhall/tickhall/physics/nav"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

// The race detector makes a sync.Pool forget, so this is not run under it.
func TestAPathAllocatesNothing(t *testing.T) {
	mesh := build(t, testlevel.Maze(1, 8, 2), nav.Agent{})
	var corners []geom.Vec3
	route := new(nav.Route)
	if n := testing.AllocsPerRun(200, func() {
		*route = nav.Route{}
		corners, _ = mesh.Path(corners[:0], v(1, 0, 1), v(15, 0, 15))
		mesh.Steer(route, v(1, 0, 1), v(15, 0, 15))
	}); n > 0 {
		t.Errorf("it allocates %v times", n)
	}
}
