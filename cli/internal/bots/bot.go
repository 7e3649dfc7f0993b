package bots

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	frameTime = time.Second / 60
	// maxSilence without a snapshot counts as being dropped.
	maxSilence = 10 * time.Second
	// maxSettling is how long a bot waits for its last answers.
	maxSettling = 10 * time.Second
	// countEvery is how often a bot adds to the swarm's counts.
	countEvery = 500 * time.Millisecond
)

type bot struct {
	*Swarm
	name            string
	settle          func()
	joined, dropped bool
}

func (b *bot) run() {
	defer b.settle()
	if b.config.Invite != "" {
		b.recordJoinFailure(b.playMatch(func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
			return clientsdk.JoinInvite(b.ctx, stage, clientsdk.Invitee{Invite: b.config.Invite, DisplayName: b.name}, b.config.Options)
		}))
		return
	}
	config := b.config.Lobby(b.name)
	config.Game, config.Version, config.DisplayName = b.config.Game.Name(), b.config.Game.Version(), b.name
	lobby, err := clientsdk.NewLobby(config)
	if err != nil {
		b.fail(err)
		return
	}
	defer lobby.Close()
	if b.config.Resume {
		b.resume(lobby)
		if b.config.Once {
			return
		}
	}
	for b.ctx.Err() == nil {
		b.queue(lobby)
		if b.config.Once {
			return
		}
	}
}

// resume plays the match of the bot's latest ticket. It is no failure if there is none.
func (b *bot) resume(lobby *clientsdk.Lobby) {
	_ = b.playMatch(func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
		assignment, err := lobby.FollowTicket(b.ctx, "", b.config.Queue)
		if err != nil {
			return nil, err
		}
		return lobby.Join(b.ctx, stage, assignment, b.config.Options)
	})
}

// queue plays one match. It stops the swarm after a failure if trying again cannot help.
func (b *bot) queue(lobby *clientsdk.Lobby) {
	began, assigned, options := time.Now(), false, b.config.Queue
	options.OnStatus = func(ticket *tickhallv1.Ticket) {
		if b.config.Queue.OnStatus != nil {
			b.config.Queue.OnStatus(ticket)
		}
		assigned = ticket.GetAssignment() != nil
		b.count(func(t *tally) { t.LongestWaitMs = max(t.LongestWaitMs, time.Since(began).Milliseconds()) })
	}
	err := b.playMatch(func(stage *sessioncore.Stage) (*clientsdk.Match, error) {
		return lobby.Play(b.ctx, stage, options, b.config.Options)
	})
	b.recordJoinFailure(err)
	switch {
	case err == nil || b.ctx.Err() != nil:
		return
	case assigned:
		b.drop(err)
	case b.Report().Joined == 0 && sessioncore.CodeOf(err) != sessioncore.CodeDeadlineExceeded:
		b.stop()
	}
	select {
	case <-b.ctx.Done():
	case <-time.After(time.Second):
	}
}

// recordJoinFailure keeps the reason why a bot has yet to join.
func (b *bot) recordJoinFailure(err error) {
	if err != nil && !b.joined {
		b.fail(b.explain(err))
	}
}

// explain rewords an error that only says that time ran out.
func (b *bot) explain(err error) error {
	if b.ctx.Err() == nil || !errors.Is(err, b.ctx.Err()) {
		return err
	}
	if why, found := strings.CutSuffix(err.Error(), ": "+b.ctx.Err().Error()); found {
		if strings.HasPrefix(why, "no match yet") {
			why += "; give a --count that fills whole matches, or a longer --duration"
		}
		return errors.New(why)
	}
	return errors.New("the run ended before the lobby or the match answered; check the address, or give a longer --duration")
}

// playMatch plays one match. It fails only if the join does.
func (b *bot) playMatch(join func(*sessioncore.Stage) (*clientsdk.Match, error)) error {
	stage := sessioncore.NewStage(b.config.Game)
	var frame func(*clientsdk.Match, time.Duration)
	if b.config.Bot != nil {
		frame = b.config.Bot(stage, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	}
	match, err := join(stage)
	if err != nil {
		return err
	}
	if !b.joined {
		b.joined = true
		b.count(func(t *tally) { t.Joined++ })
	}
	v := &matchRun{bot: b, stage: stage, match: match, counted: time.Now()}
	err = v.play(frame)
	match.Close()
	v.flush(time.Now())
	if result := match.Result(); result != nil {
		b.count(func(t *tally) { t.match(match.Stats().MatchID).outcome = result.Outcome })
	} else if err != nil {
		b.drop(err)
	}
	return nil
}

func (b *bot) drop(err error) {
	slog.Warn("a bot was dropped", "bot", b.name, "reason", err)
	b.fail(err)
	if !b.dropped {
		b.dropped = true
		b.count(func(t *tally) { t.Dropped++ })
	}
}

// matchRun is one bot's time in one match.
type matchRun struct {
	*bot
	stage *sessioncore.Stage
	match *clientsdk.Match

	longestGap time.Duration
	// What the swarm's counts include so far.
	counted time.Time
	netcode sessioncore.ClientStats
	seat    clientsdk.Stats
}

// play returns nil when the swarm stops, and otherwise why the match did.
func (v *matchRun) play(frame func(*clientsdk.Match, time.Duration)) error {
	frames := time.NewTicker(frameTime)
	defer frames.Stop()
	last, heard := time.Now(), time.Now()
	snapshots := v.stage.Stats().Snapshots
	var stopped time.Time
	for {
		now := time.Now()
		elapsed := now.Sub(last)
		last = now
		if stopped.IsZero() && v.ctx.Err() != nil {
			stopped = now
		}
		if stopped.IsZero() && frame != nil {
			frame(v.match, elapsed)
		}
		if err := v.match.Update(elapsed); err != nil {
			return err
		}
		if n := v.stage.Stats().Snapshots; n != snapshots {
			if snapshots > 0 {
				v.longestGap = max(v.longestGap, now.Sub(heard))
			}
			snapshots, heard = n, now
		}
		if silence := now.Sub(heard); silence > maxSilence {
			v.longestGap = max(v.longestGap, silence)
			return fmt.Errorf("no snapshot came for %v", maxSilence)
		}
		if now.Sub(v.counted) > countEvery {
			v.flush(now)
		}
		if !stopped.IsZero() && (v.match.Stats().Pending == 0 || now.Sub(stopped) > maxSettling) {
			v.settle()
		}
		select {
		case <-v.settled:
			return nil
		default:
		}
		<-frames.C
	}
}

// flush adds what has happened since the last call to the swarm's counts.
func (v *matchRun) flush(now time.Time) {
	netcode, seat := v.stage.Stats(), v.match.Stats()
	misses := v.stage.Mispredictions() // one for each of the latest corrections
	misses = misses[max(0, len(misses)-int(netcode.Corrections-v.netcode.Corrections)):]
	v.count(func(t *tally) {
		for _, miss := range misses {
			t.ranking.add(seat.MatchID, miss)
		}
		t.played += now.Sub(v.counted)
		if v.match.Transport() == clientsdk.WebSocket {
			t.tunnelled += now.Sub(v.counted)
		}
		t.bytesDown += netcode.BytesDown - v.netcode.BytesDown
		t.bytesUp += netcode.BytesUp - v.netcode.BytesUp
		t.Snapshots += netcode.Snapshots - v.netcode.Snapshots
		t.Corrections += netcode.Corrections - v.netcode.Corrections
		t.RequestsOK += seat.Answered - v.seat.Answered
		t.RequestsFailed += seat.Unanswered - v.seat.Unanswered
		t.Reconnects += seat.Reconnects - v.seat.Reconnects
		t.LongestGapMs = max(t.LongestGapMs, v.longestGap.Milliseconds())
		m := t.match(seat.MatchID)
		m.handoffs, m.recoveries = max(m.handoffs, seat.Handoffs), max(m.recoveries, seat.Recoveries)
	})
	v.counted, v.netcode, v.seat = now, netcode, seat
}
