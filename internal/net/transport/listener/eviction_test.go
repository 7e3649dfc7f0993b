package listener

import (
	"net"
	"net/netip"
	"slices"
	"testing"
)

func TestTheLimitEvictsFromTheSourceThatHasMost(t *testing.T) {
	c := newEvictingLimit(3)
	var evicted []string
	join := func(address string) func() {
		source := sourceOf(net.TCPAddrFromAddrPort(netip.MustParseAddrPort(address)))
		return c.join(source, func() { evicted = append(evicted, address) })
	}
	var leaves []func()
	for _, address := range []string{
		"192.0.2.1:1", "[2001:db8::1]:1", "[2001:db8::2]:1", "[2001:db8::3]:1", "192.0.2.2:1", "192.0.2.3:1",
	} {
		leaves = append(leaves, join(address))
	}
	if want := []string{"[2001:db8::1]:1", "[2001:db8::2]:1", "192.0.2.1:1"}; !slices.Equal(evicted, want) {
		t.Errorf("evicted %v, want %v", evicted, want)
	}
	for _, leave := range leaves {
		leave()
	}
	if c.total != 0 || len(c.bySource) != 0 {
		t.Errorf("%d members and %d sources are left", c.total, len(c.bySource))
	}
}
