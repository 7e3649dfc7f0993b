//go:build linux

// Command gateway measures what playing through a gateway costs.
//
//	go run ./bench/gateway cpu [-bots 96] [-duration 20s]
//	go run ./bench/gateway age [-bytes 400] [-duration 60s]
//
// cpu needs two cores and taskset. age needs root and the command ip: it makes a network namespace of its own.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/tickhall/tickhall/bench/internal/rig"
)

func main() {
	role := rig.RunChild()
	flags := flag.NewFlagSet("gateway", flag.ExitOnError)
	bots := flags.Int("bots", 96, "bots, in the queue \"default\"")
	size := flags.Int("bytes", 400, "the size of a snapshot that the budget does not cut")
	duration := flags.Duration("duration", 20*time.Second, "how long each measurement lasts")
	command := append(os.Args, "")[1]
	_ = flags.Parse(os.Args[min(2, len(os.Args)):]) // it exits on an error
	err := errors.New("give cpu or age")
	switch {
	case command == "cpu":
		err = measureCPU(*bots, *duration)
	case command == "age" && role == "":
		err = inNamespace()
	case command == "age":
		err = measureAges(*size, *duration)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "gateway:", err)
		os.Exit(1)
	}
}
