package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/match/replay"
)

// judgeCommand holds this build's rules to recorded matches.
type judgeCommand struct {
	Dir     string `arg:"" help:"A folder of replays."`
	Against string `env:"TICKHALL_AGAINST" placeholder:"PROGRAM" help:"The build that recorded them. With it, a difference is traced to its tick, entity and field."`
	JSON    bool   `env:"TICKHALL_JSON" name:"json" help:"Print one JSON object for each match."`
}

// verdict is on one match. It is the same if it has neither a difference nor an error.
type verdict struct {
	File       string             `json:"file"`
	Difference *replay.Difference `json:"difference,omitempty"`
	Error      string             `json:"error,omitempty"`
}

func (c *judgeCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	paths, err := replay.List(c.Dir)
	if err != nil {
		return fmt.Errorf("%w; give a folder of replays", err)
	}
	if len(paths) == 0 {
		return fmt.Errorf("%s has no *.replay; record some with --replays", c.Dir)
	}
	failed := 0
	for _, path := range paths {
		v := verdict{File: filepath.Base(path)}
		if v.Difference, err = replay.Judge(ctx, app.Game, path, c.reference(ctx, path)); err != nil {
			v.Error = err.Error()
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if v.Difference != nil || err != nil {
			failed++
		}
		if c.JSON {
			err = json.NewEncoder(k.Stdout).Encode(v)
		} else {
			_, err = fmt.Fprintf(k.Stdout, "%s  %s\n", v.File, v)
		}
		if err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d matches do not play as they were recorded", failed, len(paths))
	}
	return nil
}

// reference asks the other build with flags that every release has.
func (c *judgeCommand) reference(ctx context.Context, path string) replay.Reference {
	if c.Against == "" {
		return nil
	}
	return func(tick uint32) ([]replay.State, error) {
		var complaint bytes.Buffer
		cmd := exec.CommandContext(ctx, c.Against, "replay", "--tick", fmt.Sprint(tick), "--", path)
		cmd.Stderr = &complaint
		text, err := cmd.Output()
		if err != nil {
			return nil, fmt.Errorf("--against must be the build that recorded it, and %s fails: %w: %s", c.Against, err, bytes.TrimSpace(complaint.Bytes()))
		}
		return replay.ReadStates(text)
	}
}

func (v verdict) String() string {
	d := v.Difference
	switch {
	case d == nil && v.Error == "":
		return "same"
	case d == nil:
		return "fails: " + v.Error
	case v.Error != "":
		return fmt.Sprintf("differs between ticks %d and %d; %s", d.After, d.Tick, v.Error)
	case d.Field == "":
		return fmt.Sprintf("differs between ticks %d and %d; --against names the field, unless only random numbers or jobs differ", d.After, d.Tick)
	}
	recorded, _ := json.Marshal(d.Recorded) // both have come from JSON
	now, _ := json.Marshal(d.Now)
	return fmt.Sprintf("differs at tick %d: %s %d has %s %s, and had %s", d.Tick, d.Class, d.Entity, d.Field, now, recorded)
}
