package hall

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strconv"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// gatherTimeout is how long a hand-off waits for players to connect to the target, and for jobs to finish.
	// Players who are later reconnect by themselves, and unfinished jobs run again.
	gatherTimeout = 1500 * time.Millisecond
	gatherPoll    = 20 * time.Millisecond
)

// ErrOver means that a match has its result, and so nothing to hand off.
var ErrOver = errors.New("the match is over")

// CheckPurpose refuses a checkpoint whose purpose only a later release knows.
func CheckPurpose(checkpoint *tickhallv1.Checkpoint) error {
	if _, known := tickhallv1.Checkpoint_Purpose_name[int32(checkpoint.Purpose)]; !known {
		return protocol.Refuse(sessioncore.CodeUnimplemented, "this release does not know a checkpoint's purpose %d; update it", checkpoint.Purpose)
	}
	return nil
}

// Target is a process to which a match can move.
type Target interface {
	Route(match string) *tickhallv1.Route
	// Store returns nil once the target has done what the checkpoint's purpose asks.
	Store(context.Context, *tickhallv1.Checkpoint) error
}

// Gather makes a target ready and has the players connect to it, while the match plays on. It returns how many
// did not get there. Follow it with [Match.Freeze], or call it off with [Match.Announce].
func (m *Match) Gather(ctx context.Context, target Target) (missing int, err error) {
	checkpoint, err := m.Checkpoint(ctx)
	if err != nil {
		return 0, err
	}
	if m.Report().Result != nil {
		return 0, ErrOver
	}
	checkpoint.Purpose = tickhallv1.Checkpoint_PURPOSE_PREPARE
	if err := target.Store(ctx, checkpoint); err != nil {
		return 0, err
	}
	var there sessioncore.PlayerID
	if guest, ok := target.(*Guest); ok {
		there = guest.link.player
	}
	m.announce(target.Route(m.slot.id), there, true)
	gather := m.currentStandby().gather
	type progress struct{ missing, working int }
	for deadline := time.Now().Add(gatherTimeout); wait.Sleep(ctx, gatherPoll); {
		p, err := ask(ctx, m, m.afterTick, func() progress {
			p := progress{working: int(m.working.Load())}
			for _, l := range m.links {
				if l.gathered.Load() != gather && l.player != there {
					p.missing++
				}
			}
			return p
		})
		if err != nil || p == (progress{}) || time.Now().After(deadline) {
			return p.missing, err
		}
	}
	return 0, ctx.Err()
}

// Freeze stops the match between two ticks, and returns the checkpoint with which a target takes it over. Follow it
// with [Match.Stop] or [Match.Thaw], also if it fails.
func (m *Match) Freeze() (*tickhallv1.Checkpoint, error) {
	// Only the match's own end may abandon the wait, or the tick could freeze it after the caller has thawed it.
	checkpoint, err := m.checkpoint(m.ticking, func() error {
		if m.server.Result() != nil {
			return ErrOver
		}
		m.frozen.Store(true)
		return nil
	})
	if err == nil {
		checkpoint.Purpose = tickhallv1.Checkpoint_PURPOSE_TAKE_OVER
	}
	return checkpoint, err
}

// Thaw lets a frozen match tick again.
func (m *Match) Thaw() { m.frozen.Store(false) }

// Guest is a connected player who has offered to host, as a [Target].
type Guest struct {
	link  *link
	route *tickhallv1.Route
}

// Guests lists the players who could host, the nearest first. own is this machine's IP addresses, which stand
// for a player who connected over loopback.
func (m *Match) Guests(ctx context.Context, own []string) ([]*Guest, error) {
	return ask(ctx, m, m.afterTick, func() (guests []*Guest) {
		for _, l := range m.links {
			offer := l.hello.HostOffer
			if offer == nil {
				continue
			}
			// A player names only a port, or they could aim the others' handshakes at any machine.
			from := l.conn.RemoteAddr().Addr()
			hosts := []string{from.String()}
			if from.IsLoopback() {
				hosts = append(hosts, own...)
			}
			route := &tickhallv1.Route{CertificatePins: offer.CertificatePins}
			for _, host := range slices.Compact(hosts) {
				route.Addresses = append(route.Addresses, net.JoinHostPort(host, strconv.Itoa(int(offer.Port))))
			}
			guests = append(guests, &Guest{l, route})
		}
		slices.SortFunc(guests, func(a, b *Guest) int { return cmp.Compare(a.link.conn.Stats().RTT, b.link.conn.Stats().RTT) })
		return guests
	})
}

// Route implements [Target].
func (g *Guest) Route(string) *tickhallv1.Route { return g.route }

// Store implements [Target], over the player's own connection.
func (g *Guest) Store(ctx context.Context, checkpoint *tickhallv1.Checkpoint) error {
	const timeout = 3 * time.Second
	select {
	case <-g.link.stored: // it came unasked, or too late for an earlier checkpoint
	default:
	}
	g.link.send(&tickhallv1.ServerMessage{Kind: &tickhallv1.ServerMessage_Checkpoint{Checkpoint: checkpoint}})
	select {
	case err := <-g.link.stored:
		return err
	case <-g.link.conn.Done():
		return g.link.conn.Err()
	case <-time.After(timeout):
		return fmt.Errorf("player %d does not answer", g.link.player)
	case <-ctx.Done():
		return ctx.Err()
	}
}
