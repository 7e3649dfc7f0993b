package lobby

import (
	"math"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/registry"
)

// A waiting player costs a replica a connection and a watch. Config.MaxWaiting bounds both, and the tickets of players who
// wait on other replicas.
const (
	// bytesPerWaiting is what docs/performance.md measures for one player, with room for the margins below and for garbage.
	bytesPerWaiting = 192 << 10
	// ticketsPerWaiting times the limit is how many tickets may wait in the whole fleet, since each replica has a copy of all.
	ticketsPerWaiting = 10
)

func waitingThatFit(memoryLimit int64) int {
	return int(min(max(memoryLimit/bytesPerWaiting, 1), math.MaxInt32))
}

// withMargin is the limit for watches and connections. It lets in those who got a ticket just before the replica was full.
func (c *Config) withMargin() int64 { return int64(c.MaxWaiting) + int64(c.MaxWaiting)/10 }

func fullRefusal(limit int) error {
	return refuse(codes.ResourceExhausted, "the lobby is full, with %d players waiting; try again in a few minutes, "+
		"and add lobby replicas or memory if it lasts", limit)
}

// checkRoom refuses a new ticket for which the replica has no memory.
func (s *Server) checkRoom(state *registry.State) error {
	if s.watches.Load() >= int64(s.cfg.MaxWaiting) {
		return s.errFull
	}
	var tickets int64
	for _, queue := range state.Waiting {
		tickets += int64(len(queue))
	}
	if tickets >= ticketsPerWaiting*int64(s.cfg.MaxWaiting) {
		return refuse(codes.ResourceExhausted, "the lobby's queues are full, with %d tickets; try again in a few minutes, "+
			"and give the lobby more memory if it lasts", tickets)
	}
	return nil
}
