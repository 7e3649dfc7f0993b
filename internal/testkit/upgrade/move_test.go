//go:build upgrade && linux

package upgrade

import (
	"syscall"
	"testing"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// inBothDirections runs a scenario as an upgrade from each release, and as a rollback to it.
func inBothDirections(t *testing.T, scenario func(t *testing.T, from, to *build)) {
	t.Parallel()
	for _, release := range releases {
		inParallel(t, "from="+release.name, func(t *testing.T) { scenario(t, release, present) })
		inParallel(t, "to="+release.name, func(t *testing.T) { scenario(t, present, release) })
	}
}

func TestAMatchIsHandedOff(t *testing.T) {
	inBothDirections(t, func(t *testing.T, from, to *build) {
		m := moveDuel(t, from, to, syscall.SIGTERM)
		if m.successor.metrics()["takeovers_total"] == 0 {
			t.Errorf("%s counts no take-over", m.successor.name)
		}
		for _, report := range m.reports {
			if report.Handoffs == 0 || report.Recoveries > 0 {
				t.Errorf("a bot saw %d hand-offs and %d recoveries", report.Handoffs, report.Recoveries)
			}
		}

		m.successor.stop(syscall.SIGINT) // so that its files are complete
		if parts := present.verifyReplay(t, m.replays, m.match).Parts; len(parts) != 2 {
			t.Errorf("the replay has the parts %v; want one from each build", parts)
		}
	})
}

func TestAMatchIsRecoveredAfterAKill(t *testing.T) {
	inBothDirections(t, func(t *testing.T, from, to *build) {
		m := moveDuel(t, from, to, syscall.SIGKILL)
		if m.successor.metrics()["recoveries_total"] == 0 {
			t.Errorf("%s counts no recovery", m.successor.name)
		}
		for _, report := range m.reports {
			if report.Recoveries == 0 {
				t.Error("a bot saw no recovery")
			}
		}
	})
}

// movedDuel is a match that changed owner, and was played to its end there.
type movedDuel struct {
	match, replays string
	successor      *process
	reports        []botsReport
}

// moveDuel stops the owner of a match between a client of each build. It fails unless both play on with the successor.
func moveDuel(t *testing.T, from, to *build, signal syscall.Signal) movedDuel {
	f := newFleet(t)
	f.startLobby(from)
	owner := f.startSession(from)
	clients := []*process{f.startBots(from, 1), f.startBots(to, 1)}
	before := f.awaitDuel(owner)

	// The successor starts only now, or the match could have been placed on it.
	successor := f.startSession(to)
	await(t, successor.name+" is the standby", func() bool {
		return successor.metrics()["standbys"] == 1 && owner.metrics()["unprotected_matches"] == 0
	})
	owner.awaitPlay(3)
	owner.stop(signal)

	f.awaitMatch("the match runs on "+successor.name, func(m *tickhallv1.MatchStatus) bool {
		return m.Id == before.Id && m.Running && m.Process == successor.name && m.Epoch > before.Epoch
	})
	successor.awaitPlay(2)
	f.endDuel(to, before.Id)
	moved := movedDuel{match: before.Id, replays: f.replays, successor: successor}
	for _, client := range clients {
		moved.reports = append(moved.reports, client.stopBots())
	}
	return moved
}
