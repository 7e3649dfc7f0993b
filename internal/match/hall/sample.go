package hall

import (
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
	"github.com/tickhall/tickhall/sessioncore"
)

// Sample is what one match did in about a second. Each count is in exactly one sample.
type Sample struct {
	// Ticks ran for Busy in all, and the slowest for Longest.
	Ticks         int
	Busy, Longest time.Duration

	Inputs, LateInputs, Resyncs, Malformed uint64
	// Bytes and packets are QUIC's, on the connections of seated players.
	BytesSent, BytesReceived, PacketsSent, PacketsLost uint64
	// Links has one for each connected player.
	Links []LinkSample
}

// LinkSample is the quality of one player's connection.
type LinkSample struct {
	Player sessioncore.PlayerID
	RTT    time.Duration
	// Loss is the share of the recent packets to the player that were lost.
	Loss float64
}

// lossMeter averages over about five samples, since one has too few packets to tell 1% from 5%.
type lossMeter struct{ sent, lost float64 }

func (m *lossMeter) add(sent, lost uint64) {
	const keep = 0.8
	m.sent = keep*m.sent + float64(sent)
	m.lost = keep*m.lost + float64(lost)
}

func (m *lossMeter) share() float64 { return min(m.lost/max(m.sent, 1), 1) }

// noteTick adds a tick to the sample in the making, and finishes that once a second.
func (m *Match) noteTick(took time.Duration) {
	s := &m.sample
	s.Ticks, s.Busy, s.Longest = s.Ticks+1, s.Busy+took, max(s.Longest, took)
	if s.Ticks >= m.server.TickRate() {
		m.finishSample()
	}
}

func (m *Match) finishSample() {
	s, was, now := &m.sample, m.sampled, m.server.Stats()
	s.Inputs, s.LateInputs = now.Inputs-was.Inputs, now.LateInputs-was.LateInputs
	s.Resyncs, s.Malformed = now.Resyncs-was.Resyncs, now.Malformed-was.Malformed
	for _, l := range m.links {
		stats := m.sampleLink(l)
		s.Links = append(s.Links, LinkSample{Player: l.player, RTT: stats.RTT, Loss: l.loss.share()})
	}
	m.mu.Lock()
	m.report.Sample = *s
	m.mu.Unlock()
	if m.hall.config.OnSample != nil {
		m.hall.config.OnSample(*s)
	}
	m.sample, m.sampled = Sample{}, now
}

// sampleLink adds a connection's traffic since the last call.
func (m *Match) sampleLink(l *link) transport.Stats {
	s, was, now := &m.sample, l.sampled, l.conn.Stats()
	now.PacketsLost = max(now.PacketsLost, was.PacketsLost) // it falls when a packet was only late
	s.BytesSent += now.BytesSent - was.BytesSent
	s.BytesReceived += now.BytesReceived - was.BytesReceived
	s.PacketsSent += now.PacketsSent - was.PacketsSent
	s.PacketsLost += now.PacketsLost - was.PacketsLost
	l.loss.add(now.PacketsSent-was.PacketsSent, now.PacketsLost-was.PacketsLost)
	l.sampled = now
	return now
}
