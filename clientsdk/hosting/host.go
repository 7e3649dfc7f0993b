package hosting

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/clientsdk/internal/seat"
	"github.com/tickhall/tickhall/internal/match/hall"
	"github.com/tickhall/tickhall/internal/net/protocol"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

// handOverTimeout bounds the search for a player to take over.
const handOverTimeout = 8 * time.Second

// Host is a player who hosts a match, or could. The game plays it through Match, as it would any other. While
// the player hosts, Update also runs the server, so the match stands still between calls.
// Close the Host and not only its Match, or the port stays open and nobody takes over.
type Host struct {
	*clientsdk.Match

	stage    *sessioncore.Stage
	endpoint *endpoint

	mu     sync.Mutex
	slot   *hall.Slot // set once the host has asked this player to make ready
	home   *home      // set once this player hosts
	closed bool
}

// Start hosts a new match, in which the hosting player has a seat.
func Start(stage *sessioncore.Stage, displayName string, config Config) (*Host, error) {
	const player = 1
	v, match, err := start(stage.Game(), config, sessioncore.ModeHost, sessioncore.Seat{Player: player, Name: hall.CleanName(displayName)})
	if err != nil {
		return nil, err
	}
	h := &Host{stage: stage, endpoint: v, home: &home{match: match, stage: stage, player: player}}
	h.Match = seat.Bind(new(clientsdk.Match), seat.AtHome(stage, h.home, seat.Stats{MatchID: match.ID(), Player: player, Epoch: 1, Connected: true}))
	return h, nil
}

// JoinInvite is [clientsdk.JoinInvite] for a player who is willing to take over when the host leaves.
func JoinInvite(ctx context.Context, stage *sessioncore.Stage, invitee clientsdk.Invitee, config Config) (*Host, error) {
	v, err := open(stage.Game(), config)
	if err != nil {
		return nil, err
	}
	h := &Host{stage: stage, endpoint: v}
	s, err := seat.JoinInvite(ctx, stage, invitee.Invite, invitee.DisplayName, invitee.Spectator, seat.Config{
		HostOffer: func() *tickhallv1.HostOffer {
			return &tickhallv1.HostOffer{Port: uint32(v.hall.Port()), CertificatePins: v.hall.Pins()}
		},
		OnCheckpoint: h.inherit,
	})
	if err != nil {
		v.hall.Close()
		return nil, err
	}
	h.Match = seat.Bind(new(clientsdk.Match), s)
	return h, nil
}

// Invite returns the string with which others join, or "" while another player hosts.
func (h *Host) Invite() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.home == nil {
		return ""
	}
	return h.home.match.Invite(h.endpoint.addresses)
}

// inherit answers a leaving host's checkpoint.
func (h *Host) inherit(s *seat.Seat, checkpoint *tickhallv1.Checkpoint) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed || h.home != nil {
		return protocol.Refuse(sessioncore.CodeFailedPrecondition, "the player cannot take over")
	}
	if h.slot == nil {
		if err := h.endpoint.hall.Rehearse(checkpoint); err != nil {
			return err
		}
		h.slot = h.endpoint.hall.Expect(checkpoint)
	}
	if checkpoint.Purpose != tickhallv1.Checkpoint_PURPOSE_TAKE_OVER {
		return nil
	}
	match, err := h.slot.Resume(hall.NewCopy(checkpoint), sessioncore.RestoreConfig{Epoch: checkpoint.Epoch + 1, Mode: sessioncore.ModeHost})
	if err != nil {
		return err
	}
	h.home = &home{match: match, stage: h.stage, player: s.Stats().Player}
	s.MoveHome(h.home, match.Epoch())
	return nil
}

// Close leaves the match. A hosting player first hands it to another who can host, which takes a few round
// trips; if there is none, the match ends. Call Close from the goroutine that calls Update.
func (h *Host) Close() {
	h.mu.Lock()
	home, closed := h.home, h.closed
	h.closed = true
	h.mu.Unlock()
	if closed {
		return
	}
	h.Match.Close()
	if home != nil {
		home.leave(h.endpoint.own)
	}
	h.endpoint.hall.Close()
}

// Disconnect is Close. A match cannot wait for its host to come back.
func (h *Host) Disconnect() { h.Close() }

// home is a match in this process, as a [seat.Home].
type home struct {
	match  *hall.Match
	stage  *sessioncore.Stage
	player sessioncore.PlayerID
	client *sessioncore.Client
}

func (h *home) Update(elapsed time.Duration) *tickhallv1.Result {
	if h.client == nil {
		h.client = h.match.Local(h.player, h.stage)
	}
	if h.match.Pump(func() { h.client.Update(elapsed) }) {
		return nil
	}
	return h.match.Result()
}

func (h *home) Request(ctx context.Context, request *tickhallv1.Request) (*tickhallv1.Response, error) {
	return h.match.Request(ctx, h.player, request)
}

// leave keeps the match running without its hosting player until another has it.
func (h *home) leave(own []string) {
	ctx, cancel := context.WithTimeout(context.Background(), handOverTimeout)
	defer cancel()
	var ticking sync.WaitGroup
	ticking.Go(h.match.Run)
	defer ticking.Wait()
	if h.match.Kick(ctx, h.player, "quit") == nil && h.handOver(ctx, own) {
		h.match.Stop()
		return
	}
	h.match.End("the host left, and no other player could take over")
}

// handOver reports whether a guest has the match, or may have: one who does not answer may have taken it all the same.
func (h *home) handOver(ctx context.Context, own []string) bool {
	target := h.chooseTarget(ctx, own)
	if target == nil {
		return false
	}
	checkpoint, err := h.match.Freeze()
	if err == nil {
		err = target.Store(ctx, checkpoint)
	}
	if _, refused := errors.AsType[*sessioncore.Refusal](err); refused || errors.Is(err, hall.ErrOver) {
		h.match.Thaw()
		return false
	}
	return true
}

// chooseTarget returns the first guest whom everybody can reach, or else the one whom most can.
func (h *home) chooseTarget(ctx context.Context, own []string) (best *hall.Guest) {
	const maxTried = 3
	guests, _ := h.match.Guests(ctx, own) // it fails only if the match is over
	var fewest int
	for _, guest := range guests[:min(len(guests), maxTried)] {
		missing, err := h.match.Gather(ctx, guest)
		if err == nil && missing == 0 {
			return guest
		}
		if err == nil && (best == nil || missing < fewest) {
			best, fewest = guest, missing
		}
	}
	if best != nil {
		if _, err := h.match.Gather(ctx, best); err != nil {
			return nil
		}
	}
	return best
}
