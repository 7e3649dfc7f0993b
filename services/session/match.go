package session

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tickhall/tickhall/internal/base/wait"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/match/hall"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/sessioncore"
)

const (
	serverMode       = sessioncore.ModeServer | sessioncore.ModeDedicated
	standbyHeadStart = 500 * time.Millisecond
)

// owned is a match that etcd says is this process's, under one epoch. Three goroutines serve it: the tick, the
// clerk who keeps its record, and the guard who looks after its standby. So etcd and peers never delay a tick.
type owned struct {
	*Server
	log *slog.Logger

	record    atomic.Pointer[record.Match]
	rewritten chan struct{}
	// ours ends when the record is finished or no longer this process's.
	ours   context.Context
	disown context.CancelFunc

	// Guarded by the process's mutex.
	match *hall.Match
	seats reservation
}

func (srv *Server) followEvents() {
	for event := range srv.member.Events() {
		srv.mu.Lock()
		switch o := srv.owned[event.Match.Id]; {
		case event.Kind == registry.Offered:
			srv.offered(event.Match)
		case o == nil || o.record.Load().Epoch != event.Match.Epoch:
		case event.Kind == registry.Changed:
			o.record.Store(event.Match)
			wait.Signal(o.rewritten)
		case event.Kind == registry.Gone:
			o.disown()
		}
		srv.mu.Unlock()
	}
}

// offered takes on a match that a lobby has placed here, or that this process has taken over.
func (srv *Server) offered(r *record.Match) {
	isNew := r.Phase == record.Phase_PHASE_OFFERED
	if isNew && !srv.hasRoom(r.Size()) {
		srv.metrics.refused.Inc()
		srv.tasks.Go(func() { _ = srv.member.Refuse(srv.life, r) }) // failing that, the lobby takes it back
		return
	}
	o := &owned{Server: srv, log: srv.cfg.Logger.With("match", r.Id, "epoch", r.Epoch), rewritten: make(chan struct{}, 1)}
	o.record.Store(r)
	o.ours, o.disown = context.WithCancel(srv.life)
	srv.owned[r.Id] = o
	srv.busy++
	begin := o.start
	if s := srv.spares[r.Id]; !isNew {
		srv.dropSpare(s)
		begin = func() (*hall.Match, *tickhallv1.Result) { return o.resume(s) }
	}
	srv.reserve(&o.seats, r.Size())
	srv.tasks.Go(func() { o.serve(begin) })
}

func (o *owned) start() (*hall.Match, *tickhallv1.Result) {
	r := o.record.Load()
	match, err := o.hall.Start(sessioncore.ServerConfig{
		MatchID: r.Id, Epoch: r.Epoch, Seed: r.Seed, Settings: r.Settings, Roster: roster(r), Mode: serverMode,
		TickRate: o.cfg.TickRate, SendRate: o.cfg.SendRate, JoinTimeout: o.cfg.JoinTimeout, Grace: o.cfg.Grace,
	}, nil)
	if err != nil {
		// Refusing would send the same settings round the fleet for ever.
		o.log.Error("cannot start a match; check the queue's settings", "queue", r.Queue, "error", err)
		return nil, &tickhallv1.Result{Outcome: tickhallv1.Outcome_OUTCOME_CRASHED, Reason: "cannot start the match: " + err.Error()}
	}
	return match, nil
}

// accept sends a new match's players here. It first gives the guard a moment to find a standby: until then a
// crash costs nothing, because the lobby places the match again.
func (o *owned) accept(guarded <-chan struct{}) {
	select {
	case <-guarded:
	case <-time.After(standbyHeadStart):
	}
	if r := o.record.Load(); o.member.Accept(o.ours, r) != nil {
		o.disown()
	} else {
		o.log.Info("match started", "queue", r.Queue, "players", len(r.Seats))
	}
}

func roster(r *record.Match) (seats []sessioncore.Seat) {
	for seat := range r.Taken() {
		seats = append(seats, sessioncore.Seat{
			Player: sessioncore.PlayerID(seat.Player), Account: seat.Account, Name: seat.DisplayName, Team: int(seat.Team), Data: seat.Data,
		})
	}
	return seats
}

// obey brings a match into line with its record: the seats, and any orders of an operator.
func (o *owned) obey(match *hall.Match) {
	r, kicked := o.record.Load(), map[sessioncore.PlayerID]string{}
	if r.EndReason != "" {
		match.End(tickhallv1.Outcome_OUTCOME_ENDED, r.EndReason)
	}
	for _, seat := range r.Seats {
		if seat.KickReason != "" {
			kicked[sessioncore.PlayerID(seat.Player)] = seat.KickReason
		}
	}
	match.SetRoster(roster(r), kicked)
}

// serve sees a match from begin, which gives either a match or a result, to the end of its time here.
func (o *owned) serve(begin func() (*hall.Match, *tickhallv1.Result)) {
	defer o.settle()
	defer o.forget()
	match, result := begin()
	if match == nil {
		o.finish(result)
		return
	}
	o.mu.Lock()
	if o.match = match; o.closing {
		endForShutdown(match)
	}
	o.mu.Unlock()
	defer context.AfterFunc(o.life, match.Stop)()

	ticked := make(chan struct{})
	go func() {
		defer close(ticked)
		match.Run()
	}()
	g := &guard{owned: o, match: match, sure: true, tried: make(chan struct{})}
	o.tasks.Go(g.run)
	if o.record.Load().Phase == record.Phase_PHASE_OFFERED {
		o.accept(g.tried)
	}
	if result := o.keepRecord(match); result != nil && o.finish(result) {
		match.Guard(false)
		<-match.Done() // it plays on for a moment
	}
	match.Stop()
	select {
	case <-ticked:
	case <-time.After(time.Second): // game code hangs, and nothing can stop it
	}
}

func (o *owned) forget() {
	o.disown()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.reserve(&o.seats, 0)
	if id := o.record.Load().Id; o.owned[id] == o {
		delete(o.owned, id)
	}
}

// keepRecord keeps the match and its record in step. It returns the result, or nil if the match has moved.
func (o *owned) keepRecord(match *hall.Match) *tickhallv1.Result {
	for {
		select {
		case <-o.rewritten:
			o.obey(match)
		case <-match.Changed():
		case <-match.Done():
			return match.Report().Result
		case <-o.ours.Done():
			return nil
		}
		r, report := o.record.Load(), match.Report()
		if report.Result != nil {
			return report.Result
		}
		// These writes fail only once the match is no longer ours, which the next round finds.
		for seat := range r.Taken() {
			player := sessioncore.PlayerID(seat.Player)
			if player <= report.LastPlayer && !slices.ContainsFunc(report.Seats, func(s sessioncore.Seat) bool { return s.Player == player }) {
				_ = o.member.Release(o.ours, r, seat.Player)
			}
		}
		if report.LastPlayer > 0 && report.Backfill != r.Backfill {
			_ = o.member.SetBackfill(o.ours, r, report.Backfill)
		}
	}
}

// finish records the result, however long etcd takes, and reports whether it is the one that counts.
func (o *owned) finish(result *tickhallv1.Result) bool {
	o.mu.Lock()
	o.reserve(&o.seats, 0) // first, or a lobby that sees the result could offer a match that we refuse
	o.mu.Unlock()
	err := o.member.Finish(o.life, o.record.Load(), result)
	switch {
	case err == nil:
		o.metrics.endedAs(result.Outcome).Inc()
		o.log.Info("match ended", "outcome", result.Outcome, "reason", result.Reason)
	case errors.Is(err, registry.ErrNotOwner):
		o.log.Warn("match ended, but etcd has another owner or a result for it already")
	default:
		o.log.Error("match ended, and its result is lost unless its standby has it", "error", err)
	}
	return err == nil
}
