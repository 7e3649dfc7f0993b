//go:build cpus

package arena_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/internal/testkit/testcpu"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

func TestEveryCPUHasTheSameHashes(t *testing.T) {
	testcpu.Compare(t, arena.Game, func(m *simtest.Match) {
		for i := range 8 {
			steer(m.Join(sessioncore.Seat{Account: strings.Repeat("a", i), Team: i % 2}, distant), rand.New(rand.NewPCG(1, uint64(i))))
		}
		m.Run(time.Minute)
	}, "GoldenHash")
}
