package sheet

import (
	"testing"
	"time"
)

func TestDatesAreReadAsPeopleWriteThem(t *testing.T) {
	for want, cells := range map[string][]string{
		"2024-03-04 00:00:00": {
			"2024-03-04", "2024/3/4", "20240304", "04/03/2024", "4.3.24", "4 March 2024", "04-Mar-24", "Mar 4, 2024",
			"Monday, March 4th, 2024", "45355", "1709510400", "1709510400000", "2024-03-04 12:00 AM",
		},
		"2024-03-04 18:00:00": {
			"2024-03-04T18:00:00Z", "2024-03-04 18:00", "4/3/2024 6:00 PM", "2024-03-04T20:30:00.000+02:30", "2024-03-04 13:00:00-05", "45355,75",
		},
		"1987-03-04 00:00:00": {"4/3/87"},
	} {
		for _, cell := range cells {
			got, err := ReadDate(cell, DayFirst, 2020)
			if err != nil || got.Format(time.DateTime) != want {
				t.Errorf("%q is %v (%v), want %s", cell, got, err, want)
			}
		}
	}
	if got, _ := ReadDate("04/03/2024", MonthFirst, 2020); got.Month() != time.April {
		t.Errorf("with the month first, 04/03/2024 is %v", got)
	}
	for _, cell := range []string{"", "soon", "March", "2024-02-30", "03/13/2024", "1/2/3/4", "1/2/345", "1/1/99999999999999999999"} {
		if got, err := ReadDate(cell, DayFirst, 2020); err == nil {
			t.Errorf("%q is read as %v", cell, got)
		}
	}
}
