package session

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Stats is some of the metrics, for tests that poll: gathering all of them takes far longer.
type Stats struct {
	Matches, Players, Standbys, Load              int
	Recovered, FailedHandoffs, MalformedDatagrams int
	Overloaded                                    bool
}

func (srv *Server) Stats() Stats {
	c, m := srv.census(), srv.metrics
	count := func(counter prometheus.Counter, name string) int {
		return int(testmetric.Sum(counter, "session_"+name+"_total"))
	}
	return Stats{
		Matches: c.matches, Players: c.players, Standbys: c.standbys, Load: c.usedSeats, Overloaded: srv.lateness.overloaded.Load(),
		Recovered: count(m.recoveries, "recoveries"), FailedHandoffs: count(m.failedHandoffs, "failed_handoffs"),
		MalformedDatagrams: count(m.malformed, "malformed_datagrams"),
	}
}

// TCPConns counts the open connections for gRPC. The SDK closes its own when a call on it fails.
func (srv *Server) TCPConns() int { return srv.tcp.Conns() }

// UDPConns counts the game connections and the handshakes under way.
func (srv *Server) UDPConns() int {
	stats := srv.hall.Connections()
	return stats.Conns + stats.Handshakes
}

func (srv *Server) Pins() [][]byte { return srv.hall.Pins() }

// RotateCertificate does what a day does.
func (srv *Server) RotateCertificate() error { return srv.hall.Identity.Rotate() }

// Reroute does what the monitor does once a minute.
func (srv *Server) Reroute() { srv.reroute() }

// StoreAtPeer sends a checkpoint to the one other process, once that has registered.
func (srv *Server) StoreAtPeer(checkpoint *tickhallv1.Checkpoint) error {
	for {
		if peers := srv.peers.candidates(&record.Match{}, false); len(peers) > 0 {
			return peers[0].Store(srv.life, checkpoint)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
