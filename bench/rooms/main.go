// Command rooms measures rooms, moves and persistent worlds end to end, with an etcd that writes to disk and a store in
// SQLite. The whole fleet and its players share this process.
package main

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"
)

type commands struct {
	List   listing `cmd:"" help:"List and join among many rooms, on stand-ins for session processes."`
	Visits visits  `cmd:"" help:"Watch the memory and the record of one room as players come and go."`
	Move   moving  `cmd:"" help:"Time moves between a persistent world and new matches."`
	Wake   waking  `cmd:"" help:"Time joining a large world that sleeps."`
}

// figures are what a command has measured.
type figures map[string]any

func main() {
	k := kong.Parse(new(commands), kong.Description("Measure rooms, and print the figures as JSON."))
	f, err := startFleet(context.Background())
	k.FatalIfErrorf(err)
	measured := figures{}
	err = k.Run(f, measured)
	f.close()
	k.FatalIfErrorf(err)
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	k.FatalIfErrorf(out.Encode(measured))
}

// timings are those of one kind of call.
type timings []time.Duration

func (t *timings) of(call func() error) error {
	began := time.Now()
	err := call()
	*t = append(*t, time.Since(began))
	return err
}

func (t *timings) summary() figures {
	slices.Sort(*t)
	ms := func(i int) float64 { return float64((*t)[i].Microseconds()) / 1000 }
	return figures{"count": len(*t), "median_ms": ms(len(*t) / 2), "max_ms": ms(len(*t) - 1)}
}
