package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/services/session"
	"github.com/tickhall/tickhall/sessioncore"
)

// devReplayMB is what dev keeps without --replays.
const devReplayMB = 100

// recordFlags are for every command that runs session processes.
type recordFlags struct {
	Replays       string `group:"Replays" env:"TICKHALL_REPLAYS" placeholder:"DIR" help:"Record every match in this directory."`
	ReplayLimitMB uint32 `group:"Replays" env:"TICKHALL_REPLAY_LIMIT_MB" name:"replay-limit-mb" default:"1000" help:"The megabytes that replays may take there. The oldest are deleted to make room."`
}

// Validate refuses a limit of 0, which a reader could take for no limit or for no replays.
func (f *recordFlags) Validate() error {
	if f.ReplayLimitMB == 0 {
		return errors.New("--replay-limit-mb must be at least 1; leave --replays out to record nothing")
	}
	return nil
}

// recordAnyway gives dev a directory that lasts as long as it does, so that the console can show any match.
func (f *recordFlags) recordAnyway(parent string) (forget func(), err error) {
	if f.Replays != "" {
		return func() {}, nil
	}
	f.ReplayLimitMB = min(f.ReplayLimitMB, devReplayMB)
	f.Replays, err = os.MkdirTemp(parent, "tickhall-replays-")
	return func() { _ = os.RemoveAll(f.Replays) }, err // the system clears what is left
}

func (f *recordFlags) config() session.ReplayConfig {
	return session.ReplayConfig{Dir: f.Replays, MaxBytes: int64(f.ReplayLimitMB) * 1e6}
}

// replayCommand runs a recorded match again.
type replayCommand struct {
	Files  []string              `arg:"" name:"file" help:"A replay. If the match moved, its other parts are found beside this one, or can be listed."`
	Tick   *uint32               `env:"TICKHALL_TICK" xor:"view" placeholder:"N" help:"Print all state after this tick, as JSON."`
	Entity *sessioncore.EntityID `env:"TICKHALL_ENTITY" xor:"view" placeholder:"ID" help:"Print this entity's state after each tick that changed it, as JSON."`
	JSON   bool                  `env:"TICKHALL_JSON" name:"json" help:"Print the summary as one JSON object."`
	View   bool                  `env:"TICKHALL_VIEW" xor:"view" help:"Watch it in the browser."`
}

func (c *replayCommand) Run(ctx context.Context, k *kong.Context, app App) error {
	if c.View {
		return view(ctx, k.Stdout, app, c.Files)
	}
	states := stateList{w: k.Stdout}
	var last sessioncore.Record
	report, err := replay.Play(ctx, app.Game, c.Files, func(server *sessioncore.Server) {
		if c.Tick != nil && *c.Tick == server.Tick() {
			for _, record := range server.Records() {
				states.add(record)
			}
		}
		if c.Entity != nil {
			if record, ok := server.RecordAt(*c.Entity, server.Tick()); ok && record.Diff(last) != "" {
				states.add(record)
				last = record
			}
		}
	})
	if panicked, ok := errors.AsType[*sessioncore.PanicError](err); ok {
		fmt.Fprintf(k.Stderr, "%s\n", panicked.Stack)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(k.Stderr, "note:", note)
	}
	err = errors.Join(err, states.close())
	switch {
	case err != nil || states.count > 0:
		return err
	case c.Tick != nil:
		return fmt.Errorf("the replay has no state at tick %d; it runs from tick %d to %d", *c.Tick, report.FirstTick, report.LastTick)
	case c.Entity != nil:
		return fmt.Errorf("the replay has no entity %d; --tick lists those of a tick", *c.Entity)
	case c.JSON:
		return json.NewEncoder(k.Stdout).Encode(report)
	}
	return summarise(k.Stdout, report)
}

func summarise(w io.Writer, r replay.Report) error {
	first, end := r.Parts[0], "none in the recording"
	if r.Result != nil {
		end = fmt.Sprintf("%q", *r.Result)
	}
	if r.Truncated {
		end += "; a file is cut short"
	}
	length := time.Duration(r.LastTick-r.FirstTick) * time.Second / time.Duration(r.TickRate)
	_, err := fmt.Fprintf(w, "match   %q of %s %s\nbegan   %s\nparts   %d\nticks   %d to %d (%v)\nhashes  %d, all equal\nresult  %s\n",
		first.Match, first.Game, first.Version, first.Began.Format(time.RFC3339), len(r.Parts),
		r.FirstTick, r.LastTick, length.Round(time.Second), r.Hashes, end)
	return err
}

// stateList prints a JSON array as it grows, one state to a line.
type stateList struct {
	w     io.Writer
	count int
	err   error
}

func (l *stateList) add(r sessioncore.Record) {
	line, err := json.Marshal(replay.StateOf(r))
	before := ",\n"
	l.count++
	if l.count == 1 {
		before = "[\n"
	}
	if l.err == nil && err == nil {
		_, err = fmt.Fprintf(l.w, "%s%s", before, line)
	}
	l.err = errors.Join(l.err, err)
}

func (l *stateList) close() error {
	if l.count > 0 && l.err == nil {
		_, l.err = fmt.Fprint(l.w, "\n]\n")
	}
	return l.err
}
