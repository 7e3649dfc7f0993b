package sheet

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
)

// The two ways to write a number. Some, such as 1,500, fit both.
var (
	withPoint = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+)(\.\d*)?([eE][-+]?\d+)?$`)
	withComma = regexp.MustCompile(`^[-+]?(\d*|[1-9]\d{0,2}([. '’\x{a0}\x{202f}]\d{3})+)(,\d*)?([eE][-+]?\d+)?$`)
)

// Numbers reads a file's numbers. It infers the decimal mark from those that are unambiguous.
type Numbers struct{ point, comma bool }

// Learn takes note of a number. Give it all of them before the first Read.
func (n *Numbers) Learn(cell string) {
	if strings.ContainsAny(cell, ".,") {
		point, comma := withPoint.MatchString(cell), withComma.MatchString(cell)
		n.point, n.comma = n.point || point && !comma, n.comma || comma && !point
	}
}

// Read returns a cell's number. Its error continues a sentence that starts with the cell.
func (n *Numbers) Read(cell string) (float64, error) {
	if cell == "" {
		return 0, errors.New("is empty; give a number, or remove the row")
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
