//go:build chaos && linux

package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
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
	ledger := filepath.Join(t.TempDir(), "ledger")
	t.Setenv(ledgerVariable, ledger)
	f, err := startFleet(shape{queues: file, etcds: 3, lobbies: 2, sessions: 4})
	check(t, err)
	defer func() {
		f.close()
		if t.Failed() {
			t.Logf("the seed was %d, and the logs are in %s", *seed, f.dir)
		} else {
			os.RemoveAll(f.dir)
		}
	}()
	stop := f.witness(t, 16)

	random := rand.New(rand.NewPCG(*seed, 0))
	var (
		round []fault
		// doubled holds the times at which two session processes were harmed at once.
		doubled []time.Time
	)
	for deadline := time.Now().Add(*length); time.Now().Before(deadline); round = round[1:] {
		time.Sleep(calm + time.Duration(random.IntN(1000))*time.Millisecond)
		if len(round) == 0 {
			round = faults(random, f.workers)
		}
		// Each fault of a session process comes with another of any other node, up to a second and a half later.
		first := round[0]
		others := slices.DeleteFunc(f.nodes(), func(n *node) bool { return n == first.node })
		second, delay := faults(random, others)[0], time.Duration(random.IntN(1500))*time.Millisecond
		t.Log(time.Now().Format(time.TimeOnly), first.name, "and after", delay, second.name)
		if slices.Contains(f.workers, second.node) {
			doubled = append(doubled, time.Now())
		}
		var both errgroup.Group
		both.Go(first.run)
		time.Sleep(delay)
		both.Go(second.run)
		check(t, both.Wait())
		check(t, f.awaitWhole())
	}
	time.Sleep(calm)

	seats := stop()
	f.checkNoKeyIsLeft(t)
	results := f.checkOneResultEach(t, doubled)
	checkSeats(t, seats, results, ledger)
	f.checkNoGoroutineIsLeft(t)
}

type fault struct {
	name string
	node *node
	run  func() error
}

// faults returns each kind of fault once, in any order and each for one of the nodes.
func faults(random *rand.Rand, nodes []*node) (faults []fault) {
	add := func(name string, run func(n *node, lasting time.Duration) error) {
		n, lasting := nodes[random.IntN(len(nodes))], time.Duration(1+random.IntN(8))*time.Second
		faults = append(faults, fault{name + " " + n.name + " for " + lasting.String(), n, func() error { return run(n, lasting) }})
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
		n.cut.Store(true)
		time.Sleep(lasting)
		n.cut.Store(false)
		return nil
	})
	random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	return faults
}

// lasting matches the keys of a fleet at rest.
var lasting = regexp.MustCompile(`^/tickhall/v1/(results|live/(processes|replicas|roles|keys)/)`)

func (f *fleet) checkNoKeyIsLeft(t *testing.T) {
	etcd, err := clientv3.New(clientv3.Config{Endpoints: f.etcdAddrs, Logger: zap.NewNop()})
	check(t, err)
	defer etcd.Close()
	var left []string
	// Each run of a process has a marker. One that is killed, or that exits while it cannot reach etcd, leaves its own for a week.
	markers := 0
	for _, n := range slices.Concat(f.workers, f.lobbyNodes) {
		markers += n.starts
	}
	// A ticket is kept for a minute after it has left its queue.
	err = await("only the fleet's own keys are left", 2*time.Minute, func() bool {
		all, err := etcd.Get(t.Context(), "/", clientv3.WithPrefix(), clientv3.WithKeysOnly())
		check(t, err)
		left = nil
		allowed := markers
		for _, kv := range all.Kvs {
			if strings.HasPrefix(string(kv.Key), "/tickhall/v1/markers/") && allowed > 0 {
				allowed--
			} else if !lasting.Match(kv.Key) {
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

// checkOneResultEach returns the results by match. One may be lost only with both its owner and its standby.
func (f *fleet) checkOneResultEach(t *testing.T, doubled []time.Time) map[string]*tickhallv1.Result {
	all, err := f.results()
	check(t, err)
	results, outcomes := map[string]*tickhallv1.Result{}, map[tickhallv1.Outcome]int{}
	for _, r := range all {
		if results[r.MatchId] != nil {
			t.Errorf("match %s has a second result", r.MatchId)
		}
		results[r.MatchId] = r
		outcomes[r.Outcome]++
		harmedTwice := slices.ContainsFunc(doubled, func(at time.Time) bool {
			return at.Before(r.EndTime.AsTime()) && at.Add(10*time.Second).After(r.CreateTime.AsTime())
		})
		if r.Outcome > tickhallv1.Outcome_OUTCOME_ABANDONED && (r.Outcome != tickhallv1.Outcome_OUTCOME_LOST || !harmedTwice) {
			t.Errorf("match %s ended as %v: %s", r.MatchId, r.Outcome, r.Reason)
		}
	}
	t.Log(outcomes)
	for _, n := range f.workers {
		log, err := os.ReadFile(n.log)
		check(t, err)
		for _, line := range started.FindAllSubmatch(log, -1) {
			if results[string(line[1])] == nil {
				t.Errorf("match %s has no result", line[1])
			}
		}
	}
	return results
}

// perMatch matches the goroutines that only a match, a copy or a connection has.
var perMatch = regexp.MustCompile(`hall\.\(\*(Match|Room|link)\)|\(\*Hall\)\.serve|session\.\(\*(match|feed|journalStream)\)|session\.peerAPI|quic-go\.\(\*Conn\)`)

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
