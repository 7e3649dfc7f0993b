// Package sheet reads CSV files as people and their spreadsheets save them.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits of a file.
const (
	MaxBytes   = 64 << 20
	MaxColumns = 256
	// MaxTitleRows is how far down the header may be.
	MaxTitleRows = 20
)

// Row is a row that is not blank, with its cells trimmed.
type Row struct {
	Line  int
	Cells []string
}

// Errorf returns an error that starts with the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.Line, fmt.Sprintf(format, args...))
}

// Cell is empty for a column that the file or the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// IsTotal says whether a cell is what a spreadsheet calls a row of totals.
func IsTotal(cell string) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average"}, strings.ToLower(cell))
}

// ColumnName gives a header's cell the form of a known name: "Team A" is team_a.
func ColumnName(cell string) string { return strings.Join(strings.Fields(strings.ToLower(cell)), "_") }

// Read reads a CSV as spreadsheets save it. The header is the row near the top, under whichever separator,
// that has the most of the known names.
func Read(file io.Reader, known []string) (header Row, rows []Row, err error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	switch {
	case err != nil:
		return Row{}, nil, err
	case len(text) > MaxBytes:
		return Row{}, nil, fmt.Errorf("the file is over %d MiB; use a shorter time", MaxBytes>>20)
	case bytes.IndexByte(text, 0) >= 0:
		return Row{}, nil, errors.New("this is not a text file; save it as CSV in UTF-8")
	}
	// The CSV reader takes CRLF, but not the lone CR of old Macs.
	if bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\r\n")) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}

	best, separator := 0, ','
	for _, candidate := range ",;\t|" {
		top, _ := readRows(text, candidate, MaxTitleRows) // under the wrong separator, quotes go wrong too
		for _, r := range top {
			names := slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return !slices.Contains(known, ColumnName(cell)) })
			if len(names) > best {
				best, separator, header = len(names), candidate, r
			}
		}
	}
	if len(header.Cells) > MaxColumns {
		return Row{}, nil, header.Errorf("the header has %d columns; keep it to %d", len(header.Cells), MaxColumns)
	}
	if best == 0 {
		return Row{}, nil, fmt.Errorf("line 1: the file has no header; start it with the line %s", strings.Join(known, ","))
	}
	rows, err = readRows(text, separator, len(text))
	return header, slices.DeleteFunc(rows, func(r Row) bool { return r.Line <= header.Line || slices.Equal(r.Cells, header.Cells) }), err
}

func readRows(text []byte, separator rune, most int) (rows []Row, err error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = separator, -1, separator != '\t', true
	for len(rows) < most {
		cells, err := reader.Read()
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			return rows, fmt.Errorf(`line %d: a quote is out of place; put the cell in quotes, and write each " inside it as ""`, failure.StartLine)
		} else if cells == nil {
			break // the end, as nothing else can fail in memory
		}
		r := Row{Cells: cells}
		r.Line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			if !utf8.ValidString(cell) {
				return rows, r.Errorf("%.40q is not UTF-8; save the file as CSV in UTF-8", cell)
			}
		}
		for len(r.Cells) > 0 && r.Cells[len(r.Cells)-1] == "" {
			r.Cells = r.Cells[:len(r.Cells)-1]
		}
		if len(r.Cells) > 0 {
			r.Cells = slices.Clone(r.Cells)
			rows = append(rows, r)
		}
	}
	return rows, nil
}
