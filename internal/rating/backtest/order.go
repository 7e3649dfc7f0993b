package backtest

import (
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/sheet"
)

// timeline is the matches under one reading of their dates.
type timeline struct {
	// matches is oldest first, or nil if this reading fails.
	matches []*match
	// sorted says that the file had them oldest first or newest first.
	sorted bool
	// read counts the dates before the one that gave err.
	read int
	err  error
}

// sortByDate puts matches oldest first. Dates may have the day first or the month; which, matters only if it changes the order.
func sortByDate(matches []*match) ([]*match, error) {
	day, month := readTimeline(matches, sheet.DayFirst), readTimeline(matches, sheet.MonthFirst)
	switch {
	case day.read > month.read:
		return day.matches, day.err
	case month.read > day.read || month.err != nil || month.sorted && !day.sorted:
		return month.matches, month.err
	case day.sorted && !month.sorted:
		return day.matches, nil
	}
	for i, m := range day.matches {
		if m != month.matches[i] {
			return nil, m.row.Errorf("date %.40q could have the day first or the month, and the order of the matches depends on it; write dates as 2024-12-31", m.date)
		}
	}
	return day.matches, nil
}

func readTimeline(matches []*match, order sheet.DateOrder) timeline {
	dates := make(map[*match]time.Time, len(matches))
	year := 2000
	for i, m := range matches {
		date, err := sheet.ReadDate(m.date, order, year)
		if err != nil {
			return timeline{read: i, err: m.row.Errorf("date %.40q %v", m.date, err)}
		}
		dates[m], year = date, date.Year()
	}
	byDate := func(a, b *match) int { return dates[a].Compare(dates[b]) }
	t := timeline{matches: slices.Clone(matches), read: len(matches), sorted: true}
	if slices.IsSortedFunc(t.matches, byDate) {
		return t
	}
	// A file that is newest first has the matches of one day that way too.
	slices.Reverse(t.matches)
	if slices.IsSortedFunc(t.matches, byDate) {
		return t
	}
	t.matches, t.sorted = slices.SortedStableFunc(slices.Values(matches), byDate), false
	return t
}
