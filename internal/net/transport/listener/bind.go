package listener

import (
	"errors"
	"fmt"
	"net"
	"os"
	"syscall"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// Bind opens TCP and UDP on the same port number at address, a host and port.
// Port 0 picks a number that is free for both. An empty host means every
// address, IPv4 and IPv6.
func Bind(address string) (net.Listener, *net.UDPConn, error) {
	const maxPicks = 32
	wanted, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, nil, explainAddress(address, err)
	}
	for pick := 1; ; pick++ {
		tcp, err := net.ListenTCP("tcp", wanted)
		if err != nil {
			return nil, nil, explainBind("TCP", address, err)
		}
		udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: wanted.IP, Zone: wanted.Zone, Port: tcp.Addr().(*net.TCPAddr).Port})
		if err == nil {
			return tcp, udp, nil
		}
		tcp.Close()
		if wanted.Port != 0 || pick == maxPicks {
			return nil, nil, explainBind("UDP", address, err)
		}
	}
}

// BindUDP is [Bind] for a host, which serves nothing on TCP.
func BindUDP(address string) (*net.UDPConn, error) {
	wanted, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, explainAddress(address, err)
	}
	udp, err := net.ListenUDP("udp", wanted)
	if err != nil {
		return nil, explainBind("UDP", address, err)
	}
	return udp, nil
}

func explainAddress(address string, err error) error {
	return fmt.Errorf("cannot listen on %q: %w; write it as host:port", address, err)
}

func explainBind(protocol, address string, err error) error {
	remedy := "choose an address that this machine has"
	switch {
	case transport.AddressInUse(err):
		remedy = "stop the program that has this port, or choose another port"
	case errors.Is(err, os.ErrPermission):
		remedy = "choose a port above 1023"
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno // The layers around it only repeat the address.
	}
	return fmt.Errorf("cannot listen on %s (%s): %w; %s", address, protocol, err, remedy)
}

// Hosts returns the IP addresses at which others can reach a socket that is bound to ip, IPv4 first. For a
// socket on every address they are those of the machine's interfaces, and loopback only if it has no other.
func Hosts(ip net.IP) []string {
	if !ip.IsUnspecified() {
		return []string{ip.String()}
	}
	var v4, v6 []string
	addresses, _ := net.InterfaceAddrs() // without them, loopback is all that we know
	for _, address := range addresses {
		switch network, ok := address.(*net.IPNet); {
		case !ok || !network.IP.IsGlobalUnicast():
		case network.IP.To4() != nil:
			v4 = append(v4, network.IP.String())
		default:
			v6 = append(v6, network.IP.String())
		}
	}
	if len(v4)+len(v6) == 0 {
		return []string{"127.0.0.1"}
	}
	return append(v4, v6...)
}
