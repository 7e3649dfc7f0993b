package record

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// A pass lets a gateway take a player to one process. It is PROCESS.MATCH.MAC, and is given only to those who have a seat
// in that match. It lasts as long as the process does, so that a running match needs no lobby to renew it.

// RouteTo returns how the players of a match reach the process.
func (p *Process) RouteTo(match string) *tickhallv1.Route {
	return &tickhallv1.Route{Addresses: []string{p.Address}, CertificatePins: p.Pins, Gateway: p.Gateway, GatewayPass: p.pass(match)}
}

// pass is empty for a process of a release that takes no tunnels.
func (p *Process) pass(match string) string {
	if len(p.GatewayKey) == 0 {
		return ""
	}
	mac := hmac.New(sha256.New, p.GatewayKey)
	mac.Write([]byte(match))
	return p.Id + "." + match + "." + base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:16])
}

// ProcessOf returns the id of the process that a pass claims to be for.
func ProcessOf(pass string) string {
	id, _, _ := strings.Cut(pass, ".")
	return id
}

// Admits reports whether a pass is a genuine one for the process.
func (p *Process) Admits(pass string) bool {
	parts := strings.SplitN(pass, ".", 3)
	return len(parts) == 3 && hmac.Equal([]byte(pass), []byte(p.pass(parts[1])))
}

// DialAddress is where other processes, lobbies and gateways reach the process.
func (p *Process) DialAddress() string { return cmp.Or(p.PeerAddress, p.Address) }
