package model

import (
	"regexp"
	"strings"
)

var (
	wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// Snake turns any name into an identifier of ASCII: DashCharges and dash-charges both become dash_charges.
// The names in a game's C header come from it, so it must not change.
func Snake(name string) string {
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1${3}_$2$4"))
	name = strings.Trim(notInName.ReplaceAllString(name, "_"), "_")
	if name == "" || name[0] <= '9' {
		return "x" + name
	}
	return name
}

// Stem returns what a game's C names, its header and its library are named after.
func Stem(game string) string {
	name := Snake(game)
	if name == "th" || name == "tickhall" {
		name += "_game"
	}
	return name
}

// Pascal is [Snake] in another case: dash-charges becomes DashCharges, and UserID becomes UserId.
func Pascal(name string) string {
	var b strings.Builder
	for word := range strings.SplitSeq(Snake(name), "_") {
		b.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return b.String()
}

// Scope is the names in use in one namespace of generated code.
type Scope map[string]bool

// NewScope returns a scope in which some words, parted by spaces, are taken.
func NewScope(reserved string) Scope {
	s := Scope{}
	for word := range strings.FieldsSeq(reserved) {
		s[word] = true
	}
	return s
}

// Claim returns name, with underscores added until it is free.
func (s Scope) Claim(name string) string {
	for s[name] {
		name += "_"
	}
	s[name] = true
	return name
}
