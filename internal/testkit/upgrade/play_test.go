//go:build upgrade && linux

package upgrade

import (
	"fmt"
	"reflect"
	"syscall"
	"testing"
)

// A match moves only between processes of one game version, and a client plays only on those of its own.
func TestTheArenaKeepsItsGameVersion(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		inParallel(t, release.name, func(t *testing.T) {
			f := newFleet(t)
			f.startLobby(present)
			f.startSession(release)
			f.startSession(present)
			processes := f.status().GetProcesses()
			if len(processes) != 2 {
				t.Fatalf("the lobby lists %v", processes)
			}
			a, b := processes[0], processes[1]
			if a.Version == "" || a.Game != b.Game || a.Version != b.Version {
				t.Errorf("%s serves %s %s, and %s serves %s %s", a.Name, a.Game, a.Version, b.Name, b.Game, b.Version)
			}
		})
	}
}

func TestClientsLobbiesAndSessionProcessesMix(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		for _, mix := range []struct{ client, lobby, session *build }{
			{release, present, present},
			{release, release, present},
			{release, present, release},
			{present, release, release},
			{present, present, release},
			{present, release, present},
		} {
			name := fmt.Sprintf("client=%s,lobby=%s,session=%s", mix.client.name, mix.lobby.name, mix.session.name)
			inParallel(t, name, func(t *testing.T) {
				f := newFleet(t)
				f.startLobby(mix.lobby)
				session := f.startSession(mix.session)
				bots := f.startBots(mix.client, duelists)
				match := f.awaitDuel(session)
				session.awaitPlay(7) // a bot makes its first request within five seconds
				f.endDuel(mix.client, match.Id)
				report := bots.stopBots()
				if report.RequestsOK == 0 {
					t.Errorf("no request was answered, and %d failed", report.RequestsFailed)
				}
			})
		}
	}
}

func TestAReleasesReplayVerifies(t *testing.T) {
	t.Parallel()
	for _, release := range releases {
		inParallel(t, release.name, func(t *testing.T) {
			f := newFleet(t)
			f.startLobby(release)
			session := f.startSession(release)
			bots := f.startBots(release, duelists)
			match := f.awaitDuel(session)
			session.awaitPlay(10) // enough for the bots to meet and fight
			f.endDuel(release, match.Id)
			bots.stopBots()
			session.stop(syscall.SIGINT) // so that its files are complete

			want := release.verifyReplay(t, f.replays, match.Id)
			got := present.verifyReplay(t, f.replays, match.Id)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the present code reads the replay as %+v, and the release as %+v", got, want)
			}
		})
	}
}
