package cli

import (
	"encoding/json"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/matchmaker/simulate"
)

// simulateCommand tries a queue's rules on a list of tickets.
type simulateCommand struct {
	Queues  string `env:"TICKHALL_QUEUES" placeholder:"FILE" help:"A queue file in place of the game's own."`
	Queue   string `env:"TICKHALL_QUEUE" placeholder:"NAME" help:"The queue to try. The default is the only one, or \"default\"."`
	JSON    bool   `env:"TICKHALL_JSON" name:"json" help:"Print every match and the figures as one JSON object."`
	Tickets string `arg:"" help:"A CSV with a row per player: player, arrival (seconds), skill, party, and any ping_REGION and attr_NAME."`
}

func (c *simulateCommand) Run(k *kong.Context, queues defaultQueues) error {
	report, err := simulate.Run(simulate.Config{Queues: queues, QueuesFile: c.Queues, Queue: c.Queue, TicketsFile: c.Tickets})
	if err != nil {
		return err
	}
	for _, note := range report.Notes {
		fmt.Fprintf(k.Stderr, "%s: %s\n", c.Tickets, note)
	}
	if c.JSON {
		return json.NewEncoder(k.Stdout).Encode(report)
	}
	_, err = fmt.Fprint(k.Stdout, report)
	return err
}
