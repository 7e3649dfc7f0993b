package edge

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// ParseAddress reads an IP address with or without a port, since some proxies forward one. It gives the zero
// address for anything else.
func ParseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

// NetworkOf returns an address, or its /64 for IPv6, where one subscriber has that many.
func NetworkOf(address netip.Addr) string {
	return netip.PrefixFrom(address, min(address.BitLen(), 64)).Masked().String()
}

// Proxies are the networks whose X-Forwarded-For header is believed.
type Proxies []netip.Prefix

// Has reports whether an address is a proxy's.
func (p Proxies) Has(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Caller returns the nearest hop that is not a trusted proxy.
func (p Proxies) Caller(r *http.Request) netip.Addr {
	address := ParseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		forwarded := ParseAddress(strings.TrimSpace(hop))
		if !forwarded.IsValid() || !p.Has(address) {
			break
		}
		address = forwarded
	}
	return address
}
