//go:build cpus

package e2e

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickhall/tickhall/examples/raid/bot"
	"github.com/tickhall/tickhall/examples/raid/game"
	"github.com/tickhall/tickhall/internal/testkit/testcpu"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/simtest"
)

// Each CPU also builds the level's collision and navigation meshes for itself.
func TestEveryCPUHasTheSameHashes(t *testing.T) {
	testcpu.Compare(t, game.Game, func(m *simtest.Match) {
		link := simtest.Link{RTT: 100 * time.Millisecond}
		for i := range uint64(2) {
			p := m.Join(sessioncore.Seat{}, link)
			game.Controls.Collect(p.Stage, bot.Pilot(p.Stage, rand.New(rand.NewPCG(1, i))))
		}
		simtest.RandomInput(m.Join(sessioncore.Seat{}, link), rand.New(rand.NewPCG(1, 2))) // who jumps, and shoots at anything
		var tumbled, killed bool
		m.RunUntil(time.Minute, func() bool {
			for _, crate := range game.Crates.All(m.Server) {
				tumbled = tumbled || crate.Body.Spin.Len() > 1
			}
			for _, raider := range game.Raiders.All(m.Server) {
				killed = killed || raider.Kills >= 3
			}
			return tumbled && killed
		})
		m.Run(5 * time.Second)
	})
}
