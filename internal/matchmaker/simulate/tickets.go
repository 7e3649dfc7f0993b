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

	"golang.org/x/text/unicode/norm"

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
	header                        row
	player, arrival, skill, party int
	pings, attributes             map[string]int
	numbers                       numbers
}

func readTickets(file io.Reader, q *rules.Queue) (*input, error) {
	header, rows, err := readSheet(file, plainColumns)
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
			c.numbers.learn(r.cell(column))
		}
	}

	lines, parties := map[string]int{}, map[string]*ticket{}
	for _, r := range rows {
		t, err := c.read(r, q)
		if err != nil && c.isTotalsRow(r) {
			return nil, r.errorf("%q is a row of totals and no player; remove it", r.cell(c.player))
		} else if err != nil {
			return nil, err
		}
		name, code := t.players[0], r.cell(c.party)
		if first := lines[name]; first != 0 {
			return nil, r.errorf("player %q is on line %d too; give each row a name of its own", name, first)
		}
		lines[name] = r.line
		party := parties[code]
		switch {
		case code == "" || party == nil:
			parties[code], in.tickets = t, append(in.tickets, t)
		case party.Pool != t.Pool:
			return nil, r.errorf("party %q has other attributes on line %d; give its members the same", code, party.line)
		default:
			// A party queues once its last member is there.
			party.players, party.arrival = append(party.players, name), max(party.arrival, t.arrival)
			party.Players, party.Skill = party.Players+1, party.Skill+t.Skill
			party.Pings = rules.PartyPings([]map[string]uint32{party.Pings, t.Pings})
			if party.Players == q.TeamSize+1 {
				in.note(r, "party %q outgrows a team of %d, so it stays unmatched", code, q.TeamSize)
			}
		}
	}
	for _, t := range in.tickets {
		t.Skill /= float64(t.Players)
	}
	in.noteOddities(c, rows)
	return in, nil
}

// noteOddities points out what is legal but was probably not meant.
func (in *input) noteOddities(c *columns, rows []row) {
	for _, name := range slices.Sorted(maps.Keys(c.attributes)) {
		spellings := map[string]string{}
		for _, r := range rows {
			value := r.cell(c.attributes[name])
			folded := strings.TrimRight(strings.ToLower(norm.NFKC.String(value)), ".")
			spellings[folded] = cmp.Or(spellings[folded], value)
			if spellings[folded] != value {
				in.note(r, "%s %+q never meets %+q; spell them alike if they are the same", name, value, spellings[folded])
				break
			}
		}
	}
	if len(rows) > 0 {
		if last := rows[len(rows)-1]; c.isTotalsRow(last) {
			in.note(last, "%q counts as a player; remove the row if it is none", last.cell(c.player))
		}
	}
}

func (in *input) note(r row, format string, args ...any) {
	in.notes = append(in.notes, r.errorf(format, args...).Error())
}

func (in *input) readHeader(header row, q *rules.Queue) (*columns, error) {
	names := make([]string, len(header.cells))
	for i, cell := range header.cells {
		names[i] = strings.ReplaceAll(strings.ToLower(cell), " ", "_")
	}
	// wanted holds the names that the queue can use, and whether it must have them.
	wanted := map[string]bool{"player": true, "arrival": true, "skill": q.Skill != nil, "party": false}
	c := &columns{
		header: header, player: slices.Index(names, "player"), arrival: slices.Index(names, "arrival"),
		skill: slices.Index(names, "skill"), party: slices.Index(names, "party"),
		pings: map[string]int{}, attributes: map[string]int{},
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
			return nil, header.errorf("column %q is there twice; remove one", name)
		case usable:
		case isPing && region != "":
			c.pings[region] = i
		case misspelt:
			return nil, header.errorf("unknown column %.40q; did you mean %q?", header.cells[i], nearest)
		default:
			in.note(header, "column %.40q is ignored: queue %s has no use for it", header.cells[i], q.Name)
		}
	}
	for _, name := range missing {
		if wanted[name] {
			return nil, header.errorf("there is no column %q, which queue %s needs; add it", name, q.Name)
		}
	}
	in.regions = slices.Collect(maps.Keys(c.pings))
	if len(in.regions) == 0 {
		in.regions = []string{"default"}
	}
	return c, nil
}

// isTotalsRow says whether a row is named as a spreadsheet's totals are.
func (c *columns) isTotalsRow(r row) bool {
	return slices.Contains([]string{"total", "totals", "grand total", "sum", "average"}, strings.ToLower(r.cell(c.player)))
}

func (c *columns) read(r row, q *rules.Queue) (_ *ticket, err error) {
	number := func(column int, least, most float64) float64 {
		value, problem := c.numbers.read(r.cell(column))
		if problem == nil && (value < least || value > most) {
			problem = fmt.Errorf("is out of range; keep it from %.0f to %.0f", least, most)
		}
		if problem != nil {
			err = cmp.Or(err, r.errorf("%s %.40q %v", c.header.cells[column], r.cell(column), problem))
		}
		return value
	}
	switch {
	case len(r.cells) > len(c.header.cells):
		return nil, r.errorf("the row has %d cells and the header %d; put quotes around any cell with a separator in it", len(r.cells), len(c.header.cells))
	case r.cell(c.player) == "":
		return nil, r.errorf("the player has no name; give one, or remove the row if it is no player")
	}
	t := &ticket{Ticket: matchmaker.Ticket{Players: 1, Skill: q.DefaultSkill}, players: []string{r.cell(c.player)}, line: r.line}
	t.arrival = time.Duration(math.Round(number(c.arrival, 0, maxArrival) * float64(time.Second)))
	if q.Skill != nil || r.cell(c.skill) != "" {
		t.Skill = number(c.skill, -rules.MaxSkill, rules.MaxSkill)
	}
	for region, column := range c.pings {
		if r.cell(column) != "" {
			if t.Pings == nil {
				t.Pings = map[string]uint32{}
			}
			t.Pings[region] = uint32(math.Ceil(number(column, 0, 1e6)))
		}
	}
	attributes := map[string]string{}
	for name, column := range c.attributes {
		attributes[name] = r.cell(column)
	}
	if problem := rules.CheckChoices("attribute", attributes, q.Attributes); problem != nil {
		err = cmp.Or(err, r.errorf("%v", problem))
	}
	t.Pool = matchmaker.NewPool("", "", attributes)
	return t, err
}
