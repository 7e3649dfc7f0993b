package hosting_test

import (
	"errors"
	"log/slog"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/clientsdk/hosting"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
	"github.com/tickhall/tickhall/sessioncore/geom"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func local(t *testing.T, config hosting.Config) hosting.Config {
	config.Listen, config.Logger = "127.0.0.1:0", slog.New(slog.NewTextHandler(t.Output(), nil))
	return config
}

// host is a player who hosts, or could.
type host struct {
	*testgame.Player
	*hosting.Host
}

func play(t *testing.T, begin func(*sessioncore.Stage) (*hosting.Host, error)) host {
	t.Helper()
	p := testgame.NewPlayer(t, testgame.Game)
	h, err := begin(p.Stage)
	if err != nil {
		t.Fatal(err)
	}
	p.Play(h.Match, nil)
	t.Cleanup(func() { p.Do(h.Close) })
	return host{p, h}
}

func start(t *testing.T, config hosting.Config) host {
	return play(t, func(stage *sessioncore.Stage) (*hosting.Host, error) {
		return hosting.Start(stage, "Ann", local(t, config))
	})
}

func volunteer(t *testing.T, invite string) host {
	return play(t, func(stage *sessioncore.Stage) (*hosting.Host, error) {
		return hosting.JoinInvite(t.Context(), stage, clientsdk.Invitee{Invite: invite}, local(t, hosting.Config{}))
	})
}

func join(t *testing.T, invitee clientsdk.Invitee) *testgame.Player {
	t.Helper()
	p := testgame.NewPlayer(t, testgame.Game)
	return p.Play(clientsdk.JoinInvite(t.Context(), p.Stage, invitee, clientsdk.JoinOptions{}))
}

func try(t *testing.T, invitee clientsdk.Invitee) error {
	match, err := clientsdk.JoinInvite(t.Context(), sessioncore.NewStage(testgame.Game), invitee, clientsdk.JoinOptions{})
	if err == nil {
		t.Cleanup(match.Close)
	}
	return err
}

func serve(t *testing.T, config hosting.Config) *hosting.Server {
	server, err := hosting.Serve(testgame.Game, local(t, config))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func ends(t *testing.T, p *testgame.Player, outcome pb.Outcome, reason string) {
	t.Helper()
	if err := p.Ended(); !errors.Is(err, clientsdk.ErrOver) || p.Result().Outcome != outcome || !strings.Contains(p.Result().Reason, reason) {
		t.Errorf("the seat ended with %v and the result %v", err, p.Result())
	}
}

func TestAHostPlaysBesideItsGuests(t *testing.T) {
	t.Parallel()
	h := start(t, hosting.Config{Teams: 2})
	h.Do(func() { h.Input.Move = geom.Vec2{X: 1} })
	h.Add(2)
	guest := join(t, clientsdk.Invitee{Invite: h.Invite(), DisplayName: " Bob\x1b\n" + strings.Repeat(" \xff", 9000)})
	guest.Add(3)
	guest.Until("the late guest sees the host move", func() bool {
		_, theirs, _ := testgame.Pawns.OwnedBy(guest.Stage, 1)
		return theirs.Total == 2 && theirs.Position.X > 0
	})
	h.Until("the host sees the guest", func() bool {
		_, theirs, _ := testgame.Pawns.OwnedBy(h.Stage, 2)
		player, _ := h.Stage.Player(2)
		return theirs.Total == 3 && strings.HasPrefix(player.Name, "Bob  ") && player.Team == 1
	})
	guest.Order("end")
	ends(t, guest, pb.Outcome_OUTCOME_FINISHED, "")
	ends(t, h.Player, pb.Outcome_OUTCOME_FINISHED, "")
}

func TestAHostWhoQuitsHandsTheMatchToAnother(t *testing.T) {
	t.Parallel()
	h := start(t, hosting.Config{})
	heirs, guest := []host{volunteer(t, h.Invite()), volunteer(t, h.Invite())}, join(t, clientsdk.Invitee{Invite: h.Invite()})
	stop := guest.KeepAdding()
	for _, target := range heirs {
		target.Add(4)
	}
	for len(heirs) > 0 {
		guest.PlaysOn()
		h.Do(h.Close)
		if heirs[0].Invite() == "" {
			heirs[0], heirs[len(heirs)-1] = heirs[len(heirs)-1], heirs[0]
		}
		h, heirs = heirs[0], heirs[1:]
		h.PlaysOn()
		if h.Invite() == "" || h.Add(0) != 4 {
			t.Fatal("nobody has taken the match over")
		}
		h.HeardEveryBeat()
		guest.Until("the former host's pawn is gone", func() bool { return guest.Pawns() == 2+len(heirs) })
	}
	stop()
	guest.HeardEveryBeat()
	if guest.Stats().Handoffs != 2 {
		t.Errorf("the guest has %+v", guest.Stats())
	}
	join(t, clientsdk.Invitee{Invite: h.Invite()}).PlaysOn()
	h.Do(h.Close)
	ends(t, guest, pb.Outcome_OUTCOME_ENDED, "the host left")
}

func TestASpectatorWatchesAndTakesNoPlayersSeat(t *testing.T) {
	t.Parallel()
	server := serve(t, hosting.Config{Players: 1, Spectators: 1})
	watcher := clientsdk.Invitee{Invite: server.Invite(), Spectator: true}
	spectator := join(t, watcher)
	join(t, clientsdk.Invitee{Invite: server.Invite()})
	spectator.Until("the player shows", func() bool { return spectator.Pawns() == 1 })
	if err := try(t, watcher); err == nil || !strings.Contains(err.Error(), "1 spectators") {
		t.Errorf("a second spectator got %v", err)
	}
	server.Close()
	ends(t, spectator, pb.Outcome_OUTCOME_ENDED, "stopped")
}

func TestOneOfFiftyGuestsGetsTheLastSeat(t *testing.T) {
	server := serve(t, hosting.Config{Players: 1})
	var won, full atomic.Int32
	var racing sync.WaitGroup
	for range 50 {
		racing.Go(func() {
			if err := try(t, clientsdk.Invitee{Invite: server.Invite()}); err == nil {
				won.Add(1)
			} else if strings.Contains(err.Error(), "the match is full") {
				full.Add(1)
			}
		})
	}
	racing.Wait()
	if won.Load() != 1 || full.Load() != 49 {
		t.Errorf("%d got the seat, and %d were told that the match is full", won.Load(), full.Load())
	}
}

func TestAKickedPlayerIsToldWhyAndStaysOut(t *testing.T) {
	t.Parallel()
	server := serve(t, hosting.Config{})
	other, p := join(t, clientsdk.Invitee{Invite: server.Invite()}), join(t, clientsdk.Invitee{Invite: server.Invite()})
	if err := server.Kick(t.Context(), p.Stats().Player, "be kinder"); err != nil {
		t.Fatal(err)
	}
	if refusal, ok := errors.AsType[*sessioncore.Refusal](p.Ended()); !ok || refusal.Code != sessioncore.CodePermissionDenied || !strings.Contains(refusal.Reason, "be kinder") {
		t.Errorf("the seat ended with %#v", p.Err())
	}
	other.PlaysOn()
}

func TestAnInviteIsReadAsPeoplePasteIt(t *testing.T) {
	t.Parallel()
	invite := serve(t, hosting.Config{}).Invite()
	for _, pasted := range []string{
		"\ufeff " + invite + "\r\n", `Join me: "` + invite + `".`, invite[:40] + "\r\n> " + invite[40:], "T" + invite[1:],
	} {
		if err := try(t, clientsdk.Invitee{Invite: pasted}); err != nil {
			t.Errorf("%q gave %v", pasted, err)
		}
	}
	for pasted, want := range map[string]string{
		"": "no invite", "127.0.0.1:7710": "no invite", "tickhall1:": "cut short", invite[:len(invite)-4]: "cut short",
		strings.ToLower(invite): "mistyped", strings.Repeat(invite, 100): "too long",
	} {
		if err := try(t, clientsdk.Invitee{Invite: pasted}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v; want %q", pasted, err, want)
		}
	}
}

func TestAHostThatCannotBeReachedIsExplained(t *testing.T) {
	t.Parallel()
	silent, err := net.ListenPacket("udp", "127.0.0.1:0") // a port that is free could go to another test's server
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	invite := serve(t, hosting.Config{Advertise: []string{silent.LocalAddr().String()}}).Invite()
	if err := try(t, clientsdk.Invitee{Invite: invite}); err == nil || !strings.Contains(err.Error(), "port forwarded") {
		t.Errorf("got %v", err)
	}
}
