package tunnel

import (
	"cmp"
	"errors"
	"time"

	"github.com/tickhall/tickhall/internal/net/transport"
)

const (
	// slack is how much longer than the path's round trip an acknowledgement may take before the path counts as congested.
	slack = ackDelay + 20*time.Millisecond
	// stallTime is how much longer it may take before datagrams are dropped. That is for a client, which asks for no budget.
	stallTime = time.Second
	// After drainAfter of congestion the path is emptied, to see whether it has just become longer.
	drainAfter = 2 * time.Second
	// maxInFlight bounds the frames that await an acknowledgement.
	maxInFlight = 1024

	firstAllowance, maxAllowance = 2 * transport.MaxDatagram, 16 * transport.MaxDatagram
)

// pacer keeps snapshots out of queues. It cannot see TCP's window or its losses, only how long acknowledgements take.
// When one is overdue it sends smaller snapshots, and if that lasts it sends none until the queue has drained.
type pacer struct {
	inFlight     []sent // oldest first
	acknowledged uint32
	// base is the round trip of the empty path.
	base, smoothed time.Duration

	// allowance is the budget of a turn, and spent what has been sent since the last.
	allowance, spent int
	// congested is when acknowledgements began to be overdue. It is zero again once none has been for a round trip.
	congested, lastOverdue time.Time
}

type sent struct {
	at time.Time
	// alone means that nothing was in flight ahead of it.
	alone bool
}

func (p *pacer) send(bytes int, now time.Time) {
	p.inFlight = append(p.inFlight, sent{now, len(p.inFlight) == 0})
	p.spent += bytes
}

func (p *pacer) acknowledge(frames uint32, now time.Time) error {
	count := frames - p.acknowledged
	if count > uint32(len(p.inFlight)) {
		return errors.New("the peer acknowledges more than was sent")
	}
	if count == 0 {
		return nil
	}
	trip := now.Sub(p.inFlight[count-1].at)
	// Only a frame that met no queue of ours can show that the path itself has become longer. It may have met
	// a stall instead, so the estimate rises in steps.
	if p.base == 0 || trip < p.base {
		p.base = trip
	} else if p.inFlight[0].alone {
		p.base = min(trip, 2*p.base+slack)
	}
	p.smoothed = (7*cmp.Or(p.smoothed, trip) + trip) / 8
	p.inFlight, p.acknowledged = p.inFlight[count:], frames
	return nil
}

// overdue returns by how much the oldest frame in flight has outlasted the path's round trip.
func (p *pacer) overdue(now time.Time) time.Duration {
	if len(p.inFlight) == 0 {
		return 0
	}
	return now.Sub(p.inFlight[0].at) - p.base
}

func (p *pacer) full() bool { return len(p.inFlight) >= maxInFlight }

func (p *pacer) stalled(now time.Time) bool { return p.overdue(now) > stallTime }

func (p *pacer) budget(now time.Time) int {
	spent, overdue := p.spent, p.overdue(now) > slack
	p.allowance, p.spent = cmp.Or(p.allowance, firstAllowance), 0
	if overdue && p.congested.IsZero() {
		p.congested, p.allowance = now, max(p.allowance/2, transport.MinBudget)
	}
	if overdue {
		p.lastOverdue = now
	} else if len(p.inFlight) == 0 || now.Sub(p.lastOverdue) > p.base+slack {
		p.congested = time.Time{}
	}
	switch lasted := now.Sub(p.congested); {
	case p.congested.IsZero():
		if 2*spent > p.allowance || p.allowance < firstAllowance {
			p.allowance = min(p.allowance+p.allowance/16, maxAllowance)
		}
	case overdue && lasted > p.base, lasted > drainAfter:
		// TCP mends one loss in a round trip, and what is sent meanwhile still arrives fresh. This is worse.
		p.allowance = transport.MinBudget
		return 0
	}
	return p.allowance
}
