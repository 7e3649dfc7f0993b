package guide

import (
	"testing"
	"time"

	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestTheLawnWearsWhereARunnerStands(t *testing.T) {
	m := simtest.New(t, Game, simtest.Config{Seed: 1})
	ann := m.Join(sessioncore.Seat{}, simtest.Link{RTT: 100 * time.Millisecond, Loss: 0.05})
	m.Run(10 * time.Second)
	_, runner, _ := Runners.OwnedBy(ann.Stage, ann.ID)
	_, lawn, _ := Lawns.OwnedBy(ann.Stage, 0)
	wear := lawn.Wear.At(squareAt(runner.Position))
	if strides, _ := lawn.Strides.Get(ann.ID); wear != 15 || strides < 16 {
		t.Errorf("the wear is %d after %d strides", wear, strides)
	}
}
