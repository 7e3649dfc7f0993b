package sheet

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// DateOrder says how to read a date such as 01/02/2024.
type DateOrder int

// The two ways.
const (
	DayFirst DateOrder = iota
	MonthFirst
)

var (
	clockPattern  = regexp.MustCompile(`[t ,]+(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:z|utc|gmt|([-+])(\d\d):?(\d\d)?)?$`)
	serialPattern = regexp.MustCompile(`^-?\d{1,5}([.,]\d+)?$`)
	unixPattern   = regexp.MustCompile(`^\d{9,10}(\d{3})?$`)
	packedPattern = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)$`)
	partPattern   = regexp.MustCompile(`\d+|[a-z]{3,}`)

	errNoDate = errors.New("is not a date; write it as 2024-12-31")
)

// ReadDate reads a date, with or without a time of day, or a spreadsheet's number of days, or a Unix time. A year of
// two digits is taken as the nearest to a given one. Its error continues a sentence that starts with the cell.
func ReadDate(cell string, order DateOrder, nearYear int) (time.Time, error) {
	cell = strings.ToLower(strings.Join(strings.Fields(cell), " "))
	switch {
	case serialPattern.MatchString(cell):
		days, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return time.Date(1899, time.December, 30, 0, 0, int(days*24*3600), 0, time.UTC), nil
	case unixPattern.MatchString(cell) && len(cell) > 10:
		return time.UnixMilli(number(cell)).UTC(), nil
	case unixPattern.MatchString(cell):
		return time.Unix(number(cell), 0).UTC(), nil
	}
	cell, clock := cutClock(cell)
	year, month, day := splitDate(packedPattern.ReplaceAllString(cell, "$1-$2-$3"), order)
	y, m, d := int(number(year)), time.Month(number(month)), int(number(day))
	if len(year) == 2 {
		y += (nearYear - y + 50) / 100 * 100
	}
	date := time.Date(y, m, d, 0, 0, 0, 0, time.UTC)
	if len(year) != 2 && len(year) != 4 || date.Month() != m || date.Day() != d {
		return time.Time{}, errNoDate
	}
	return date.Add(clock), nil
}

// number is 0 for a part that is absent.
func number(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// cutClock takes the time of day off a date, and gives it in UTC if it has a zone.
func cutClock(cell string) (date string, clock time.Duration) {
	found := clockPattern.FindStringSubmatch(cell)
	if found == nil {
		return cell, 0
	}
	hour, minute, half, sign := number(found[1]), number(found[2]), found[4], found[5]
	seconds, _ := time.ParseDuration(strings.Replace(found[3], ",", ".", 1) + "s") // 0 if they are absent
	if half != "" {
		hour %= 12
	}
	if half == "pm" {
		hour += 12
	}
	zone := 60*number(found[6]) + number(found[7])
	if sign == "-" {
		zone = -zone
	}
	return strings.TrimSuffix(cell, found[0]), time.Duration(60*hour+minute-zone)*time.Minute + seconds
}

// splitDate returns a date's parts as digits, or nothing. Words that name no month, such as weekdays, are passed over.
func splitDate(date string, order DateOrder) (year, month, day string) {
	var parts []string
	for _, part := range partPattern.FindAllString(date, -1) {
		if part[0] <= '9' {
			parts = append(parts, part)
		} else if named, err := time.Parse("Jan", part[:3]); err == nil {
			month = named.Format("1")
		}
	}
	if month != "" {
		parts = slices.Insert(parts, min(1, len(parts)), month)
	}
	switch {
	case len(parts) != 3:
		return "", "", ""
	case len(parts[0]) == 4:
		return parts[0], parts[1], parts[2]
	case month != "" || order == DayFirst:
		return parts[2], parts[1], parts[0]
	}
	return parts[2], parts[0], parts[1]
}
