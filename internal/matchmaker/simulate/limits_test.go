package simulate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/base/sheet"
)

func TestLimitsOfATicketFile(t *testing.T) {
	q := queue("{teams: 2, team_size: 1}")
	for _, c := range []struct {
		limit int
		file  func(n int) string
		words string
	}{
		{sheet.MaxBytes, func(n int) string {
			var file strings.Builder
			file.Grow(n)
			file.WriteString("player,arrival,note")
			for i, note := 0, strings.Repeat("x", 1<<16); file.Len() < n; i++ {
				fmt.Fprintf(&file, "\np%d,0,", i)
				file.WriteString(note[:min(len(note), n-file.Len())])
			}
			return file.String()
		}, "over 64 MiB"},
		{sheet.MaxColumns, func(n int) string { return "player" + strings.Repeat(",", n-1) + "arrival" }, "keep it to 256"},
		{sheet.MaxTitleRows, func(n int) string { return strings.Repeat("title\n", n-1) + "player,arrival" }, "no header"},
		{maxArrival, func(n int) string { return fmt.Sprint("player,arrival\na,", n) }, "out of range"},
	} {
		if _, err := readTickets(strings.NewReader(c.file(c.limit)), q); err != nil {
			t.Errorf("%s: at the limit: %v", c.words, err)
		}
		if _, err := readTickets(strings.NewReader(c.file(c.limit+1)), q); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("past the limit: got %v, want %s", err, c.words)
		}
	}
}
