// Command trace replays a motion trace through the public API and the shipped codec, and reports the bandwidth and
// the server's CPU time. docs/performance.md has the method.
//
//	go run ./bench/gen > arena64.csv
//	go run ./bench/trace arena64.csv --clients 64
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/alecthomas/kong"
)

type options struct {
	File     string  `arg:"" type:"existingfile" help:"A trace, as bench/gen writes it."`
	Clients  int     `default:"64" help:"Clients, each with its own acknowledgements."`
	Loss     float64 `help:"The share of datagrams that are lost in each direction."`
	Burst    int     `default:"1" help:"How many datagrams in a row each loss takes."`
	Protocol uint32  `default:"2" enum:"1,2" help:"The version that the clients speak."`
	JSON     bool    `help:"Print one JSON object."`
	Profile  string  `type:"path" help:"Write a CPU profile of the timed runs to this file."`
}

func main() {
	var o options
	cli := kong.Parse(&o, kong.Name("trace"), kong.Description("Measure bandwidth and encoding time on a motion trace."))
	cli.FatalIfErrorf(o.run())
}

func (o options) run() error {
	if o.Clients < 1 || o.Clients > 1024 || !(o.Loss >= 0 && o.Loss <= 0.5) || o.Burst < 1 {
		return fmt.Errorf("--clients must be from 1 to 1024, --loss from 0 to 0.5, and --burst at least 1")
	}
	t, err := readTrace(o.File)
	if err != nil {
		return fmt.Errorf("%s: %w", o.File, err)
	}
	r, uploads, err := play(t, o)
	if err != nil {
		return err
	}
	if o.Profile != "" {
		file, err := os.Create(o.Profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	if err := r.time(t, uploads, o.Protocol); err != nil {
		return err
	}
	if o.JSON {
		err = json.NewEncoder(os.Stdout).Encode(r)
	} else {
		r.print()
	}
	if r.Mismatches > 0 {
		return fmt.Errorf("%d states were decoded wrongly", r.Mismatches)
	}
	return err
}

func (r *report) print() {
	fmt.Printf("%8.0f bytes per client per second\n", r.Bytes)
	fmt.Printf("%8.0f with QUIC, UDP and IPv4 headers\n", r.WireBytes)
	fmt.Printf("%8.2f ms is the mean age of what a client knows\n", r.Staleness)
	fmt.Printf("%8.1f µs of server CPU per snapshot\n", r.CPU)
	fmt.Printf("%8d mismatches\n\nWhere the first client's bits went:\n", r.Mismatches)
	var total uint64
	for _, u := range r.usage {
		total += u.Bits
	}
	for _, u := range r.usage {
		name := u.Part + " " + u.Field
		if u.Part == "" {
			name = "headers, ids and removals"
		}
		fmt.Printf("%7.1f%% %s\n", 100*float64(u.Bits)/float64(total), name)
	}
}
