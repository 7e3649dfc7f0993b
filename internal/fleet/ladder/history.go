package ladder

import (
	"database/sql"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/tickhall/tickhall/internal/fleet/store"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// readParts returns a match for each row of participants that a clause picks, with that row as its Own.
func readParts(tx *store.Tx, clause string, args ...any) (matches []*tickhallv1.PastMatch, err error) {
	var (
		id, queue, season, account, name string
		outcome                          int32
		createdMs, endedMs, score        int64
		player, team, rank               uint32
		late                             bool
		before, after                    sql.NullInt32
	)
	query := tx.Query(`SELECT id, queue, season, outcome, created_ms, ended_ms, account, player, display_name, team, rank, score, late,
		rating_before, rating_after FROM participants JOIN past_matches ON id = match_id `+clause, args...)
	err = query.Each(func() {
		own := &tickhallv1.Participant{Account: account, Player: player, DisplayName: name, Team: team, Rank: rank, Score: score, JoinedLate: late}
		if before.Valid {
			own.Rating = &tickhallv1.RatingChange{Before: before.Int32, After: after.Int32}
		}
		matches = append(matches, &tickhallv1.PastMatch{
			MatchId: id, Queue: queue, Season: season, Outcome: tickhallv1.Outcome(outcome), Own: own,
			CreateTime: timestamppb.New(time.UnixMilli(createdMs)), EndTime: timestamppb.New(time.UnixMilli(endedMs)),
		})
	}, &id, &queue, &season, &outcome, &createdMs, &endedMs, &account, &player, &name, &team, &rank, &score, &late, &before, &after)
	return matches, err
}

// History returns a page of an account's matches in a game, the latest first.
func History(tx *store.Tx, game, account string, size int, token string) (*tickhallv1.History, error) {
	endedMs, id := int64(math.MaxInt64), ""
	if token != "" {
		var ended string
		var err error
		ended, id, _ = strings.Cut(token, "_")
		endedMs, err = strconv.ParseInt(ended, 10, 64)
		if err != nil || id == "" {
			return nil, ErrPageToken
		}
	}
	matches, err := readParts(tx, `WHERE account = $1 AND game = $2 AND (ended_ms, match_id) < ($3, $4)
		ORDER BY ended_ms DESC, match_id DESC LIMIT $5`, account, game, endedMs, id, size+1)
	page := &tickhallv1.History{Matches: matches[:min(len(matches), size)]}
	if len(matches) > size {
		last := matches[size-1]
		page.NextPageToken = fmt.Sprintf("%d_%s", last.EndTime.AsTime().UnixMilli(), last.MatchId)
	}
	return page, err
}

// PastMatch returns a match with all its players and their accounts, or nil unless the given account is among them.
func PastMatch(tx *store.Tx, id, account string) (own *tickhallv1.PastMatch, err error) {
	parts, err := readParts(tx, `WHERE match_id = $1 ORDER BY player`, id)
	var players []*tickhallv1.Participant
	for _, part := range parts {
		players = append(players, part.Own)
		if part.Own.Account == account {
			own = part
		}
	}
	if own != nil {
		own.Players = players
	}
	return own, err
}
