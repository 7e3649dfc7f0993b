package clientsdk

import (
	"context"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// LeaderboardOptions choose a page of a leaderboard. The zero value is the top ten of the queue "default", this season.
type LeaderboardOptions struct {
	Queue  string
	Season string
	// AroundPlayer puts the player in the middle of the page, if they are listed.
	AroundPlayer bool
	// PageSize is at most 100.
	PageSize int
	// PageToken is the NextPageToken of the page before.
	PageToken string
}

// Leaderboard returns a page of a rated queue's ranking. Its Own is the player's rating and rank, wherever they stand.
//
// This, [Lobby.History] and [Lobby.PastMatch] fail with sessioncore.CodeFailedPrecondition if the lobby has no store.
func (l *Lobby) Leaderboard(ctx context.Context, options LeaderboardOptions) (*tickhallv1.Leaderboard, error) {
	var response tickhallv1.GetLeaderboardResponse
	err := l.call(ctx, "RatingService/GetLeaderboard", &tickhallv1.GetLeaderboardRequest{
		Game: l.cfg.Game, Queue: options.Queue, Season: options.Season, AroundPlayer: options.AroundPlayer,
		PageSize: uint32(options.PageSize), PageToken: options.PageToken,
	}, &response)
	return response.Leaderboard, err
}

// HistoryOptions choose a page of the player's past matches. The zero value is the latest ten.
type HistoryOptions struct {
	// PageSize is at most 100.
	PageSize int
	// PageToken is the NextPageToken of the page before.
	PageToken string
}

// History returns a page of the player's past matches in every queue, the latest first.
func (l *Lobby) History(ctx context.Context, options HistoryOptions) (*tickhallv1.History, error) {
	var response tickhallv1.GetHistoryResponse
	err := l.call(ctx, "RatingService/GetHistory", &tickhallv1.GetHistoryRequest{
		Game: l.cfg.Game, PageSize: uint32(options.PageSize), PageToken: options.PageToken,
	}, &response)
	return response.History, err
}

// PastMatch returns one of the player's matches, with all who took part. Call it with the MatchId of [Match.Result] to
// show what the match did to the player's rating: it waits until the lobby has rated the match.
func (l *Lobby) PastMatch(ctx context.Context, matchID string) (*tickhallv1.PastMatch, error) {
	var response tickhallv1.GetPastMatchResponse
	err := l.call(ctx, "RatingService/GetPastMatch", &tickhallv1.GetPastMatchRequest{MatchId: matchID}, &response)
	return response.Match, err
}
