package cli

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// printable keeps text from players, games and servers from steering a terminal, or from passing for another line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// printRow writes a line of a tabwriter's table.
func printRow(w io.Writer, cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = printable(fmt.Sprint(cell))
	}
	fmt.Fprintln(w, strings.Join(texts, "\t"))
}
