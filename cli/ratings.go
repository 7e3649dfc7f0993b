package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/rating/backtest"
)

// ratingsCommand tries the lobby's rating on past results.
type ratingsCommand struct {
	JSON bool   `env:"TICKHALL_JSON" name:"json" help:"Print the figures as one JSON object."`
	File string `arg:"" help:"A CSV with a row per match: date, team_a, team_b, score_a, score_b. Join a team's players with +."`
}

func (c *ratingsCommand) Run(k *kong.Context) error {
	file, err := os.Open(c.File)
	if err != nil {
		return fmt.Errorf("%w; check the path of the results", err)
	}
	defer file.Close()
	report, err := backtest.Run(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	for _, note := range report.Notes {
		fmt.Fprintf(k.Stderr, "%s: %s\n", c.File, note)
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(report)
	}
	fmt.Fprintf(k.Stdout, "%d matches of %d players, %d of them drawn\n", report.Matches, report.Players, report.Draws)
	fmt.Fprintf(k.Stdout, "Over the last %d that had a winner: accuracy %.1f%%, log loss %.3f\n\n", report.Judged, 100*report.Accuracy, report.LogLoss)
	table := tabwriter.NewWriter(k.Stdout, 0, 0, 2, ' ', 0)
	printRow(table, "PLAYER", "RATING", "DEVIATION")
	for _, s := range report.Top {
		printRow(table, s.Player, s.Rating, s.Deviation)
	}
	return table.Flush()
}
