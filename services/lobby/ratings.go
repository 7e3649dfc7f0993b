package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/tickhall/tickhall/internal/fleet/ladder"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

const (
	ratingService = "tickhall.v1.RatingService"

	// The rows on a page of a leaderboard or a history.
	defaultRows, maxRows = 10, 100
	// maxCatchUp is how long a list waits for the caller's latest match, before it is given without.
	maxCatchUp = time.Second
)

type ratingAPI struct {
	tickhallv1grpc.UnsafeRatingServiceServer
	*Server
}

func (s ratingAPI) GetLeaderboard(ctx context.Context, r *tickhallv1.GetLeaderboardRequest) (*tickhallv1.GetLeaderboardResponse, error) {
	page := ladder.BoardPage{
		Season: ladder.Season{Game: r.Game, Queue: cmp.Or(r.Queue, "default"), Name: r.Season},
		Around: r.AroundPlayer, Size: int(cmp.Or(r.PageSize, defaultRows)), Token: r.PageToken,
	}
	err := cmp.Or(checkList(r.Game, r.PageSize, r.PageToken), asInvalid(registry.CheckName("queue", page.Queue)),
		checkText("season", r.Season, maxLabelBytes))
	if err != nil {
		return nil, err
	}
	q, unknown := s.queues.Load().Find(page.Queue)
	if unknown == nil && q.Rating != nil {
		page.Present, page.Placement = q.Rating.Season, q.Rating.Placement
	}
	s.catchUp(ctx)
	var board *tickhallv1.Leaderboard
	err = s.readOwn(ctx, func(tx *store.Tx, account string) (err error) {
		page.Account = account
		board, err = ladder.Leaderboard(tx, page)
		return err
	})
	switch noSeason := errors.Is(err, ladder.ErrNoSeason); {
	case noSeason && len(board.Seasons) > 0:
		return nil, refuse(codes.NotFound, "queue %s has no season %.40q; %s", page.Queue, r.Season, rules.Suggest(r.Season, board.Seasons))
	case noSeason && unknown != nil:
		return nil, refuse(codes.NotFound, "%v", unknown)
	case noSeason:
		return nil, refuse(codes.FailedPrecondition, `queue %s is not rated; choose one with "rating: true"`, page.Queue)
	case err != nil:
		return nil, err
	}
	for _, standing := range board.Standings {
		if !standing.Own && !isBackend(ctx) {
			standing.Account = ""
		}
	}
	return &tickhallv1.GetLeaderboardResponse{Leaderboard: board}, nil
}

func (s ratingAPI) GetHistory(ctx context.Context, r *tickhallv1.GetHistoryRequest) (*tickhallv1.GetHistoryResponse, error) {
	if err := checkList(r.Game, r.PageSize, r.PageToken); err != nil {
		return nil, err
	}
	s.catchUp(ctx)
	response := &tickhallv1.GetHistoryResponse{}
	err := s.readOwn(ctx, func(tx *store.Tx, account string) (err error) {
		response.History, err = ladder.History(tx, r.Game, account, int(cmp.Or(r.PageSize, defaultRows)), r.PageToken)
		return err
	})
	return response, err
}

func (s ratingAPI) GetPastMatch(ctx context.Context, r *tickhallv1.GetPastMatchRequest) (*tickhallv1.GetPastMatchResponse, error) {
	if err := checkText("match_id", r.MatchId, maxLabelBytes); err != nil {
		return nil, err
	}
	var match *tickhallv1.PastMatch
	read := func(tx *store.Tx, account string) (err error) {
		match, err = ladder.PastMatch(tx, r.MatchId, account)
		return err
	}
	err := s.readOwn(ctx, read)
	if err == nil && match == nil {
		err = s.awaitOwnMatch(ctx, r.MatchId)
	}
	if err == nil && match == nil {
		err = s.readOwn(ctx, read)
	}
	if err != nil {
		return nil, err
	}
	if match == nil {
		return nil, refuse(codes.NotFound, "you have played no match %.40q; give the match_id of a result, or of a match in your history", r.MatchId)
	}
	for _, p := range match.Players {
		if p.Player != match.Own.Player && !isBackend(ctx) {
			p.Account = ""
		}
	}
	return &tickhallv1.GetPastMatchResponse{Match: match}, nil
}

func checkList(game string, pageSize uint32, pageToken string) error {
	switch {
	case game == "":
		return invalid("the request names no game; set game")
	case pageSize > maxRows:
		return invalid("page_size is %d; keep it to %d, and ask for more with page_token", int32(pageSize), maxRows)
	}
	return cmp.Or(checkText("game", game, maxLabelBytes), checkText("page_token", pageToken, maxLabelBytes))
}

// readOwn reads the store for the caller, whose token may be that of a guest who has been linked since.
func (s *Server) readOwn(ctx context.Context, read func(tx *store.Tx, account string) error) error {
	err := s.readStore(ctx, func(tx *store.Tx) error {
		linked, err := tx.LinkOf(caller(ctx).Account)
		if err != nil {
			return err
		}
		return read(tx, cmp.Or(linked, caller(ctx).Account))
	})
	if errors.Is(err, ladder.ErrPageToken) {
		return invalid("%v; give the next_page_token of the page before, or none", err)
	}
	return err
}

// catchUp lets a player see the match that they have just finished. A list is worth having without it, so this cannot fail.
func (s *Server) catchUp(ctx context.Context) {
	if s.store == nil || !s.contact.live() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, maxCatchUp)
	defer cancel()
	_ = s.view.Sync(ctx)
	var unstored []string
	s.view.Read(func(state *registry.State) { unstored = state.Backlog.Of(caller(ctx).Account) })
	_ = s.awaitStored(ctx, unstored...)
}

// awaitOwnMatch waits for a match of the caller's that is on its way to the store. It also waits a while for one that
// still runs, since players can be told a result before etcd has it.
func (s *Server) awaitOwnMatch(ctx context.Context, id string) error {
	if err := s.view.Sync(ctx); err != nil {
		return err
	}
	account := caller(ctx).Account
	var finished, running bool
	look := func(state *registry.State) {
		finished = slices.Contains(state.Backlog.Of(account), id)
		running = !finished && slices.ContainsFunc(state.Matches[id].GetSeats(), func(seat *record.Seat) bool { return seat.Account == account })
	}
	s.view.Read(look)
	if !finished && !running {
		return nil
	}
	err := s.awaitStored(ctx, id)
	s.view.Read(look)
	if running {
		return refuse(codes.FailedPrecondition, "match %s has not ended; ask again when it has", id)
	}
	return err
}
