// With the race detector, ticks over 64 MiB of state come near the time at which a match counts as hung.

//go:build !race

package session_test

import (
	"context"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/services/session"
)

func TestLimitAMatchThatOutgrowsItsCheckpointPlaysOnUnprotected(t *testing.T) {
	f := newFleet(t)
	owner := f.process(session.Config{})
	p := f.solo()
	// The player cannot reach the standby, so a tick that stalls on so much state sets off no recovery.
	address := testport.Reserve(t)
	f.standBy(session.Config{Listen: address, PeerAddress: address, Advertise: testport.Reserve(t)}, p)
	p.Order("swell")
	eventually(t, "it counts as unprotected", func() bool { return metric(owner.Metrics(), "session_unprotected_matches") == 1 })
	p.Order("loot")
	p.Until("a durable job waits for no standby", func() bool { return p.Pawn().Loot == 1 })

	ctx, cancel := context.WithTimeout(f.ctx, time.Second)
	defer cancel()
	owner.Drain(ctx)
	p.PlaysOn()
	if p.Stats().Epoch != 1 || owner.Stats().FailedHandoffs != 0 {
		t.Errorf("the player has %+v, and the owner %+v", p.Stats(), owner.Stats())
	}
}
