package lobby

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const maxReasonBytes = 200

func (s operatorAPI) DrainProcess(ctx context.Context, r *tickhallv1.DrainProcessRequest) (*tickhallv1.DrainProcessResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := s.registry.OrderDrain(ctx, r.Name); err != nil {
		return nil, err
	}
	log.Info("an operator drained a process", "process", r.Name)
	return &tickhallv1.DrainProcessResponse{}, nil
}

func (s operatorAPI) EndMatch(ctx context.Context, r *tickhallv1.EndMatchRequest) (*tickhallv1.EndMatchResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := checkText("reason", r.Reason, maxReasonBytes); err != nil {
		return nil, err
	}
	var match *record.Match
	err = s.view.Find(ctx, func(state *registry.State) (err error) {
		match, err = state.MatchCalled(r.MatchId)
		return err
	})
	if err != nil {
		return nil, err
	}
	reason := cmp.Or(r.Reason, "an operator ended the match")
	since, err := s.view.OrderEnd(ctx, match.Id, reason)
	if err != nil {
		return nil, err
	}
	log.Info("an operator ended a match", "match", match.Id, "reason", r.Reason)
	if since == 0 {
		return &tickhallv1.EndMatchResponse{Effect: tickhallv1.EndMatchResponse_EFFECT_CANCELLED}, nil
	}
	var response *tickhallv1.EndMatchResponse
	enforced := make(chan error, 1)
	go func() { // it outlives a caller who does not wait
		var err error
		response, err = s.enforceEnd(match.Id, reason, since)
		enforced <- err
	}()
	var lastMoment <-chan time.Time
	if deadline, limited := ctx.Deadline(); limited {
		lastMoment = time.After(time.Until(deadline) * 4 / 5)
	}
	select {
	case err := <-enforced:
		return response, err
	case <-lastMoment:
		return &tickhallv1.EndMatchResponse{Effect: tickhallv1.EndMatchResponse_EFFECT_PENDING}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *Server) enforceEnd(match, reason string, since int64) (*tickhallv1.EndMatchResponse, error) {
	response, err := s.view.EnforceEnd(s.life, match, reason, since, s.cfg.endPatience)
	switch {
	case err != nil:
		s.log.Warn("cannot confirm the end of a match; end it again if the status lists it", "match", match, "error", err)
	case response.Effect == tickhallv1.EndMatchResponse_EFFECT_FORCED:
		s.log.Warn("match ended without its session process, which did not answer", "match", match)
	}
	return response, err
}

func checkOrder(account, reason string) error {
	return cmp.Or(checkPlayer(&tickhallv1.Player{Account: account}), checkText("reason", reason, maxReasonBytes))
}

func (s operatorAPI) KickPlayer(ctx context.Context, r *tickhallv1.KickPlayerRequest) (*tickhallv1.KickPlayerResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(r.Account, r.Reason); err != nil {
		return nil, err
	}
	match, err := s.view.Kick(ctx, r.Account, r.Reason)
	if err != nil {
		return nil, err
	}
	log.Info("an operator kicked a player", "account", r.Account, "match", match, "reason", r.Reason)
	return &tickhallv1.KickPlayerResponse{MatchId: match}, nil
}

func (s operatorAPI) BanPlayer(ctx context.Context, r *tickhallv1.BanPlayerRequest) (*tickhallv1.BanPlayerResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(r.Ban.GetAccount(), r.Ban.GetReason()); err != nil {
		return nil, err
	}
	account, ban := r.Ban.Account, &record.Ban{Reason: cmp.Or(r.Ban.Reason, "no reason was given"), Operator: r.Operator}
	if expires := r.Ban.ExpireTime; expires != nil {
		if !expires.IsValid() || !expires.AsTime().After(time.Now()) {
			return nil, invalid("expire_time is not in the future; give one that is, or none for a ban without end")
		}
		ban.DeadlineMs = expires.AsTime().UnixMilli()
	}
	if r.OnlyIfKnown {
		if _, err := s.knownPlayer(ctx, account); err != nil {
			return nil, err
		}
	}
	// The ban comes first, or the player could queue again in between.
	if err := s.view.Ban(ctx, account, ban); err != nil {
		return nil, err
	}
	match, err := s.view.Kick(ctx, account, "you are banned: "+ban.Reason)
	if err != nil && !errors.Is(err, registry.ErrNotPlaying) {
		return nil, err
	}
	// A banned member would keep a party from queueing, and could not leave it.
	if err := s.view.LeaveParty(ctx, account); err != nil {
		return nil, err
	}
	log.Info("an operator banned a player", "account", account, "match", match, "reason", r.Ban.Reason)
	return &tickhallv1.BanPlayerResponse{MatchId: match}, nil
}

func (s operatorAPI) UnbanPlayer(ctx context.Context, r *tickhallv1.UnbanPlayerRequest) (*tickhallv1.UnbanPlayerResponse, error) {
	log, err := s.orderLog(ctx, r.Operator)
	if err != nil {
		return nil, err
	}
	if err := s.view.Unban(ctx, r.Account); err != nil {
		return nil, err
	}
	log.Info("an operator lifted a ban", "account", r.Account)
	return &tickhallv1.UnbanPlayerResponse{}, nil
}

func (s operatorAPI) ListBans(ctx context.Context, r *tickhallv1.ListBansRequest) (*tickhallv1.ListBansResponse, error) {
	if err := s.view.Sync(ctx); err != nil {
		return nil, err
	}
	var bans map[string]*record.Ban
	s.view.Read(func(state *registry.State) { bans = maps.Clone(state.Bans) })
	now := time.Now()
	maps.DeleteFunc(bans, func(_ string, ban *record.Ban) bool { return !ban.Holds(now) })
	accounts, next, err := page(bans, r.PageToken, maxPageSize)
	out := &tickhallv1.ListBansResponse{NextPageToken: next}
	for _, account := range accounts {
		out.Bans = append(out.Bans, describeBan(account, bans[account]))
	}
	return out, err
}

func describeBan(account string, ban *record.Ban) *tickhallv1.Ban {
	out := &tickhallv1.Ban{Account: account, Reason: ban.Reason, BannedBy: ban.Operator}
	if ban.DeadlineMs != 0 {
		out.ExpireTime = timestamppb.New(time.UnixMilli(ban.DeadlineMs))
	}
	return out
}

// checkBan goes by the replica's copy, which may lag a moment. Creating a ticket checks against etcd itself.
func (s *Server) checkBan(account string) (err error) {
	s.view.Read(func(state *registry.State) { err = state.CheckBan(account) })
	return err
}
