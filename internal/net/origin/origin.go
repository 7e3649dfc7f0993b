// Package origin reads the address of a lobby, for the client SDK and for the commands.
package origin

import (
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// Parse turns an address as people write it into scheme://host:port.
func Parse(address string) (string, error) {
	scheme, rest, explicit := strings.Cut(strings.TrimSpace(address), "://")
	if !explicit {
		scheme, rest = "https", scheme
	}
	u, err := url.Parse(scheme + "://" + strings.TrimSuffix(rest, "/"))
	if err != nil || u.Host == "" || u.Path != "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("lobby address %q is not valid; write it as host:port, http://host:port or https://host:port", address)
	}
	if u.Hostname() == "" {
		u.Host = "127.0.0.1" + u.Host
	}
	if ip, _ := netip.ParseAddr(u.Hostname()); !explicit && (ip.IsLoopback() || u.Hostname() == "localhost") {
		u.Scheme = "http"
	}
	if u.Port() == "" {
		u.Host += map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	}
	return u.Scheme + "://" + u.Host, nil
}
