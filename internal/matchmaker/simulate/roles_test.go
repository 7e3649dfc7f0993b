package simulate

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

var (
	dungeon     = queue("{teams: 1, team_size: 4, roles: {tank: 1, healer: 1, damage: 2}}")
	roleTickets = string(must(os.ReadFile("testdata/roles.csv")))
)

func TestAReportSaysWhoGotEachRoleAndHowLongEachWaited(t *testing.T) {
	r := simulated(dungeon, roleTickets)
	want := []Match{{At: 10, Teams: [][]string{{"ann", "bob", "cy", "eve"}}, Roles: [][]string{{"tank", "damage", "damage", "healer"}}, Region: "default"}}
	if !reflect.DeepEqual(r.Matches, want) {
		t.Errorf("got %+v", r.Matches)
	}
	if damage := r.Roles[2]; damage.Offered != 6 || damage.Unmatched != 3 || damage.Seated != 2 || damage.Waits.Mean != 9.25 || r.Roles[1].Waits.Max != 0 {
		t.Errorf("got %+v", r.Roles)
	}
	if text := strings.Join(strings.Fields(r.String()), " "); !strings.Contains(text, "tank 2 1 1 10.0 s 10.0 s") {
		t.Errorf("got %s", r)
	}
	for _, cell := range []string{`"Tank, Damage"`, "TANK / damage", "damage|tank", "tank damage", "tank;damage"} {
		if got := simulated(dungeon, strings.Replace(roleTickets, "tank+damage", cell, 1)); !reflect.DeepEqual(got.Matches, want) {
			t.Errorf("with %s: got %+v", cell, got.Matches)
		}
	}
}

func TestMistakesInRolesAreReported(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"healer", "heal", `line 6: the queue has no role "heal"; did you mean "healer"?`},
		{"roles", "role", `line 1: unknown column "role"; did you mean "roles"?`},
		{"roles", "comment", `line 1: there is no column "roles"`},
	} {
		_, err := readTickets(strings.NewReader(strings.Replace(roleTickets, c.old, c.new, 1)), dungeon)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %s", c.new, err, c.want)
		}
	}
	notes := simulated(dungeon, "player,arrival,party,roles\na,0,x,tank\nb,0,x,tank\n").Notes
	if len(notes) != 1 || !strings.Contains(notes[0], `line 2: the party of "a" offers roles that do not fit`) {
		t.Errorf("got %q", notes)
	}
}
