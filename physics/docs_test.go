package physics_test

import (
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testdoc"
)

func TestTheManualShowsTheRaidsCode(t *testing.T) {
	testdoc.ShowsCode(t, "../docs/authors/physics.md", "../examples/raid/game/*.go")
}
