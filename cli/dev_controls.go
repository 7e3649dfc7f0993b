package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/cli/internal/viewer"
	"github.com/tickhall/tickhall/clientsdk"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

const (
	// maxFillBots has room for the largest match.
	maxFillBots = 100
	// fillBotTimeout is how long a bot that fills a queue waits for a match, in case the player who called for it has gone.
	fillBotTimeout = 5 * time.Second
)

// devControls is what a page can ask of dev, beyond the lobby's API.
type devControls struct {
	// kills has a channel for each of dev's own session processes, by name.
	kills map[string]chan struct{}

	mu sync.Mutex
	// ctx is nil until bots can reach the lobby.
	ctx      context.Context
	config   bots.Config
	fillBots map[int]bool // at present, by how many were named before each
	named    int          // so far
	playing  sync.WaitGroup
}

func newDevControls(sessions int) *devControls {
	d := &devControls{kills: map[string]chan struct{}{}, fillBots: map[int]bool{}}
	for i := range sessions {
		d.kills[devSessionName(i)] = make(chan struct{})
	}
	return d
}

func devSessionName(i int) string { return fmt.Sprintf("session-%d", i+1) }

// handler also takes the replay viewer's calls, since those run game code too.
func (d *devControls) handler(replays http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /dev/kill", d.kill)
	mux.HandleFunc("POST /dev/killable", d.listKillable)
	mux.HandleFunc("POST /dev/bots", d.fill)
	mux.Handle(viewer.Pattern, replays)
	return mux
}

// local takes calls only from this machine, and in a browser only from dev's own pages.
func local(next http.Handler) http.Handler {
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		caller, _ := netip.ParseAddrPort(r.RemoteAddr)
		if !caller.Addr().IsLoopback() || !calledDirectly(r) || r.Header.Get("X-Forwarded-For") != "" {
			http.Error(w, "dev takes this only from its own machine; open its page at 127.0.0.1", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	}))
}

// calledDirectly is false for a name that a web site could have pointed at this machine, to pass for dev's origin.
func calledDirectly(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost"
}

// private keeps an unreleased game, and the compiler's messages about it, from the web sites that its author visits.
func private(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if calledDirectly(r) {
			site.ServeHTTP(w, r)
		} else {
			http.Error(w, "dev shows its pages only at an IP address or localhost; to use another name, start it with --plaintext", http.StatusForbidden)
		}
	})
}

// readJSON answers a request that it cannot decode.
func readJSON(w http.ResponseWriter, r *http.Request, order any) error {
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 8<<10)).Decode(order)
	if err != nil {
		http.Error(w, fmt.Sprintf("%v; send a JSON object of at most 8 KiB", err), http.StatusBadRequest)
	}
	return err
}

// listKillable names dev's own processes. Others may have joined its fleet.
func (d *devControls) listKillable(w http.ResponseWriter, _ *http.Request) {
	_ = json.NewEncoder(w).Encode(slices.AppendSeq([]string{}, maps.Keys(d.kills))) // the caller is gone
}

func (d *devControls) kill(w http.ResponseWriter, r *http.Request) {
	var order struct{ Name, Operator string }
	if err := readJSON(w, r, &order); err != nil {
		return
	}
	select {
	case d.kills[order.Name] <- struct{}{}:
		slog.Info("an operator killed a process", "operator", order.Operator, "process", order.Name)
	default:
		http.Error(w, fmt.Sprintf("dev is running no process %.40q; it can kill only its own, while they serve", order.Name), http.StatusNotFound)
	}
}

func (d *devControls) fill(w http.ResponseWriter, r *http.Request) {
	var queue struct {
		Queue      string
		Attributes map[string]string
	}
	if err := readJSON(w, r, &queue); err != nil {
		return
	}
	added := d.addFillBot(clientsdk.QueueOptions{Queue: queue.Queue, Attributes: queue.Attributes})
	if !added {
		http.Error(w, fmt.Sprintf("dev runs at most %d extra bots; wait for a match to end", maxFillBots), http.StatusTooManyRequests)
	}
}

// allowFillBots lets pages start bots like those of config. Those of an earlier build go back to their seats.
// The function that it returns stops them all.
func (d *devControls) allowFillBots(ctx context.Context, config bots.Config, earlier []int) (dismiss func()) {
	d.mu.Lock()
	defer d.mu.Unlock()
	ctx, cancel := context.WithCancel(ctx)
	d.ctx, d.config, d.named = ctx, config, config.Count
	for _, named := range earlier {
		d.startFillBot(named, clientsdk.QueueOptions{}, true)
	}
	return func() {
		d.mu.Lock()
		d.ctx = nil
		d.mu.Unlock()
		cancel()
		d.playing.Wait()
	}
}

// addFillBot queues a bot for one match. If the lobby says that there are still too few players, that bot starts
// the next, so dev need not know a queue's rules. A bot takes any role.
func (d *devControls) addFillBot(queue clientsdk.QueueOptions) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ctx == nil || len(d.fillBots) == maxFillBots {
		return false
	}
	d.startFillBot(d.named, queue, false)
	return true
}

// listFillBots returns what allowFillBots takes in the next build.
func (d *devControls) listFillBots() []int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Keys(d.fillBots))
}

// startFillBot needs the mutex held.
func (d *devControls) startFillBot(named int, queue clientsdk.QueueOptions, resume bool) {
	ctx, leave := context.WithCancel(d.ctx)
	giveUp := time.AfterFunc(fillBotTimeout, leave)
	callNext := sync.OnceFunc(func() { d.addFillBot(queue) })
	config := d.config
	config.Count, config.Named, config.Once, config.Resume, config.Queue = 1, named, true, resume, queue
	config.Queue.OnStatus = func(ticket *tickhallv1.Ticket) {
		reason := ticket.GetWait().GetReason()
		tooFew := reason == tickhallv1.WaitReason_WAIT_REASON_TOO_FEW_PLAYERS || reason == tickhallv1.WaitReason_WAIT_REASON_ROLE
		if ticket.GetMatchId() != "" {
			giveUp.Stop()
		} else if tooFew && !resume {
			callNext()
		}
	}
	d.fillBots[named], d.named = true, max(d.named, named+1)
	d.playing.Go(func() {
		defer leave()
		_ = bots.Start(ctx, config).Wait() // the page's own ticket shows what is wrong
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.fillBots, named)
	})
}
