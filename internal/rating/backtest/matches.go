package backtest

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tickhall/tickhall/internal/base/sheet"
)

// maxTeamSize is that of the lobby's largest match.
const maxTeamSize = 100

var (
	columnNames = []string{"date", "team_a", "team_b", "score_a", "score_b"}
	// noScore is what exports have for a match that is yet to be played.
	noScore = []string{"", "-", "–", "—", "na", "n/a", "#n/a", "null", "none", "nan"}
)

// match is a row of the file.
type match struct {
	row     sheet.Row
	date    string
	players [2][]string
	scores  [2]float64
}

// reader knows where each value is in a row.
type reader struct {
	header        sheet.Row
	date          int
	teams, scores [2]int
	numbers       sheet.Numbers
	notes         []string
}

// readMatches returns the file's matches, oldest first.
func readMatches(file io.Reader) (matches []*match, notes []string, err error) {
	header, rows, err := sheet.Read(file, columnNames)
	if err != nil {
		return nil, nil, err
	}
	r, err := newReader(header)
	if err != nil {
		return nil, nil, err
	}
	rows = r.played(rows)
	for _, row := range rows {
		r.numbers.Learn(row.Cell(r.scores[0]))
		r.numbers.Learn(row.Cell(r.scores[1]))
	}
	for _, row := range rows {
		m, err := r.read(row)
		if err != nil {
			return nil, nil, err
		}
		matches = append(matches, m)
	}
	r.noteSpellings(matches)
	sorted, err := sortByDate(matches)
	if err == nil && !slices.Equal(sorted, matches) {
		r.notes = append(r.notes, "the rows are not oldest first, and are rated in the order of their dates")
	}
	return sorted, r.notes, err
}

func newReader(header sheet.Row) (*reader, error) {
	var names []string
	for _, cell := range header.Cells {
		names = append(names, sheet.ColumnName(cell))
	}
	var at []int
	for _, name := range columnNames {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, header.Errorf("there is no column %q; name the columns %s", name, strings.Join(columnNames, ","))
		}
		if slices.Contains(names[i+1:], name) {
			return nil, header.Errorf("column %q is there twice; remove one", name)
		}
		at = append(at, i)
	}
	return &reader{header: header, date: at[0], teams: [2]int(at[1:3]), scores: [2]int(at[3:5])}, nil
}

func (r *reader) note(row sheet.Row, format string, args ...any) {
	r.notes = append(r.notes, row.Errorf(format, args...).Error())
}

// played leaves out totals, and the rows that have neither score.
func (r *reader) played(rows []sheet.Row) (played []sheet.Row) {
	var unplayed []sheet.Row
	for _, row := range rows {
		lacks := func(column int) bool { return slices.Contains(noScore, strings.ToLower(row.Cell(column))) }
		switch {
		case lacks(r.scores[0]) && lacks(r.scores[1]):
			unplayed = append(unplayed, row)
		case row.Cell(r.teams[1]) == "" && slices.ContainsFunc(row.Cells, sheet.IsTotal):
			r.note(row, "a row of totals is left out")
		default:
			played = append(played, row)
		}
	}
	if len(unplayed) > 0 {
		r.note(unplayed[0], "a row with no score is left out (%d in all)", len(unplayed))
	}
	return played
}

func (r *reader) read(row sheet.Row) (*match, error) {
	if len(row.Cells) > len(r.header.Cells) {
		return nil, row.Errorf("the row has %d cells and the header %d; put quotes around any cell with a separator in it", len(row.Cells), len(r.header.Cells))
	}
	m := &match{row: row, date: row.Cell(r.date)}
	var seen []string
	for side := range 2 {
		wrong := func(column int, problem error) error {
			return row.Errorf("%s %.40q %v", r.header.Cells[column], row.Cell(column), problem)
		}
		var err error
		m.players[side], err = splitTeam(row.Cell(r.teams[side]))
		if err != nil {
			return nil, wrong(r.teams[side], err)
		}
		m.scores[side], err = r.numbers.Read(row.Cell(r.scores[side]))
		if err != nil {
			return nil, wrong(r.scores[side], err)
		}
		for _, name := range m.players[side] {
			if slices.Contains(seen, name) {
				return nil, row.Errorf("%.40q is in the match twice; give each player a name of their own", name)
			}
			seen = append(seen, name)
		}
	}
	return m, nil
}

func splitTeam(cell string) (names []string, err error) {
	for name := range strings.SplitSeq(norm.NFC.String(cell), "+") {
		name = strings.Join(strings.Fields(name), " ")
		if name == "" || len(names) == maxTeamSize {
			return nil, fmt.Errorf("is not a team; give 1 to %d names, with a + between them", maxTeamSize)
		}
		names = append(names, name)
	}
	return names, nil
}

// noteSpellings points out the first name that is nearly another. They may well be two players, so they stay two.
func (r *reader) noteSpellings(matches []*match) {
	spellings := map[string]string{}
	for _, m := range matches {
		for _, name := range slices.Concat(m.players[0], m.players[1]) {
			folded := strings.TrimRight(strings.ToLower(norm.NFKC.String(name)), ".")
			spellings[folded] = cmp.Or(spellings[folded], name)
			if spellings[folded] != name {
				r.note(m.row, "%+.40q and %+.40q count as two players; spell them alike if they are one", name, spellings[folded])
				return
			}
		}
	}
}
