package quicconn

import (
	"slices"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
)

func TestBudgetWaitsForTheBacklogToLeave(t *testing.T) {
	var p pacer
	stats := quic.ConnectionStats{CongestionWindow: 10_000, SmoothedRTT: 100 * time.Millisecond, BytesSent: 5000}
	var budgets []int
	for _, step := range []struct{ queued, left int }{{0, 0}, {3000, 1200}, {0, 1200}, {0, 700}} {
		p.spend(step.queued)
		stats.BytesSent += uint64(step.left)
		budgets = append(budgets, p.budget(stats, 50*time.Millisecond))
	}
	if want := []int{3500, 0, 0, 3500}; !slices.Equal(budgets, want) {
		t.Errorf("budgets = %v, want %v", budgets, want)
	}
}

func TestASlowPathGetsFewerSnapshotsRatherThanUselessOnes(t *testing.T) {
	// This path carries 168 B an interval.
	stats := quic.ConnectionStats{CongestionWindow: 2400, SmoothedRTT: 250 * time.Millisecond}
	for size, want := range map[int]int{400: 10, 100: 28} {
		var p pacer
		sent := 0
		for range 30 {
			if p.budget(stats, 25*time.Millisecond) >= size {
				p.spend(size)
				stats.BytesSent += uint64(size)
				sent++
			}
		}
		if sent != want {
			t.Errorf("sent %d of 30 snapshots of %d B, want %d", sent, size, want)
		}
	}
}
