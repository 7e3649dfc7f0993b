package rules

import (
	_ "embed"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/queues-v1-roles.yaml
var withRoles string

func TestRolesKeepTheOrderOfTheFile(t *testing.T) {
	queues, err := Parse([]byte(withRoles))
	if err != nil {
		t.Fatal(err)
	}
	for name, q := range queues {
		if want := (Roles{{"tank", 1}, {"healer", 1}, {"damage", 2}}); !slices.Equal(q.Roles, want) {
			t.Errorf("%s has %v", name, q.Roles)
		}
	}
}

func TestAMistakeInRolesNamesItsCauseAndRemedy(t *testing.T) {
	const roles = "{tank: 1, healer: 1, damage: 2}"
	for wrong, want := range map[string]string{
		"{tank: 1, healer: 1}":            `line 6: roles fill 2 of a team's 4 seats; name a role for the rest, such as "other: 2"`,
		"{tank: 2, healer: 2, damage: 4}": "line 6: roles have 8 seats, and a team has 4; count the seats of one team",
		"[tank, healer]":                  "line 6: roles is a list; give each role its seats",
		"tank":                            `line 6: roles must hold "key: value" entries`,
		"{tank, healer}":                  `line 6: tank is a role with no number of seats; write "tank: 1"`,
		"{tank: 0, damage: 4}":            `line 6: tank must be a whole number from 1 to 1000, not "0"`,
		"{tank: 1-2, damage: 2}":          `line 6: tank must be a whole number from 1 to 1000, not "1-2"`,
		"{main tank: 4}":                  `line 6: role name "main tank" is not valid`,
		"{tank: 2, Tank: 2}":              "line 6: Tank differs from the role tank only in case",
		"{" + entries(9, "r%d: 1") + "}":  "line 6: roles has too many roles; the limit is 8",
	} {
		if _, err := Parse([]byte(strings.Replace(withRoles, roles, wrong, 1))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %s: got %v, want %s", wrong, err, want)
		}
	}
}
