package services_test

import (
	"net"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/edge"
	"github.com/tickhall/tickhall/internal/fleet/gateway"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/testkit/testmetric"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/towngame"
	"github.com/tickhall/tickhall/services/session"
)

// unreachable advertises an address at which nothing answers.
func unreachable(f *fleet, config *session.Config) {
	silent := must(net.ListenPacket("udp", testport.Reserve(f)))
	f.Cleanup(func() { silent.Close() })
	config.Advertise, config.PeerAddress = silent.LocalAddr().String(), config.Listen
}

func newTownWith(t *testing.T, adjust func(*fleet, *session.Config)) *fleet {
	t.Parallel()
	adjusted := town
	adjusted.adjust = adjust
	return adjusted.start(t, t.TempDir()+"/store.db")
}

// grabs checks that requests and snapshots get through.
func (p *player) grabs(via clientsdk.Transport) {
	p.f.Helper()
	had := p.pocket()
	p.orders("grab")
	p.until("the coin is in the pocket", func() bool { return p.pocket() == had+1 })
	if p.Transport() != via || p.Situation().Kind != clientsdk.SituationPlaying {
		p.f.Fatalf("the player is on %s, and %v", p.Transport(), p.Situation())
	}
}

func TestWithNoUDPAPlayerAndASpectatorFollowAHandOffAKillAndAMove(t *testing.T) {
	f := newTownWith(t, unreachable)
	p := f.enters(f.member("ann"), in("show"))
	p.grabs(clientsdk.WebSocket)
	s := must(f.spectate(f.guest(""), clientsdk.SpectateOptions{Account: "ann"}))

	first := f.process
	f.startProcess(towngame.Game)
	go first.Drain(f.ctx)
	for _, each := range []*player{p, s} {
		each.until("the match has moved", func() bool { return each.Stats().Handoffs == 1 })
	}
	p.grabs(clientsdk.WebSocket)

	second := f.process
	f.startProcess(towngame.Game)
	f.awaitStandby(second)
	second.Kill()
	for _, each := range []*player{p, s} {
		each.until("the match is recovered", func() bool { return each.Stats().Recoveries == 1 })
	}
	p.grabs(clientsdk.WebSocket)
	s.until("the spectator sees it", func() bool { return s.chest().Coins == towngame.Coins-3 })

	p.sends("go inn")
	p.arrives(1, 3)
}

func TestALobbysRestartCostsItsTunnelsAReconnect(t *testing.T) {
	f := newTownWith(t, unreachable)
	p := f.enters(f.guest(""), in("show"))
	f.lobby.Close()
	p.until("the player is told", func() bool { return p.Situation().Kind == clientsdk.SituationReconnecting })
	f.startLobby()
	p.until("the player is back", func() bool { return p.Stats().Reconnects > 0 })
	p.grabs(clientsdk.WebSocket)
}

func TestAPlayerFallsBackWhenUDPStopsAndReturnsWhenItWorks(t *testing.T) {
	var path *impair.Relay
	f := newTownWith(t, func(f *fleet, config *session.Config) {
		path = must(impair.NewRelay(config.Listen, impair.Link{}))
		f.Cleanup(func() { path.Close() })
		config.Advertise, config.PeerAddress = path.Addr(), config.Listen
	})
	p := f.enters(f.guest(""), in("show"))
	for _, next := range []struct {
		loss float64
		via  clientsdk.Transport
	}{{0, clientsdk.QUIC}, {1, clientsdk.WebSocket}, {0, clientsdk.QUIC}} {
		path.SetLink(impair.Link{Loss: next.loss})
		p.until("the player is on "+string(next.via), func() bool { return p.Transport() == next.via })
	}
	p.grabs(clientsdk.QUIC)
}

func TestAPlayerUsesTheGatewayNearTheMatchOrElseTheLobbys(t *testing.T) {
	address := testport.Reserve(t)
	f := newTownWith(t, func(f *fleet, config *session.Config) {
		unreachable(f, config)
		config.Gateway = address
	})
	near := must(gateway.Start(f.ctx, edge.Port{Listen: address}, f.config.Etcd, gateway.Config{Logger: f.config.Logger}))
	p := f.enters(f.guest(""), in("show"))
	if there, here := testmetric.Sum(near.Metrics(), "gateway_tunnels"), testmetric.Sum(f.lobby.Metrics(), "gateway_tunnels"); there == 0 || here != 0 {
		t.Errorf("the region's gateway has %v tunnels, and the lobby's %v", there, here)
	}
	near.Close()
	p.until("the player is back", func() bool { return p.Stats().Reconnects > 0 })
	p.grabs(clientsdk.WebSocket)
}

func TestAGameCanForceEitherTransport(t *testing.T) {
	play := func(f *fleet, options clientsdk.JoinOptions) (p *player, err error) {
		p = f.newPlayer()
		p.Match, err = f.guest("").Play(f.ctx, p.stage, in("show"), options)
		return p, err
	}
	t.Run("WebSocket", func(t *testing.T) {
		f := newTown(t)
		p := must(play(f, clientsdk.JoinOptions{Transport: clientsdk.WebSocket, Network: clientsdk.Network{RTT: 200 * time.Millisecond, Loss: 0.05}}))
		defer p.Close()
		p.until("the simulated network is felt", func() bool { return p.hasPocket() && p.stage.Stats().RTT > 190*time.Millisecond })
		p.grabs(clientsdk.WebSocket)
		_, err := play(f, clientsdk.JoinOptions{Transport: "tcp"})
		f.refused(err, codes.InvalidArgument, "use quic or websocket")
	})
	t.Run("QUIC", func(t *testing.T) {
		f := newTownWith(t, unreachable)
		_, err := play(f, clientsdk.JoinOptions{Transport: clientsdk.QUIC, Patience: 2 * time.Second})
		if got := clientsdk.SituationOfError(err); got.Kind != clientsdk.SituationUnreachable || !strings.Contains(got.Message, "UDP") {
			t.Errorf("got %v", got)
		}
	})
}

// handshakesOnly is a firewall that lets each flow's first packets through, and nothing after them.
func handshakesOnly(f *fleet, config *session.Config) {
	front, server := must(net.ListenPacket("udp", "127.0.0.1:0")), must(net.ResolveUDPAddr("udp", config.Listen))
	f.Cleanup(func() { front.Close() })
	config.Advertise, config.PeerAddress = front.LocalAddr().String(), config.Listen
	go func() {
		var client net.Addr
		for packet := make([]byte, 1500); ; {
			size, from, err := front.ReadFrom(packet)
			if err != nil {
				return
			}
			to := client
			if from.String() != server.String() {
				client, to = from, server
			}
			if longHeader := packet[0]&0x80 != 0; longHeader {
				_, _ = front.WriteTo(packet[:size], to)
			}
		}
	}()
}

func TestAPlayerFallsBackWhenOnlyHandshakesGetThrough(t *testing.T) {
	f := newTownWith(t, handshakesOnly)
	f.enters(f.guest(""), in("show")).grabs(clientsdk.WebSocket)
}
