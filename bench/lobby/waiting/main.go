// Command waiting measures what waiting players cost a lobby replica in memory, and what is left when all give up at once.
//
// The replica is a process of its own, with TLS. Each player is the SDK on a connection of its own, in a queue that no session
// process serves. It runs on Linux, and needs a file descriptor for each player.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/services"
)

type options struct {
	Players int           `default:"6000" help:"How many players come."`
	Rate    int           `default:"100" help:"Players a second."`
	Hold    time.Duration `default:"20s" help:"How long they wait after the last has come."`
	Memory  string        `default:"900MiB" help:"The replica's GOMEMLIMIT."`

	// These make the process the replica.
	ServeEtcd string `hidden:""`
	ServeDir  string `hidden:""`
}

type figures struct {
	Waiting int `json:"waiting"`
	// Errors counts what the other players were told.
	Errors  map[string]int `json:"errors"`
	IdleMiB int            `json:"idle_mib"`
	PeakMiB int            `json:"peak_mib"`
	// ClearMs is how long after the players left the last of their tickets could be matched, and Matchable counts
	// those that still could after a minute.
	ClearMs   int64 `json:"ms_until_none_is_matchable"`
	Matchable int   `json:"still_matchable"`
}

func main() {
	var o options
	k := kong.Parse(&o, kong.Description("Measure a lobby replica's memory under waiting players, and print the figures as JSON."))
	if o.ServeEtcd != "" {
		k.FatalIfErrorf(serve(o.ServeEtcd, o.ServeDir))
		return
	}
	k.FatalIfErrorf(o.run(context.Background()))
}

func (o options) run(ctx context.Context) error {
	if o.Players < 1 || o.Rate < 1 {
		return errors.New("--players and --rate must be positive")
	}
	dir, err := os.MkdirTemp("", "tickhall-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	etcd, err := embeddedetcd.Start(embeddedetcd.Config{})
	if err != nil {
		return err
	}
	defer etcd.Close()
	lobby, err := startReplica(etcd.Addr(), dir, o.Memory)
	if err != nil {
		return err
	}
	defer lobby.stop()
	idle, err := lobby.peakMiB()
	if err != nil {
		return err
	}
	playing, leave := context.WithCancel(ctx)
	defer leave()
	var players sync.WaitGroup
	f := o.play(playing, lobby, &players)
	f.IdleMiB = idle
	if err := f.timeDeparture(ctx, etcd.Addr(), leave); err != nil {
		return err
	}
	players.Wait()
	f.PeakMiB, err = lobby.peakMiB()
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	return errors.Join(err, out.Encode(f))
}

// play returns how things stand once all the players have come and waited. They stay until ctx ends.
func (o options) play(ctx context.Context, lobby *replica, players *sync.WaitGroup) figures {
	var (
		mu  sync.Mutex
		now = figures{Errors: map[string]int{}}
	)
	start := time.Now()
	for i := range o.Players {
		time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / time.Duration(o.Rate))))
		players.Go(func() {
			waiting := 0
			err := queue(ctx, lobby, func(*tickhallv1.Ticket) {
				mu.Lock()
				defer mu.Unlock()
				now.Waiting, waiting = now.Waiting+1-waiting, 1
			})
			mu.Lock()
			defer mu.Unlock()
			now.Waiting -= waiting
			told, _, _ := strings.Cut(fmt.Sprint(err), " (") // without the cause, which names ports
			now.Errors[told]++
		})
	}
	time.Sleep(o.Hold)
	mu.Lock()
	defer mu.Unlock()
	return figures{Waiting: now.Waiting, Errors: maps.Clone(now.Errors)}
}

func queue(ctx context.Context, lobby *replica, onStatus func(*tickhallv1.Ticket)) error {
	client, err := clientsdk.NewLobby(clientsdk.LobbyConfig{
		Addresses: []string{"https://" + lobby.address}, CA: lobby.ca, Game: "bench", Version: "1", Patience: 10 * time.Second,
	})
	if err != nil {
		return err
	}
	defer client.Close()
	_, err = client.Queue(ctx, clientsdk.QueueOptions{OnStatus: onStatus})
	return err
}

// timeDeparture makes the players leave, and follows their tickets in etcd.
func (f *figures) timeDeparture(ctx context.Context, etcd string, leave func()) error {
	r, err := registry.Open(ctx, services.EtcdConfig{Endpoints: []string{etcd}}, slog.Default())
	if err != nil {
		return err
	}
	defer r.Close()
	view, err := r.NewView(ctx, registry.NewID())
	if err != nil {
		return err
	}
	defer view.Close()
	left := time.Now()
	leave()
	for {
		f.Matchable, f.ClearMs = 0, time.Since(left).Milliseconds()
		view.Read(func(s *registry.State) {
			for id := range s.Waiting["default"] {
				if !s.Absent(id) {
					f.Matchable++
				}
			}
		})
		if f.Matchable == 0 || time.Since(left) > time.Minute {
			return nil
		}
		time.Sleep(50 * time.Millisecond)
	}
}
