package quicconn

import (
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// windowShare is how much of the congestion window payload may fill. The rest
	// is for headers, streams, and the window's next drop.
	windowShare = 0.7

	// maxBudget leaves room in the send queue for datagrams that are half full.
	maxBudget = sendQueueLen / 2 * transport.MaxDatagram
)

// pacer keeps datagrams out of queues. Congestion control holds back datagrams
// as it does streams, so a sender that ignores it delivers old snapshots. It is
// better to send fewer and smaller ones that are new.
type pacer struct {
	mu        sync.Mutex
	bytesSent uint64 // QUIC's counter at the last budget.
	backlog   int64  // Payload that was queued and has not been seen to leave.
	credit    int    // What may be sent now.
}

func (p *pacer) budget(stats quic.ConnectionStats, interval time.Duration) int {
	p.mu.Lock()
	defer p.mu.Unlock()

	// The counter includes headers and the backlog does not, so the backlog errs
	// towards empty and cannot get stuck above zero.
	p.backlog = max(0, p.backlog-int64(stats.BytesSent-p.bytesSent))
	p.bytesSent = stats.BytesSent
	if p.backlog > 0 {
		return 0
	}

	windows := float64(interval) / float64(max(stats.SmoothedRTT, time.Microsecond))
	share := int(min(windowShare*float64(stats.CongestionWindow)*windows, maxBudget))
	// Credit carries over only as far as it takes to reach the minimum.
	p.credit = max(share, min(p.credit+share, transport.MinBudget))
	if p.credit < transport.MinBudget {
		return 0
	}
	return p.credit
}

func (p *pacer) spend(bytes int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.backlog += int64(bytes)
	p.credit = max(0, p.credit-bytes)
}
