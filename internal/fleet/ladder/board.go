package ladder

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tickhall/tickhall/internal/fleet/store"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// The refusals of a read.
var (
	ErrNoSeason  = errors.New("the queue has no such season")
	ErrPageToken = errors.New("the page token is not one of this call's")
)

// BoardPage chooses a page of a leaderboard.
type BoardPage struct {
	// Season with no name is the present one, or else the newest.
	Season
	// Present is the season that the queue is in, which may have no match yet. It is empty if the queue is not rated.
	Present   string
	Placement int
	// Account is the reader's. With Around, the page has them in the middle.
	Account string
	Around  bool
	Size    int
	Token   string
}

// place is a point in a leaderboard's order.
type place struct {
	mean     float64
	tiebreak int64
}

var aboveAll = place{math.MaxFloat64, 0}

func (p place) token() string { return fmt.Sprintf("%x_%d", math.Float64bits(p.mean), p.tiebreak) }

func placeOf(token string) (place, error) {
	var p place
	var bits uint64
	_, err := fmt.Sscanf(token, "%x_%d", &bits, &p.tiebreak)
	p.mean = math.Float64frombits(bits)
	if err != nil || p.token() != token || math.IsNaN(p.mean) {
		return p, ErrPageToken
	}
	return p, nil
}

func (e *entry) place() place { return place{e.Mean, e.tiebreak} }

// board reads one season's ranking.
type board struct {
	tx     *store.Tx
	season int64
}

// Leaderboard returns a page in which every standing has its account. With [ErrNoSeason] it has only the seasons.
func Leaderboard(tx *store.Tx, page BoardPage) (*tickhallv1.Leaderboard, error) {
	out := &tickhallv1.Leaderboard{}
	ids := map[string]int64{}
	var id int64
	var name string
	err := tx.Query(`SELECT id, name FROM seasons WHERE game = $1 AND queue = $2 ORDER BY id DESC`, page.Game, page.Queue).
		Each(func() { ids[name], out.Seasons = id, append(out.Seasons, name) }, &id, &name)
	if err != nil {
		return nil, err
	}
	if page.Present != "" && ids[page.Present] == 0 {
		out.Seasons = slices.Insert(out.Seasons, 0, page.Present)
	}
	out.Season = cmp.Or(page.Name, page.Present, cmp.Or(out.Seasons...))
	if !slices.Contains(out.Seasons, out.Season) {
		return out, ErrNoSeason
	}
	entries, err := readEntries(tx, Season{page.Game, page.Queue, out.Season}, []string{page.Account})
	if err != nil {
		return nil, err
	}
	b, own := board{tx, ids[out.Season]}, entries[page.Account]
	rows, err := b.read(page, own)
	if err != nil {
		return nil, err
	}
	if len(rows) > page.Size {
		rows = rows[:page.Size]
		out.NextPageToken = rows[page.Size-1].place().token()
	}
	if out.Season == page.Present && !own.listed && !strings.HasPrefix(own.account, botPrefix) {
		out.PlacementLeft = uint32(max(page.Placement-own.matches, 1))
	}
	return out, b.rank(out, rows, own)
}

// read returns the page's entries, and the next one if there is any.
func (b board) read(page BoardPage, own *entry) ([]entry, error) {
	switch {
	case page.Token != "":
		from, err := placeOf(page.Token)
		if err != nil {
			return nil, err
		}
		return b.below(from, page.Size+1)
	case !page.Around || !own.listed:
		return b.below(aboveAll, page.Size+1)
	}
	above, err := b.walk(`> ($2, $3) ORDER BY mean, tiebreak`, own.place(), page.Size-1)
	if err != nil {
		return nil, err
	}
	below, err := b.below(own.place(), page.Size)
	// Near either end of the board, the other side fills the page.
	above = above[:min(len(above), max((page.Size-1)/2, page.Size-1-len(below)))]
	slices.Reverse(above)
	return slices.Concat(above, []entry{*own}, below), err
}

func (b board) below(from place, n int) ([]entry, error) {
	return b.walk(`< ($2, $3) ORDER BY mean DESC, tiebreak DESC`, from, n)
}

func (b board) walk(direction string, from place, n int) (rows []entry, err error) {
	var row entry
	err = b.tx.Query(`SELECT `+entryColumns+` FROM ratings WHERE season = $1 AND listed AND (mean, tiebreak) `+direction+` LIMIT $4`,
		b.season, from.mean, from.tiebreak, n).Each(func() { rows = append(rows, row) }, row.fields()...)
	return rows, err
}

// rank fills in the standings. Only the page's first rating can have players who are above it or on an earlier page.
func (b board) rank(out *tickhallv1.Leaderboard, rows []entry, own *entry) error {
	var first int
	if len(rows) > 0 {
		first = rows[0].Points()
	}
	var aboveOwn, aboveFirst, downToFirst uint32
	_, err := b.tx.Query(`SELECT COALESCE(SUM(players), 0), COALESCE(SUM(players) FILTER (WHERE points > $2), 0),
		COALESCE(SUM(players) FILTER (WHERE points > $3), 0), COALESCE(SUM(players) FILTER (WHERE points >= $3), 0)
		FROM rating_counts WHERE season = $1`, b.season, own.Points(), first).One(&out.Players, &aboveOwn, &aboveFirst, &downToFirst)
	out.Own = own.standing()
	out.Own.Own = true
	if own.listed {
		out.Own.Rank = aboveOwn + 1
	}
	rank, passed := aboveFirst+1, downToFirst
	for i, e := range rows {
		if e.Points() != first {
			passed++
		}
		if i > 0 && e.Points() != rows[i-1].Points() {
			rank = passed
		}
		s := e.standing()
		s.Rank, s.Own = rank, e.account == own.account
		out.Standings = append(out.Standings, s)
	}
	return err
}
