//go:build chaos && linux

package main

import (
	"context"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
	"github.com/tickhall/tickhall/proto/tickhall/v1/tickhallv1grpc"
)

var (
	length = flag.Duration("length", time.Minute, "how long faults go on")
	seed   = flag.Uint64("seed", 1, "decides the faults and their order")
)

const queues = `queues: {default: {teams: 2, team_size: 2, settings: {seconds: "17"}}}`

func TestMain(m *testing.M) {
	runChild()
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestChaos(t *testing.T) {
	file := filepath.Join(t.TempDir(), "queues.yaml")
	check(t, os.WriteFile(file, []byte(queues), 0o600))
	f, err := startFleet(shape{queues: file, etcds: 3, lobbies: 2, sessions: 3})
	check(t, err)
	defer func() {
		if f.close(); t.Failed() {
			t.Logf("the seed was %d, and the logs are in %s", *seed, f.dir)
		} else {
			os.RemoveAll(f.dir)
		}
	}()
	finish, err := f.bots("--count=16")
	check(t, err)
	defer finish() //nolint:errcheck // for a failure before the call below

	random := rand.New(rand.NewPCG(*seed, 0))
	var round []fault
	for deadline := time.Now().Add(*length); time.Now().Before(deadline); round = round[1:] {
		// Faults come one at a time: a match needs a few seconds to have a standby again.
		time.Sleep(warmUp + time.Duration(random.IntN(1000))*time.Millisecond)
		if len(round) == 0 {
			round = f.faults(random)
		}
		t.Log(time.Now().Format(time.TimeOnly), round[0].name)
		check(t, round[0].run())
		check(t, f.awaitWhole())
	}
	time.Sleep(calm)

	r, err := finish()
	if t.Logf("%+v", r); err != nil {
		t.Error(err)
	}
	if r.RequestsFailed > 0 || r.LongestWaitMs > 40_000 {
		t.Errorf("%d requests had no answer, and a ticket waited %d ms", r.RequestsFailed, r.LongestWaitMs)
	}
	if r.Handoffs+r.Recoveries == 0 {
		t.Error("no match moved")
	}
	f.checkNoKeyIsLeft(t)
	f.checkResults(t, r.Matches)
	f.checkNoGoroutineIsLeft(t)
}

type fault struct {
	name string
	run  func() error
}

// faults returns each kind of fault once, the session processes' first so that a short run has them all.
func (f *fleet) faults(random *rand.Rand) (faults []fault) {
	for _, nodes := range [][]*node{f.workers, append(f.lobbyNodes[:2:2], f.etcdNodes...)} {
		var some []fault
		add := func(name string, run func(n *node, lasting time.Duration) error) {
			n, lasting := nodes[random.IntN(len(nodes))], time.Duration(1+random.IntN(8))*time.Second
			some = append(some, fault{name + " " + n.name + " for " + lasting.String(), func() error { return run(n, lasting) }})
		}
		restart := func(signal syscall.Signal) func(*node, time.Duration) error {
			return func(n *node, lasting time.Duration) error {
				n.stop(signal)
				time.Sleep(lasting)
				return n.start()
			}
		}
		add("kill", restart(syscall.SIGKILL))
		add("drain", restart(syscall.SIGTERM))
		add("freeze", func(n *node, lasting time.Duration) error {
			n.signal(syscall.SIGSTOP)
			time.Sleep(lasting)
			n.signal(syscall.SIGCONT)
			return nil
		})
		add("cut off", func(n *node, lasting time.Duration) error {
			f.cut.Store(n)
			time.Sleep(lasting)
			f.cut.Store(nil)
			return nil
		})
		random.Shuffle(len(some), func(i, j int) { some[i], some[j] = some[j], some[i] })
		faults = append(faults, some...)
	}
	return faults
}

// lasting matches the keys of a fleet at rest.
var lasting = regexp.MustCompile(`^/tickhall/v1/(results|live/(processes|replicas|roles|keys)/)`)

func (f *fleet) checkNoKeyIsLeft(t *testing.T) {
	etcd, err := clientv3.New(clientv3.Config{Endpoints: f.etcdAddrs, Logger: zap.NewNop()})
	check(t, err)
	defer etcd.Close()
	var left []string
	// A ticket is kept for a minute after it has left its queue.
	err = await("only the fleet's own keys are left", 2*time.Minute, func() bool {
		all, err := etcd.Get(t.Context(), "/", clientv3.WithPrefix(), clientv3.WithKeysOnly())
		check(t, err)
		left = nil
		for _, kv := range all.Kvs {
			if !lasting.Match(kv.Key) {
				left = append(left, string(kv.Key))
			}
		}
		return len(left) == 0
	})
	if err != nil {
		t.Errorf("%v: %q", err, left)
	}
}

var started = regexp.MustCompile(`msg="match started".* match=(\w+)`)

func (f *fleet) checkResults(t *testing.T, played int) {
	ctx, cancel := context.WithTimeout(authorised(t.Context()), 3*time.Second)
	defer cancel()
	stream, err := tickhallv1grpc.NewBackendServiceClient(f.lobby).WatchResults(ctx, &tickhallv1.WatchResultsRequest{})
	check(t, err)
	results := map[string]int{}
	for next, err := stream.Recv(); err == nil; next, err = stream.Recv() {
		if results[next.Result.MatchId]++; next.Result.Outcome > tickhallv1.Outcome_OUTCOME_ABANDONED {
			t.Errorf("match %s ended as %v: %s", next.Result.MatchId, next.Result.Outcome, next.Result.Reason)
		}
	}
	if len(results) < played {
		t.Errorf("the bots played %d matches, and %d have a result", played, len(results))
	}
	for _, n := range f.workers {
		log, err := os.ReadFile(n.log)
		check(t, err)
		for _, line := range started.FindAllSubmatch(log, -1) {
			results[string(line[1])] += 0
		}
	}
	for id, count := range results {
		if count != 1 {
			t.Errorf("match %s has %d results", id, count)
		}
	}
}

// perMatch matches the goroutines that only a match, a spare or a connection has.
var perMatch = regexp.MustCompile(`hall\.\(\*(Match|Room|link)\)|\(\*Hall\)\.serve|session\.\(\*(owned|guard)\)|\(\*Process\)\.watch|quic-go\.\(\*Conn\)`)

func (f *fleet) checkNoGoroutineIsLeft(t *testing.T) {
	for _, n := range f.workers {
		var dump string
		err := await(n.name+" is at rest", time.Minute, func() bool {
			n.signal(syscall.SIGUSR1)
			time.Sleep(200 * time.Millisecond)
			log, err := os.ReadFile(n.log)
			check(t, err)
			dump = string(log[strings.LastIndex(string(log), dumpStart)+1:])
			return strings.HasSuffix(dump, dumpEnd) && !perMatch.MatchString(dump)
		})
		if err != nil {
			t.Errorf("%v:\n%s", err, dump)
		}
	}
}
