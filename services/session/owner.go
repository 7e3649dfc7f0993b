package session

import (
	"context"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services/session/internal/lifecycle"
	"github.com/tickhall/tickhall/sessioncore"
)

const serverMode = sessioncore.ModeServer | sessioncore.ModeDedicated

func (m *match) load(r *record.Match) {
	if !m.hasRoom(r.Size()) {
		m.async(func(context.Context) lifecycle.Event { return lifecycle.Done{Err: lifecycle.ErrNoRoom} })
		return
	}
	if m.inherit(r) {
		return
	}
	slot := m.hall.NewSlot(r.Id)
	m.slot = slot
	m.run(r, func() (*hall.Match, error) {
		return slot.Start(sessioncore.ServerConfig{
			Epoch: r.Epoch, Seed: r.Seed, Settings: r.Settings, Roster: rosterOf(r).Seats, Mode: serverMode,
			TickRate: m.cfg.TickRate, SendRate: m.cfg.SendRate, JoinTimeout: m.cfg.JoinTimeout, Grace: m.cfg.Grace,
			RoomID: r.Room.GetId(),
		}, nil)
	})
}

// resume carries on a match that this process has taken over. It does so even beyond its capacity, because a crowded
// process is better than a lost match.
func (m *match) resume(a lifecycle.Resume) {
	slot, from := m.slot, m.replica
	m.replica = nil
	close(m.taken)
	m.peers.avoid(from.owner)
	log := m.cfg.Logger.With("match", m.id, "epoch", a.Match.Epoch, "tick", from.Tick())
	m.run(a.Match, func() (*hall.Match, error) {
		running, err := slot.Resume(from.Copy, sessioncore.RestoreConfig{Epoch: a.Match.Epoch, Rewound: !a.Exact, Mode: serverMode})
		switch {
		case err != nil:
			log.Error("cannot resume a match", "error", err)
		case a.Exact:
			m.metrics.takeovers.Inc()
			log.Info("match taken over in a hand-off")
		default:
			m.metrics.recoveries.Inc()
			log.Warn("match recovered from its journal", "received", from.received)
		}
		return running, err
	})
}

// run opens a match, and has it tick until it is dropped. Two goroutines serve it, so that nothing here delays a tick.
func (m *match) run(r *record.Match, open func() (*hall.Match, error)) {
	m.reserve(&m.seats, r.Size())
	h := m.holdings
	h.slot.SetExtras(m.storage.extrasOf(r))
	ticked := make(chan struct{})
	// This is no task, since nothing can stop game code that hangs.
	go func() {
		defer close(ticked)
		running, err := open()
		m.mu.Lock()
		if h.held.Err() == nil {
			h.running = running
			m.handle(lifecycle.Done{Err: err})
			if err == nil {
				m.tasks.Go(func() { m.reportProgress(h.held, running) })
			}
		}
		m.mu.Unlock()
		if err == nil {
			running.Run()
		}
	}()
	m.tasks.Go(func() {
		<-h.held.Done()
		h.slot.Close()
		select {
		case <-ticked:
		case <-time.After(time.Second):
		}
	})
}

func (m *match) reportProgress(ctx context.Context, running *hall.Match) {
	var withheld uint32
	for {
		select {
		case <-running.Changed():
		case <-ctx.Done():
			return
		}
		report := running.Report()
		progress := lifecycle.Progress{
			Played: report.Played, Withheld: report.Withheld, LastPlayer: uint32(report.LastPlayer), Backfill: report.Backfill,
			Properties: report.Properties, Result: report.Result, Final: report.Final,
		}
		for _, seat := range report.Seats {
			progress.Seated = append(progress.Seated, uint32(seat.Player))
		}
		slices.Sort(progress.Seated)
		progress.Kicked = report.Kicked
		m.mu.Lock()
		if ctx.Err() == nil {
			if report.Withheld > withheld {
				m.flush()
			}
			m.handle(progress)
		}
		m.mu.Unlock()
		withheld = report.Withheld
	}
}

// flush sends the journal now, and not with the next batch, since something waits for it.
func (m *match) flush() {
	for _, f := range m.feeds {
		if f.stream != nil {
			wait.Signal(f.stream.due)
		} else {
			wait.Signal(f.due)
		}
	}
}

// share sends the followers the result, and frees the seats. A lobby that sees the result may offer a match at once.
func (m *match) share(result *tickhallv1.Result) {
	m.reserve(&m.seats, 0)
	for _, f := range m.feeds {
		f.result.Store(result)
		wait.Signal(f.due)
	}
}

func rosterOf(r *record.Match) hall.Roster {
	roster := hall.Roster{Kicked: map[sessioncore.PlayerID]string{}}
	for _, seat := range r.Seats {
		player := sessioncore.PlayerID(seat.Player)
		if seat.KickReason != "" {
			roster.Kicked[player] = seat.KickReason
		}
		if !seat.Released {
			roster.Seats = append(roster.Seats, sessioncore.Seat{
				Player: player, Account: seat.Account, Name: seat.DisplayName, Team: int(seat.Team), Data: seat.Data, Role: seat.Role,
				Carried: seat.Luggage,
			})
		}
	}
	return roster
}
