package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
	"github.com/tickhall/tickhall/sessioncore"
)

// checkCommand finds what would otherwise show only when a queue's first match fails to start.
type checkCommand struct {
	Queues string `env:"TICKHALL_QUEUES" placeholder:"FILE" help:"A queue file in place of the game's own."`
}

func (c *checkCommand) Run(k *kong.Context, app App) error {
	queues, err := readQueues(app, c.Queues)
	if err != nil {
		return err
	}
	problems := assetProblems(app.Game, queues)
	for _, problem := range problems {
		fmt.Fprintln(k.Stdout, problem)
	}
	if len(problems) > 0 {
		return fmt.Errorf("some matches could not start; correct the settings in %s, or the assets", cmp.Or(c.Queues, "the game's queue file"))
	}
	_, err = fmt.Fprintln(k.Stdout, "Every queue's assets load.")
	return err
}

// readQueues parses a queue file, or the game's own if file is empty.
func readQueues(app App, file string) (rules.Queues, error) {
	text := app.Queues
	if len(text) == 0 {
		text = []byte(rules.DefaultFile)
	}
	if file != "" {
		var err error
		text, err = os.ReadFile(file)
		if err != nil {
			return nil, fmt.Errorf("%w; check --queues", err)
		}
	}
	queues, err := rules.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(file, "queues"), err)
	}
	return queues, nil
}

// assetProblems returns a line for each queue, or each choice in one, with which a match cannot load its assets.
func assetProblems(game *sessioncore.Game, queues rules.Queues) (problems []string) {
	for _, name := range slices.Sorted(maps.Keys(queues)) {
		reported := map[string]bool{} // a fault that no choice affects is told once
		for _, trial := range trialsOf(queues[name]) {
			_, err := sessioncore.NewServer(game, sessioncore.ServerConfig{Settings: trial.settings})
			if err != nil && !reported[err.Error()] {
				reported[err.Error()] = true
				problems = append(problems, printable(fmt.Sprintf("queue %s%s: %v", name, trial.choice, err)))
			}
		}
	}
	return problems
}

// trial is the settings of one match that a queue can start.
type trial struct {
	choice   string // what a player chose, as it follows the queue's name
	settings map[string]string
}

// trialsOf returns a queue's own settings, and those with each listed value that a player can choose. It varies one
// at a time, since the combinations can be far too many to load.
func trialsOf(q *rules.Queue) []trial {
	usual := map[string]string{}
	maps.Copy(usual, q.Settings)
	for name, values := range q.Attributes {
		if len(values) > 0 { // every ticket gives one
			usual[name] = values[0]
		}
	}
	trials := []trial{{settings: usual}}
	for _, choices := range []map[string][]string{q.Attributes, q.PrivateSettings} {
		for _, name := range slices.Sorted(maps.Keys(choices)) {
			for _, value := range choices[name] {
				settings := maps.Clone(usual)
				settings[name] = value
				trials = append(trials, trial{fmt.Sprintf(", with %s %q", name, value), settings})
			}
		}
	}
	return trials
}
