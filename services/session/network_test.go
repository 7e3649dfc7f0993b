package session_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/net/transport/impair"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session"
)

// relayed joins through a NAT that passes UDP alone, and with no lobby to show a way round it.
func (f *fleet) relayed(s seat, link impair.Link, options clientsdk.JoinOptions) (*testgame.Player, *impair.Relay) {
	f.Helper()
	relay := must(impair.NewRelay(s.Address, link))
	f.Cleanup(relay.Close)
	s.Address = relay.Addr()
	p := testgame.NewPlayer(f, testgame.Game)
	return p.Play(clientsdk.Join(f.ctx, p.Stage, s.Assignment, options)), relay
}

func TestPlayGoesOnOverASmallMTUAndThroughNATRebinding(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	p, nat := f.relayed(f.seats("solo", 1)[0], impair.Link{MTU: 1280, RTT: 20 * time.Millisecond}, clientsdk.JoinOptions{})
	for range 3 {
		p.PlaysOn()
		nat.Rebind()
	}
	p.PlaysOn()
	p.HeardEveryBeat()
}

func TestAClientWithIPv6AlonePlays(t *testing.T) {
	f := parallelFleet(t)
	process := f.process(session.Config{Listen: "[::1]:0"})
	p := f.solo()
	p.PlaysOn()
	if !strings.HasPrefix(p.Stats().Address, "[::1]:") || process.TCPConns() == 0 {
		t.Errorf("the player has %+v, and the process %+v", p.Stats(), process.Stats())
	}
}

func TestABadNetworkLosesNoEventOrRequest(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	bad := clientsdk.Network{RTT: 250 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.2}
	p := f.join(f.seats("solo", 1)[0], clientsdk.JoinOptions{Network: bad, UDPOnly: true})
	stop := p.KeepAdding()
	p.Until("many beats have come", func() bool { return len(p.Beats) > 30 })
	stop()
	p.HeardEveryBeat()
}

func TestAClientThatIsCutOffHoldsUpNobodyAndComesBack(t *testing.T) {
	f := parallelFleet(t)
	process := f.process(session.Config{})
	seats := f.seats("duel", 2)
	p, nat := f.relayed(seats[0], impair.Link{}, clientsdk.JoinOptions{})
	other := f.join(seats[1], clientsdk.JoinOptions{})
	p.PlaysOn()
	stop := p.KeepAdding()

	nat.SetLink(impair.Link{Loss: 1})
	eventually(t, "the server gives the connection up", func() bool {
		other.PlaysOn()
		return !p.Stats().Connected && process.Stats().Players == 1
	})
	nat.SetLink(impair.Link{})
	p.Until("it has reconnected", func() bool { return p.Stats().Connected && p.Stats().Reconnects > 0 })
	p.PlaysOn()
	stop()
	other.HeardEveryBeat()
}

func TestAClientGivesUpOnAServerThatIsGone(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{})
	p, nat := f.relayed(f.seats("solo", 1)[0], impair.Link{}, clientsdk.JoinOptions{Patience: 4 * time.Second, UDPOnly: true})
	nat.SetLink(impair.Link{Loss: 1})
	p.Order("shove")
	if err := p.Ended(); !strings.HasPrefix(err.Error(), "the server is gone") || p.Stats().Unanswered != 1 || p.Stats().Pending != 0 {
		t.Errorf("the seat ended with %v and %+v", err, p.Stats())
	}
}

func TestAQuitGetsThroughWhenItsFirstPacketIsLost(t *testing.T) {
	f := parallelFleet(t)
	f.process(session.Config{Grace: time.Hour})
	p, nat := f.relayed(f.seats("solo", 1)[0], impair.Link{RTT: 200 * time.Millisecond}, clientsdk.JoinOptions{})
	p.PlaysOn()
	nat.SetLink(impair.Link{Loss: 1})
	time.AfterFunc(100*time.Millisecond, func() { nat.SetLink(impair.Link{}) })
	p.Close()
	if result := f.results(1)[0]; result.Outcome != pb.Outcome_OUTCOME_ABANDONED {
		t.Errorf("the result is %v", result)
	}
}
