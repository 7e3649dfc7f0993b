//go:build chaos && linux

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"
)

func TestBotsWithNoFlagPlayOnWhenNothingAnswersAtTheAdvertisedAddresses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "queues.yaml")
	check(t, os.WriteFile(file, []byte(`queues: {default: {teams: 2, team_size: 2, settings: {seconds: "600"}}}`), 0o600))
	f, err := startFleet(shape{queues: file, etcds: 1, lobbies: 2, sessions: 3, hidden: true})
	check(t, err)
	defer f.close()
	finish, err := f.bots("--count", "4")
	check(t, err)
	defer finish() //nolint:errcheck // it is checked below

	// Each fault makes every bot connect once more.
	connections := 0
	settle := func(what string) {
		t.Helper()
		check(t, await("the bots are back after "+what, time.Minute, func() bool { return f.logged(`player connected`) >= connections+4 }))
		time.Sleep(time.Second)
		connections = f.logged(`player connected`)
	}
	settle("the start")
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		time.Sleep(calm) // for the lobby to learn the new owner's load, and the match to get a standby
		owner := f.busiest()
		owner.stop(signal)
		settle(signal.String())
		check(t, owner.start())
	}
	for _, lobby := range f.lobbyNodes {
		lobby.stop(syscall.SIGTERM)
		check(t, lobby.start())
		check(t, f.awaitWhole())
	}
	settle("a rolling restart of the lobby")

	r, err := finish()
	check(t, err)
	if r.Joined != 4 || r.Dropped != 0 || r.Matches != 1 || r.Handoffs == 0 || r.Recoveries == 0 || r.WebSocketShare != 1 {
		t.Errorf("the bots report %+v, and the logs are in %s", r, f.dir)
	}
}

// logged counts a pattern in the session processes' logs.
func (f *fleet) logged(pattern string) (count int) {
	for _, n := range f.workers {
		log, _ := os.ReadFile(n.log) // one that is missing has none
		count += len(regexp.MustCompile(pattern).FindAll(log, -1))
	}
	return count
}
