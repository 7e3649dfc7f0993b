package session

import (
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
)

const statsEvery = 2 * time.Second

// publishStats tells operators, through etcd, how each match's ticks are doing. An idle process writes nothing.
func (srv *Server) publishStats() {
	for published := false; wait.Sleep(srv.life, statsEvery); {
		stats := &record.Pulse{Matches: map[string]*record.MatchPulse{}}
		for _, match := range srv.runningMatches() {
			if s := match.Report().Sample; s.Ticks > 0 {
				stats.Matches[match.ID()] = &record.MatchPulse{
					Connected: uint32(len(s.RTTs)), Ticks: uint32(s.Ticks),
					BusyUs: uint32(s.Busy.Microseconds()), LongestUs: uint32(s.Longest.Microseconds()),
				}
			}
		}
		if busy := len(stats.Matches) > 0; busy || published {
			published = srv.member.SetMatchStats(srv.life, stats) != nil || busy
		}
	}
}
