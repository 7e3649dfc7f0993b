package session

import (
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
)

const statsEvery = 2 * time.Second

// publishStats tells operators, through etcd, how each match's ticks and connections are doing. An idle process writes nothing.
func (srv *Server) publishStats() {
	for published := false; wait.Sleep(srv.life, statsEvery); {
		stats := &record.Pulse{Matches: map[string]*record.MatchPulse{}}
		for _, match := range srv.runningMatches() {
			if s := match.Report().Sample; s.Ticks > 0 {
				stats.Matches[match.ID()] = pulseOf(s)
			}
		}
		if busy := len(stats.Matches) > 0; busy || published {
			published = srv.member.SetMatchStats(srv.life, stats) != nil || busy
		}
	}
}

func pulseOf(s hall.Sample) *record.MatchPulse {
	pulse := &record.MatchPulse{
		Connected: uint32(len(s.Links)), Ticks: uint32(s.Ticks),
		BusyUs: uint32(s.Busy.Microseconds()), LongestUs: uint32(s.Longest.Microseconds()),
	}
	for _, link := range s.Links {
		pulse.Players = append(pulse.Players, uint32(link.Player))
		pulse.RoundTripsMs = append(pulse.RoundTripsMs, uint32(link.RTT.Milliseconds()))
		pulse.LossesPerMille = append(pulse.LossesPerMille, uint32(1000*link.Loss))
	}
	return pulse
}
