package simulate

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSheetBytes = 64 << 20
	maxColumns    = 256
	// maxTitleRows is how far down the header may be.
	maxTitleRows = 20
)

// row is a row that is not blank, with its cells trimmed.
type row struct {
	line  int
	cells []string
}

func (r row) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.line, fmt.Sprintf(format, args...))
}

// cell is empty for a column that the file or the row lacks.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// readSheet reads a CSV as spreadsheets save it. The header is the row near the top, under whichever separator,
// that has the most of the known names.
func readSheet(file io.Reader, known []string) (header row, rows []row, err error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSheetBytes+1))
	switch {
	case err != nil:
		return row{}, nil, err
	case len(text) > maxSheetBytes:
		return row{}, nil, fmt.Errorf("the file is over %d MiB; simulate a shorter time", maxSheetBytes>>20)
	case bytes.IndexByte(text, 0) >= 0:
		return row{}, nil, errors.New("this is not a text file; save it as CSV in UTF-8")
	}
	// The CSV reader takes CRLF, but not the lone CR of old Macs.
	if bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\r\n")) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}

	best, separator := 0, ','
	for _, candidate := range ",;\t|" {
		top, _ := readRows(text, candidate, maxTitleRows) // under the wrong separator, quotes go wrong too
		for _, r := range top {
			names := slices.DeleteFunc(slices.Clone(r.cells), func(cell string) bool { return !slices.Contains(known, strings.ToLower(cell)) })
			if len(names) > best {
				best, separator, header = len(names), candidate, r
			}
		}
	}
	if len(header.cells) > maxColumns {
		return row{}, nil, header.errorf("the header has %d columns; keep it to %d", len(header.cells), maxColumns)
	}
	if best == 0 {
		return row{}, nil, fmt.Errorf("line 1: the file has no header; start it with the line %s", strings.Join(known, ","))
	}
	rows, err = readRows(text, separator, len(text))
	return header, slices.DeleteFunc(rows, func(r row) bool { return r.line <= header.line || slices.Equal(r.cells, header.cells) }), err
}

func readRows(text []byte, separator rune, most int) (rows []row, err error) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace, reader.ReuseRecord = separator, -1, separator != '\t', true
	for len(rows) < most {
		cells, err := reader.Read()
		if failure, ok := errors.AsType[*csv.ParseError](err); ok {
			return rows, fmt.Errorf(`line %d: a quote is out of place; put the cell in quotes, and write each " inside it as ""`, failure.StartLine)
		} else if cells == nil {
			break // the end, as nothing else can fail in memory
		}
		r := row{cells: cells}
		r.line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			if !utf8.ValidString(cell) {
				return rows, r.errorf("%.40q is not UTF-8; save the file as CSV in UTF-8", cell)
			}
		}
		for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if len(r.cells) > 0 {
			r.cells = slices.Clone(r.cells)
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// The two ways to write a number. Some, such as 1,500, fit both.
var (
	withPoint = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+)(\.\d*)?([eE][-+]?\d+)?$`)
	withComma = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}([. '’\x{a0}\x{202f}]\d{3})+)(,\d*)?([eE][-+]?\d+)?$`)
)

// numbers reads a file's numbers. It infers the decimal mark from those that are unambiguous.
type numbers struct{ point, comma bool }

func (n *numbers) learn(cell string) {
	if strings.ContainsAny(cell, ".,") {
		point, comma := withPoint.MatchString(cell), withComma.MatchString(cell)
		n.point, n.comma = n.point || point && !comma, n.comma || comma && !point
	}
}

func (n *numbers) read(cell string) (float64, error) {
	if cell == "" {
		return 0, errors.New("is empty; give a number, or remove the row if it is no player")
	}
	cell = strings.Replace(cell, "−", "-", 1)
	point, comma := withPoint.MatchString(cell), withComma.MatchString(cell)
	if point && comma && n.point == n.comma && (strings.Contains(cell, ",") || n.comma && strings.Contains(cell, ".")) {
		return 0, errors.New("could be thousands or a fraction; save it with no thousands separator, and a point for decimals")
	}
	mark := '.'
	if comma && (!point || n.comma) {
		mark = ','
	}
	value, err := strconv.ParseFloat(strings.Map(func(c rune) rune {
		switch {
		case c == mark:
			return '.'
		case strings.ContainsRune("0123456789+-eE", c):
			return c
		}
		return -1
	}, cell), 64)
	if err != nil || !point && !comma {
		return 0, errors.New("is not a number; write one such as 12.5")
	}
	return value, nil
}
