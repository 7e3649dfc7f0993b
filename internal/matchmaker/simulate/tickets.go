package simulate

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tickhall/tickhall/internal/base/sheet"
	"github.com/tickhall/tickhall/internal/matchmaker"
	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// maxArrival allows Unix times.
const maxArrival = 2.5e9

var plainColumns = []string{"player", "arrival", "skill", "party"}

// ticket is a player or a party of the file.
type ticket struct {
	matchmaker.Ticket
	players []string
	arrival time.Duration
	line    int
	matched bool
}

type input struct {
	tickets []*ticket // in the file's order
	regions []string
	notes   []string
}

// columns says where each value is in a row. One that the file lacks is at -1.
type columns struct {
	header                               sheet.Row
	player, arrival, skill, party, roles int
	pings, attributes                    map[string]int
	numbers                              sheet.Numbers
}

func readTickets(file io.Reader, q *rules.Queue) (*input, error) {
	header, rows, err := sheet.Read(file, plainColumns)
	if err != nil {
		return nil, err
	}
	in := &input{}
	c, err := in.readHeader(header, q)
	if err != nil {
		return nil, err
	}
	numeric := slices.AppendSeq([]int{c.arrival, c.skill}, maps.Values(c.pings))
	for _, r := range rows {
		for _, column := range numeric {
			c.numbers.Learn(r.Cell(column))
		}
	}

	lines, parties := map[string]int{}, map[string]*ticket{}
	for _, r := range rows {
		t, err := c.read(r, q)
		if err != nil && sheet.IsTotal(r.Cell(c.player)) {
			return nil, r.Errorf("%q is a row of totals and no player; remove it", r.Cell(c.player))
		} else if err != nil {
			return nil, err
		}
		name, code := t.players[0], r.Cell(c.party)
		if first := lines[name]; first != 0 {
			return nil, r.Errorf("player %q is on line %d too; give each row a name of its own", name, first)
		}
		lines[name] = r.Line
		party := parties[code]
		switch {
		case code == "" || party == nil:
			parties[code], in.tickets = t, append(in.tickets, t)
		case party.Pool != t.Pool:
			return nil, r.Errorf("party %q has other attributes on line %d; give its members the same", code, party.line)
		default:
			// A party queues once its last member is there.
			party.players, party.arrival = append(party.players, name), max(party.arrival, t.arrival)
			party.Players, party.Skill = party.Players+1, party.Skill+t.Skill
			party.Offers = append(party.Offers, t.Offers...)
			party.Pings = rules.PartyPings([]map[string]uint32{party.Pings, t.Pings})
			if party.Players == q.TeamSize+1 {
				in.note(r, "party %q outgrows a team of %d, so it stays unmatched", code, q.TeamSize)
			}
		}
	}
	for _, t := range in.tickets {
		t.Skill /= float64(t.Players)
		team, _ := matchmaker.Seat(q.Roles, []matchmaker.Opening{matchmaker.EmptyTeam(q.Roles, q.TeamSize)}, t.Ticket)
		if team < 0 && t.Players <= q.TeamSize {
			in.note(sheet.Row{Line: t.line}, "the party of %q offers roles that do not fit on one team, so it stays unmatched", t.players[0])
		}
	}
	in.noteOddities(c, rows)
	return in, nil
}

// noteOddities points out what is legal but was probably not meant.
func (in *input) noteOddities(c *columns, rows []sheet.Row) {
	for _, name := range slices.Sorted(maps.Keys(c.attributes)) {
		spellings := map[string]string{}
		for _, r := range rows {
			value := r.Cell(c.attributes[name])
			folded := strings.TrimRight(strings.ToLower(norm.NFKC.String(value)), ".")
			spellings[folded] = cmp.Or(spellings[folded], value)
			if spellings[folded] != value {
				in.note(r, "%s %+q never meets %+q; spell them alike if they are the same", name, value, spellings[folded])
				break
			}
		}
	}
	if len(rows) > 0 {
		if last := rows[len(rows)-1]; sheet.IsTotal(last.Cell(c.player)) {
			in.note(last, "%q counts as a player; remove the row if it is none", last.Cell(c.player))
		}
	}
}

func (in *input) note(r sheet.Row, format string, args ...any) {
	in.notes = append(in.notes, r.Errorf(format, args...).Error())
}

func (in *input) readHeader(header sheet.Row, q *rules.Queue) (*columns, error) {
	names := make([]string, len(header.Cells))
	for i, cell := range header.Cells {
		names[i] = sheet.ColumnName(cell)
	}
	// wanted holds the names that the queue can use, and whether it must have them.
	wanted := map[string]bool{"player": true, "arrival": true, "skill": q.Skill != nil, "party": false}
	c := &columns{
		header: header, player: slices.Index(names, "player"), arrival: slices.Index(names, "arrival"),
		skill: slices.Index(names, "skill"), party: slices.Index(names, "party"), roles: -1,
		pings: map[string]int{}, attributes: map[string]int{},
	}
	if len(q.Roles) > 0 {
		wanted["roles"], c.roles = true, slices.Index(names, "roles")
	}
	for attribute := range q.Attributes {
		name := "attr_" + strings.ToLower(attribute)
		wanted[name], c.attributes[attribute] = true, slices.Index(names, name)
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(wanted)), func(name string) bool { return slices.Contains(names, name) })

	for i, name := range names {
		_, usable := wanted[name]
		region, isPing := strings.CutPrefix(name, "ping_")
		nearest, misspelt := rules.Nearest(name, missing)
		switch {
		case name == "":
		case slices.Index(names, name) != i:
			return nil, header.Errorf("column %q is there twice; remove one", name)
		case usable:
		case isPing && region != "":
			c.pings[region] = i
		case misspelt:
			return nil, header.Errorf("unknown column %.40q; did you mean %q?", header.Cells[i], nearest)
		default:
			in.note(header, "column %.40q is ignored: queue %s has no use for it", header.Cells[i], q.Name)
		}
	}
	for _, name := range missing {
		if wanted[name] {
			return nil, header.Errorf("there is no column %q, which queue %s needs; add it", name, q.Name)
		}
	}
	in.regions = slices.Collect(maps.Keys(c.pings))
	if len(in.regions) == 0 {
		in.regions = []string{"default"}
	}
	return c, nil
}

func (c *columns) read(r sheet.Row, q *rules.Queue) (_ *ticket, err error) {
	number := func(column int, least, most float64) float64 {
		value, problem := c.numbers.Read(r.Cell(column))
		if problem == nil && (value < least || value > most) {
			problem = fmt.Errorf("is out of range; keep it from %.0f to %.0f", least, most)
		}
		if problem != nil {
			err = cmp.Or(err, r.Errorf("%s %.40q %v", c.header.Cells[column], r.Cell(column), problem))
		}
		return value
	}
	switch {
	case len(r.Cells) > len(c.header.Cells):
		return nil, r.Errorf("the row has %d cells and the header %d; put quotes around any cell with a separator in it", len(r.Cells), len(c.header.Cells))
	case r.Cell(c.player) == "":
		return nil, r.Errorf("the player has no name; give one, or remove the row if it is no player")
	}
	t := &ticket{Ticket: matchmaker.Ticket{Players: 1, Skill: q.DefaultSkill}, players: []string{r.Cell(c.player)}, line: r.Line}
	t.arrival = time.Duration(math.Round(number(c.arrival, 0, maxArrival) * float64(time.Second)))
	if q.Skill != nil || r.Cell(c.skill) != "" {
		t.Skill = number(c.skill, -rules.MaxSkill, rules.MaxSkill)
	}
	for region, column := range c.pings {
		if r.Cell(column) != "" {
			if t.Pings == nil {
				t.Pings = map[string]uint32{}
			}
			t.Pings[region] = uint32(math.Ceil(number(column, 0, 1e6)))
		}
	}
	attributes := map[string]string{}
	for name, column := range c.attributes {
		attributes[name] = r.Cell(column)
	}
	if problem := rules.CheckChoices("attribute", attributes, q.Attributes); problem != nil {
		err = cmp.Or(err, r.Errorf("%v", problem))
	}
	t.Pool = matchmaker.NewPool("", "", attributes)
	if len(q.Roles) > 0 {
		offered := roleNames(r.Cell(c.roles), q.Roles)
		if problem := q.Roles.Check(offered); problem != nil {
			err = cmp.Or(err, r.Errorf("%v", problem))
		}
		t.Offers = []rules.RoleSet{q.Roles.Offer(offered)}
	}
	return t, err
}

// roleNames reads a cell such as "tank+healer" or "Tank, Healer". No role's name has any of the separators.
func roleNames(cell string, roles rules.Roles) []string {
	names := strings.FieldsFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("+,;/|", r) })
	for i, name := range names {
		for _, role := range roles {
			if strings.EqualFold(role.Name, name) {
				names[i] = role.Name
			}
		}
	}
	return names
}
