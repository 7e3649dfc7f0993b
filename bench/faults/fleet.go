//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/tickhall/tickhall/internal/testkit/testport"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

// key is the throwaway fleet's credential for backend and operator.
const key = "a-key-for-this-run-alone"

// shape describes a fleet.
type shape struct {
	// binary is a game's command, or empty for the test game.
	binary, queues           string
	etcds, lobbies, sessions int
	// towns are further session processes, which serve the town game and have a gateway of their own.
	towns int
	// hidden session processes advertise an address at which nothing answers.
	hidden bool
}

// fleet is real processes on loopback. All TCP between them crosses a relay that can cut any of them off.
type fleet struct {
	shape
	dir                                      string
	etcdNodes, lobbyNodes, gateways, workers []*node
	etcdAddrs, lobbyAddrs                    []string
	closers                                  []func() // of relays and reserved ports
	lobby                                    *grpc.ClientConn
}

// node is a process that can be started again.
type node struct {
	name    string
	command func() *exec.Cmd
	log     string
	pid     atomic.Int64
	// cut holds back all TCP to and from it.
	cut    atomic.Bool
	starts int
	exited chan struct{}
}

func startFleet(s shape) (f *fleet, err error) {
	f = &fleet{shape: s}
	if f.dir, err = os.MkdirTemp("", "tickhall-faults-"); err != nil {
		return nil, err
	}
	var cluster []string
	for i := range s.etcds {
		n, clients, peers := f.node("etcd", i), f.reserve(), f.reserve()
		peerURL := "http://" + f.relay(n, peers)
		cluster = append(cluster, n.name+"="+peerURL)
		n.command = func() *exec.Cmd {
			return child("etcd", n.name, filepath.Join(f.dir, n.name), clients, peers, peerURL, strings.Join(cluster, ","))
		}
		f.etcdNodes, f.etcdAddrs = append(f.etcdNodes, n), append(f.etcdAddrs, f.relay(n, clients))
	}
	etcd := "--etcd=" + strings.Join(f.etcdAddrs, ",")
	for i := range s.lobbies {
		n, address := f.node("lobby", i), f.reserve()
		n.command = func() *exec.Cmd {
			return f.tickhall("lobby", etcd, "--listen", address, "--queues", s.queues, "--guests", "--backend-key", key, "--operator-key", key)
		}
		f.lobbyNodes, f.lobbyAddrs = append(f.lobbyNodes, n), append(f.lobbyAddrs, address)
	}
	for i := range s.sessions {
		n, address := f.node("session", i), f.reserve()
		peers, advertised := f.relay(n, address), address
		if s.hidden {
			advertised = f.reserve()
		}
		n.command = func() *exec.Cmd {
			return f.tickhall("session", etcd, "--listen", address, "--advertise", advertised, "--peer-address", peers, "--name", n.name, "--node", n.name)
		}
		f.workers = append(f.workers, n)
	}
	if s.towns > 0 {
		f.addTowns(etcd)
	}
	for _, n := range f.nodes() {
		err = errors.Join(err, n.start())
	}
	if err == nil {
		f.lobby, err = grpc.NewClient(f.lobbyAddrs[0], grpc.WithTransportCredentials(insecure.NewCredentials()))
	}
	if err == nil {
		err = f.awaitWhole()
	}
	if err != nil {
		f.close()
		return nil, fmt.Errorf("%w; the logs are in %s", err, f.dir)
	}
	return f, nil
}

func (f *fleet) addTowns(etcd string) {
	gateway, address := f.node("gateway", 0), f.reserve()
	gateway.command = func() *exec.Cmd { return f.tickhall("gateway", etcd, "--listen", address) }
	f.gateways = append(f.gateways, gateway)
	for i := range f.towns {
		n := f.node("town", i)
		n.command = func() *exec.Cmd { return f.session(n, "town", "--gateway", "http://"+address) }
		f.workers = append(f.workers, n)
	}
}

// session returns a session process of one of the child's games, on any port and behind no relay.
func (f *fleet) session(n *node, game string, args ...string) *exec.Cmd {
	cmd := f.tickhall("session", "--etcd", f.etcdAddrs[0], "--listen=127.0.0.1:0", "--name", n.name, "--node", n.name)
	cmd.Args, cmd.Env = append(cmd.Args, args...), append(cmd.Env, gameVariable+"="+game)
	return cmd
}

func (f *fleet) node(kind string, i int) *node {
	name := fmt.Sprintf("%s-%d", kind, i+1)
	return &node{name: name, log: filepath.Join(f.dir, name+".log")}
}

func (f *fleet) nodes() []*node {
	return slices.Concat(f.etcdNodes, f.lobbyNodes, f.gateways, f.workers)
}

func (f *fleet) tickhall(args ...string) *exec.Cmd {
	if f.binary == "" {
		return child("tickhall", args...)
	}
	return exec.Command(f.binary, args...)
}

// close kills the processes, and leaves their logs.
func (f *fleet) close() {
	for _, n := range f.nodes() {
		n.stop(syscall.SIGKILL)
	}
	for _, closer := range f.closers {
		closer()
	}
	if f.lobby != nil {
		f.lobby.Close()
	}
}

// reserve returns an address that stays a node's own while the node is down.
func (f *fleet) reserve() string {
	address, release, err := testport.Hold()
	if err != nil {
		panic(err)
	}
	f.closers = append(f.closers, release)
	return address
}

func authorised(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+key)
}

func (f *fleet) status() *tickhallv1.GetStatusResponse {
	ctx, cancel := context.WithTimeout(authorised(context.Background()), 2*time.Second)
	defer cancel()
	f.lobby.ResetConnectBackoff()
	status, _ := tickhallv1grpc.NewOperatorServiceClient(f.lobby).GetStatus(ctx, &tickhallv1.GetStatusRequest{}) // nil is no answer
	return status
}

// busiest returns the session process with the most players.
func (f *fleet) busiest() *node {
	name, most := f.workers[0].name, uint32(0)
	for _, p := range f.status().GetProcesses() {
		if p.Load > most {
			name, most = p.Name, p.Load
		}
	}
	return f.workers[slices.IndexFunc(f.workers, func(n *node) bool { return n.name == name })]
}

// results returns all that have been recorded.
func (f *fleet) results() (results []*tickhallv1.Result, err error) {
	ctx, cancel := context.WithTimeout(authorised(context.Background()), 3*time.Second)
	defer cancel()
	stream, err := tickhallv1grpc.NewBackendServiceClient(f.lobby).WatchResults(ctx, &tickhallv1.WatchResultsRequest{})
	for err == nil {
		var next *tickhallv1.WatchResultsResponse
		next, err = stream.Recv()
		if next.GetResult() != nil {
			results = append(results, next.Result)
		}
	}
	if status.Code(err) == codes.DeadlineExceeded { // the stream has no other end
		err = nil
	}
	return results, err
}

// awaitWhole waits until every session process is registered and open.
func (f *fleet) awaitWhole() error {
	return await("every session process is registered", time.Minute, func() bool {
		open := 0
		for _, p := range f.status().GetProcesses() {
			if !p.Draining && p.Capacity > 0 {
				open++
			}
		}
		return open == len(f.workers)
	})
}

func await(what string, limit time.Duration, done func() bool) error {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			return fmt.Errorf("gave up waiting until %s", what)
		}
	}
	return nil
}

func (n *node) start() error {
	log, err := os.OpenFile(n.log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := n.command()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	n.starts++
	n.pid.Store(int64(cmd.Process.Pid))
	n.exited = exited
	go func() {
		_ = cmd.Wait() // it is usually killed
		n.pid.Store(0)
		close(exited)
	}()
	return nil
}

func (n *node) signal(s syscall.Signal) {
	if pid := n.pid.Load(); pid != 0 {
		_ = syscall.Kill(int(pid), s) // it may just have exited
	}
}

// stop returns how long the process took to exit.
func (n *node) stop(s syscall.Signal) time.Duration {
	began := time.Now()
	n.signal(s)
	if n.exited != nil {
		<-n.exited
	}
	return time.Since(began)
}

// report is the part of `bots --json` that faults show in.
type report struct {
	Players, Joined, Dropped, Matches int
	Reconnects, Handoffs, Recoveries  int
	RequestsFailed                    int     `json:"requests_failed"`
	LongestGapMs                      int     `json:"longest_gap_ms"`
	WebSocketShare                    float64 `json:"websocket_share"`
	LongestWaitMs                     int     `json:"longest_wait_ms"`
}

// bots starts `tickhall bots`, and returns the function that stops them and reads their report.
func (f *fleet) bots(args ...string) (finish func() (report, error), err error) {
	cmd := f.tickhall(append([]string{"bots", "--json", "--duration=0", "--lobby", strings.Join(f.lobbyAddrs, ",")}, args...)...)
	var out, log bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &out, &log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return sync.OnceValues(func() (r report, err error) {
		if err = errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
			err = fmt.Errorf("bots: %w: %s", err, &log)
		}
		return r, errors.Join(err, json.Unmarshal(out.Bytes(), &r))
	}), cmd.Start()
}
