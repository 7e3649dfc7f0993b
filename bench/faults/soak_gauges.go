//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/fleet/admin"
)

// A quantity is level if its mean over the last third of the run is at most a tenth and its noise above that over
// the middle third. It is at rest if it is at most its residue above what it was before the first player came.
type quantity struct {
	name           string
	noise, residue float64
}

var (
	// What stays is filled on first use: codecs, metrics with their labels, the room in maps. A session process also
	// keeps three goroutines for each peer of its last ten busy minutes, and two peers leave every minute.
	ofProcess = []quantity{{"heap KiB", 256, 1536}, {"goroutines", 10, 75}, {"open files", 5, 10}}
	// etcd gains a key that marks the oldest result, and each lobby another signing key every hour.
	ofEtcd = []quantity{{"keys", 20, 5}, {"KiB in use", 128, 128}}
)

// A reading has the quantities of each process in turn, and then etcd's.
type reading [][]float64

// gauges reads each lasting process through its admin port. "players" is this one, which has the client SDK.
type gauges struct {
	names, ports []string
	own          *admin.Server
	etcd         *clientv3.Client
}

var (
	adminPort  = regexp.MustCompile(`admin port is listening" address=(\S+)`)
	heapBytes  = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)`)
	goroutines = regexp.MustCompile(`(?m)^go_goroutines (\d+)`)
	openFiles  = regexp.MustCompile(`(?m)^process_open_fds (\d+)`)
)

func (f *fleet) openGauges() (g *gauges, err error) {
	g = &gauges{}
	for _, n := range slices.Concat(f.lobbyNodes, f.gateways, f.workers) {
		var found [][]byte
		if err := await(n.name+" has an admin port", time.Minute, func() bool {
			log, _ := os.ReadFile(n.log) // the wait fails if it cannot be read
			found = adminPort.FindSubmatch(log)
			return found != nil
		}); err != nil {
			return nil, err
		}
		g.names, g.ports = append(g.names, n.name), append(g.ports, string(found[1]))
	}
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	if g.own, err = admin.Listen("127.0.0.1:0", metrics, true); err != nil {
		return nil, err
	}
	g.names, g.ports = append(g.names, "players", "etcd"), append(g.ports, g.own.Addr())
	if g.etcd, err = clientv3.New(clientv3.Config{Endpoints: f.etcdAddrs, Logger: zap.NewNop()}); err != nil {
		g.own.Close()
		return nil, err
	}
	return g, nil
}

func (g *gauges) close() {
	g.own.Close()
	g.etcd.Close()
}

func (g *gauges) read() (r reading, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	r = make(reading, len(g.ports))
	own := len(g.ports) - 1
	var others errgroup.Group
	for i := range own {
		others.Go(func() (err error) {
			r[i], err = g.readProcess(ctx, i)
			return err
		})
	}
	if err := others.Wait(); err != nil {
		return nil, err
	}
	// This process comes last, or the others' pages would count as its heap.
	if r[own], err = g.readProcess(ctx, own); err != nil {
		return nil, err
	}
	keys, err := g.etcd.Get(ctx, "", clientv3.WithPrefix(), clientv3.WithCountOnly())
	if err != nil {
		return nil, err
	}
	status, err := g.etcd.Status(ctx, g.etcd.Endpoints()[0])
	if err != nil {
		return nil, err
	}
	return append(r, []float64{float64(keys.Count), float64(status.DbSizeInUse) / 1024}), nil
}

func (g *gauges) readProcess(ctx context.Context, i int) ([]float64, error) {
	// The first collection only sets aside what pools hold, and the second frees it.
	_, first := scrape(ctx, g.ports[i], "/debug/pprof/heap?gc=1")
	heap, second := scrape(ctx, g.ports[i], "/debug/pprof/heap?gc=1&debug=1", heapBytes)
	counts, third := scrape(ctx, g.ports[i], "/metrics", goroutines, openFiles)
	if err := errors.Join(first, second, third); err != nil {
		return nil, fmt.Errorf("%s does not answer: %w", g.names[i], err)
	}
	return []float64{heap[0] / 1024, counts[0], counts[1]}, nil
}

// scrape returns the number that each pattern finds in a page.
func scrape(ctx context.Context, port, path string, patterns ...*regexp.Regexp) (numbers []float64, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+port+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // a compressor would count as heap
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	for _, pattern := range patterns {
		found := pattern.FindSubmatch(page)
		if found == nil {
			return nil, errors.Join(err, fmt.Errorf("%s has no %s", path, pattern))
		}
		number, _ := strconv.ParseFloat(string(found[1]), 64) // it is digits
		numbers = append(numbers, number)
	}
	return numbers, err
}

func mean(readings []reading) (m reading) {
	for i, values := range readings[0] {
		m = append(m, make([]float64, len(values)))
		for _, r := range readings {
			for j, value := range r[i] {
				m[i][j] += value / float64(len(readings))
			}
		}
	}
	return m
}

func (g *gauges) checkLevel(middle, last reading) error {
	return g.check("did not level off", middle, last, func(q quantity, was float64) float64 { return 1.1*was + q.noise })
}

func (g *gauges) checkRest(before, after reading) error {
	return g.check("did not come back", before, after, func(q quantity, was float64) float64 { return was + q.residue })
}

func (g *gauges) check(verdict string, earlier, later reading, limit func(quantity, float64) float64) (err error) {
	for i, name := range g.names {
		quantities := ofProcess
		if i == len(g.ports) {
			quantities = ofEtcd
		}
		for j, q := range quantities {
			if was, is := earlier[i][j], later[i][j]; is > limit(q, was) {
				err = errors.Join(err, fmt.Errorf("%s: %s %s: from %.0f to %.0f, where %.0f is allowed", name, q.name, verdict, was, is, limit(q, was)))
			}
		}
	}
	return err
}

func (g *gauges) printHeading() {
	fmt.Printf("%-7s %8s", "", "accounts")
	for _, name := range g.names[:len(g.ports)] {
		fmt.Printf(" %14s", name)
	}
	fmt.Printf(" %14s\n", "etcd keys/KiB")
}

// print leaves the accounts out if they are negative.
func (g *gauges) print(when string, accounts int64, r reading) {
	count := ""
	if accounts >= 0 {
		count = strconv.FormatInt(accounts, 10)
	}
	fmt.Printf("%-7s %8s", when, count)
	for _, values := range r {
		cell := ""
		for _, value := range values {
			cell += fmt.Sprintf("/%.0f", value)
		}
		fmt.Printf(" %14s", cell[1:])
	}
	fmt.Println()
}
