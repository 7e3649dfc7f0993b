package backtest

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/rating"
)

const (
	header = "date,team_a,team_b,score_a,score_b\n"
	season = header + `2024-01-02,Zoé+Bob,Cy+Dee,3,1
2024-01-02,Cy,Zoé,2,2
2024-02-01,Dee,Bob,0,1
2024-02-03,Bob+Cy,Zoé+Dee,1,4
2024-03-01,Cy,Dee,5,0
`
)

func run(t *testing.T, file string) *Report {
	t.Helper()
	report, err := Run(strings.NewReader(file))
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, file)
	}
	return report
}

func TestTheLaterHalfOfTheWinsIsJudged(t *testing.T) {
	// The judged matches are a favourite's win, a favourite's loss, and one between new players.
	got := run(t, header+`2024-01-01,a,b,1,0
2024-01-02,c,d,1,0
2024-01-03,e,f,1,1
2024-01-04,b,a,0,1
2024-01-05,c,d,0,1
2024-01-06,g+h+i,j,1,0
`)
	newcomer := []rating.Player{{Rating: rating.New()}}
	after := rating.Rate([]rating.Team{{Players: newcomer, Rank: 1}, {Players: newcomer, Rank: 2}})
	favourite := rating.Chance(rating.Team{Players: []rating.Player{{Rating: after[0][0]}}}, rating.Team{Players: []rating.Player{{Rating: after[1][0]}}})
	logLoss := -math.Log(favourite*(1-favourite)*0.5) / 3
	if got.Matches != 6 || got.Draws != 1 || got.Players != 10 || got.Judged != 3 || got.Accuracy != 0.5 || math.Abs(got.LogLoss-logLoss) > 1e-9 {
		t.Errorf("got %+v, want a log loss of %v", got, logLoss)
	}
	if got.Top[0].Player != "a" {
		t.Errorf("the best are %v", got.Top)
	}
}

func TestAFileMayBeAsPeopleSaveIt(t *testing.T) {
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(season) }
	rows := slices.Collect(strings.Lines(season))[1:]
	want := run(t, season)
	for name, c := range map[string]struct{ file, note string }{
		"from a spreadsheet": {"\ufeffOur league\r\n\r\n" + replace(",", ";", "\n", ";;\r\n", "team_a", "Team A"), ""},
		"typed":              {replace("+", " + ", "Cy,Zoé", "Cy , Zoe\u0301"), ""},
		"day first":          {replace("2024-01-02", "2/1/24", "2024-02-01", "1/2/24", "2024-02-03", "3/2/24", "2024-03-01", "1/3/24"), ""},
		"month first":        {replace("2024-01-02", "1/2/24", "2024-02-01", "2/1/24", "2024-02-03", "2/3/24", "2024-03-01", "3/1/24"), ""},
		"newest first":       {header + rows[4] + rows[3] + rows[2] + rows[1] + rows[0], "order of their dates"},
		"in no order":        {header + rows[3] + rows[0] + rows[4] + rows[1] + rows[2], "order of their dates"},
		"with fixtures":      {season + "2025-01-01,Cy,Bob,NA,NA\n2025-01-02,Cy,Dee\n", "line 7: a row with no score is left out (2 in all)"},
		"with totals":        {season + "Total,,,11,8\n", "line 7: a row of totals"},
	} {
		got := run(t, c.file)
		notes := strings.Join(got.Notes, "\n")
		got.Notes = nil
		if !reflect.DeepEqual(got, want) || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s: got %+v with the notes %q, want %+v", name, got, notes, want)
		}
	}
	if got := run(t, season+"2025-01-01,cy,Bob,1,0\n"); got.Players != 5 || !strings.Contains(got.Notes[0], `"cy" and "Cy"`) {
		t.Errorf("with a name in two spellings, got %+v", got)
	}
}

func TestAMistakeIsNamedWithItsLine(t *testing.T) {
	for file, words := range map[string]string{
		"date,home,away,score_a,score_b\n":            `line 1: there is no column "team_a"`,
		"date,team_a,team_b,score_a,score_b,date\n":   `line 1: column "date" is there twice`,
		header + "2024-01-01,a,b,1,1":                 "has a winner",
		header + "2024-01-01,a,b,1,":                  `line 2: score_b "" is empty`,
		header + "2024-01-01,a,b,two,1":               `line 2: score_a "two" is not a number`,
		header + "2024-01-01,a+,b,1,0":                `line 2: team_a "a+" is not a team`,
		header + "2024-01-01,a+b,b,1,0":               `line 2: "b" is in the match twice`,
		header + "2024-01-01,Korea, South,b,1,0":      "line 2: the row has 6 cells",
		header + "1/13/2024,a,b,1,0\nMay,a,b,1,0":     `line 3: date "May" is not a date`,
		header + "1/2/2024,a,b,1,0\n2/1/2024,a,b,0,1": "could have the day first or the month",
	} {
		if _, err := Run(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %s", err, words)
		}
	}
}

func TestLimitOfATeamInAFileOfResults(t *testing.T) {
	team := "a"
	for len(team) < 2*maxTeamSize-1 {
		team += "+a"
	}
	if _, err := splitTeam(team); err != nil {
		t.Error(err)
	}
	if _, err := splitTeam(team + "+a"); err == nil {
		t.Error("a team past the limit is read")
	}
}
