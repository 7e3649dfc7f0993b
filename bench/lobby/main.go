// Command lobby measures the lobby end to end: a CreateTicket call goes in over gRPC, and its assignment comes out of
// a WatchTicket stream, through a real etcd that writes to disk. Session processes are stand-ins that accept and
// finish matches through the real records.
//
// Tickets start on a fixed schedule, whatever the lobby does, and each is timed from when it was due.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/pprof"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/testkit/standin"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
)

const (
	queues        = "queues: {ranked: {teams: 2, team_size: 5, skill: {window: 100, widen_per_second: 10, max_window: 400}}}"
	game, version = "bench", "1"
	standIns      = 4
)

type options struct {
	Rate       int           `default:"1000" help:"Tickets a second."`
	Duration   time.Duration `default:"5m" help:"How long to measure."`
	Replicas   int           `default:"1" help:"Lobby replicas. Tickets are spread over them."`
	Match      time.Duration `default:"10s" help:"How long each match lasts."`
	Deviation  float64       `default:"300" help:"The deviation of skill. With 0, no ticket waits for others of its skill."`
	Etcd       []string      `help:"An etcd to use in place of one in this process."`
	CPUProfile string        `name:"cpu-profile" placeholder:"FILE" help:"Write a CPU profile."`
}

func main() {
	var o options
	k := kong.Parse(&o, kong.Description("Measure the lobby from ticket to assignment, and print the figures as JSON."))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := o.run(ctx)
	stop()
	k.FatalIfErrorf(err)
}

func (o options) run(ctx context.Context) error {
	if o.Rate < 1 || o.Replicas < 1 || o.Duration < time.Second || o.Match <= 0 {
		return errors.New("--rate, --replicas and --match must be positive, and --duration at least 1s")
	}
	if len(o.Etcd) == 0 {
		dir, err := os.MkdirTemp("", "tickhall-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		etcd, err := embeddedetcd.Start(embeddedetcd.Config{Dir: dir})
		if err != nil {
			return err
		}
		defer etcd.Close()
		o.Etcd = []string{etcd.Addr()}
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	etcd := services.EtcdConfig{Endpoints: o.Etcd, Prefix: "/tickhall-bench"}
	r, err := registry.Open(ctx, etcd, log)
	if err != nil {
		return err
	}
	defer r.Close()
	for i := range standIns {
		self := &record.Process{Name: fmt.Sprint("stand-in-", i), Game: game, Version: version, Capacity: 1 << 30}
		p, err := standin.Start(ctx, r, self, o.Match)
		if err != nil {
			return err
		}
		defer p.Close()
	}
	key := registry.NewID()
	var addresses []string
	for range o.Replicas {
		s, err := lobby.Start(ctx, lobby.Config{Listen: "127.0.0.1:0", Etcd: etcd, Queues: []byte(queues), BackendKeys: []string{key}, Logger: log})
		if err != nil {
			return err
		}
		defer s.Close()
		addresses = append(addresses, s.Addr())
	}

	l, err := newLoad(ctx, o, addresses, key)
	if err != nil {
		return err
	}
	defer l.close()
	if o.CPUProfile != "" {
		file, err := os.Create(o.CPUProfile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	figures, err := l.run(ctx)
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return errors.Join(err, out.Encode(figures))
}
