package bridge

import (
	"context"

	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// LeaderboardOptions chooses a page of a leaderboard.
type LeaderboardOptions struct {
	Queue        string `json:"queue" doc:"Empty means the queue default."`
	Season       string `json:"season" doc:"Empty means the present one."`
	AroundPlayer bool   `json:"aroundPlayer" doc:"Puts the player in the middle of the page, if they are listed."`
	PageSize     int    `json:"pageSize" doc:"The default is 10, and the most 100."`
	PageToken    string `json:"pageToken" doc:"The nextPageToken of the page before."`
}

// HistoryOptions chooses a page of the player's past matches.
type HistoryOptions struct {
	PageSize  int    `json:"pageSize" doc:"The default is 10, and the most 100."`
	PageToken string `json:"pageToken" doc:"The nextPageToken of the page before."`
}

// PastMatchOptions names a match that the player was in.
type PastMatchOptions struct {
	MatchID string `json:"matchId" doc:"That of a result, or of a match in the history."`
}

func leaderboard(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args LeaderboardOptions) (*tickhallv1.Leaderboard, error) {
	return lobby.Leaderboard(ctx, clientsdk.LeaderboardOptions{
		Queue: args.Queue, Season: args.Season, AroundPlayer: args.AroundPlayer, PageSize: args.PageSize, PageToken: args.PageToken,
	})
}

func history(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args HistoryOptions) (*tickhallv1.History, error) {
	return lobby.History(ctx, clientsdk.HistoryOptions{PageSize: args.PageSize, PageToken: args.PageToken})
}

func pastMatch(ctx context.Context, _ *task, lobby *clientsdk.Lobby, args PastMatchOptions) (*tickhallv1.PastMatch, error) {
	return lobby.PastMatch(ctx, args.MatchID)
}
