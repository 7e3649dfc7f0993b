package services_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

func (f *fleet) kick(account, reason string) {
	must(tickhallv1grpc.NewOperatorServiceClient(f.conn).KickPlayer(f.bearing(operatorKey), &pb.KickPlayerRequest{Account: account, Reason: reason}))
}

func TestASituationSaysWhyThePlayerIsOut(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind  clientsdk.SituationKind
		words string
		cause func(*fleet, *player)
	}{
		{clientsdk.SituationFinished, "", func(_ *fleet, p *player) { p.finishes() }},
		{clientsdk.SituationStopped, "The match was stopped before its end.", func(f *fleet, _ *player) { go f.process.Close() }},
		{clientsdk.SituationLeft, "You have left.", func(_ *fleet, p *player) { p.Close() }},
		{clientsdk.SituationRemoved, "no camping", func(f *fleet, _ *player) { f.kick("ann", "no camping") }},
		{clientsdk.SituationReplaced, "another window", func(f *fleet, _ *player) { f.play("solo", f.member("ann")) }},
		{clientsdk.SituationUnreachable, "The server is gone", func(f *fleet, _ *player) {
			f.process.Kill()
			f.lobby.Close()
		}},
	} {
		for _, via := range []clientsdk.Transport{clientsdk.QUIC, clientsdk.WebSocket} {
			t.Run(string(c.kind)+"/"+string(via), func(t *testing.T) {
				t.Parallel()
				f := newFleet(t, "")
				p := f.newPlayer()
				p.Match = must(f.member("ann").Play(f.ctx, p.stage, in("solo"), clientsdk.JoinOptions{Transport: via, Patience: 8 * time.Second}))
				defer p.Close()
				c.cause(f, p)
				p.until("the player is out", func() bool { return p.err != nil })
				if got := p.Situation(); got.Kind != c.kind || !strings.Contains(got.Message, c.words) || strings.Contains(got.Message, "firewall") {
					t.Errorf("got %v", got)
				}
			})
		}
	}
}

func TestAQueuedPlayerWhoIsKickedOrBannedHearsWhy(t *testing.T) {
	t.Parallel()
	f := newFleet(t, "")
	ban := func(account, reason string) {
		order := &pb.BanPlayerRequest{Ban: &pb.Ban{Account: account, Reason: reason}}
		must(tickhallv1grpc.NewOperatorServiceClient(f.conn).BanPlayer(f.bearing(operatorKey), order))
	}
	for account, remove := range map[string]func(account, reason string){"kicked": f.kick, "banned": ban} {
		queue, removed := in("duel"), false
		queue.OnStatus = func(ticket *pb.Ticket) {
			if clientsdk.SituationOfTicket(ticket).Kind == clientsdk.SituationQueued && !removed {
				removed = true
				remove(account, "no smurfs")
			}
		}
		_, err := f.member(account).Play(f.ctx, f.newPlayer().stage, queue, clientsdk.JoinOptions{})
		if got := clientsdk.SituationOfError(err); got.Kind != clientsdk.SituationRemoved || !strings.Contains(got.Message, "no smurfs") {
			t.Errorf("the %s player got %v", account, got)
		}
	}
}
