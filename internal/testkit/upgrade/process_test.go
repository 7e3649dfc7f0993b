//go:build upgrade && linux

package upgrade

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// patience bounds every wait. Only a failing test uses it up.
const patience = 90 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(200 * time.Millisecond)
	}
}

// command returns a subcommand that no TICKHALL_ variable of the caller's can point at another fleet.
func (b *build) command(args ...string) *exec.Cmd {
	cmd := exec.Command(b.binary, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "TICKHALL_") })
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// run returns the standard output of a subcommand that must succeed.
func (b *build) run(t *testing.T, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := b.command(args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s of %s: %v\n%s", strings.Join(args, " "), b.name, err, &stderr)
	}
	return stdout
}

// process is a subcommand that runs until it gets a signal, or until the test ends.
type process struct {
	t      *testing.T
	name   string
	admin  string // the admin port's address, if it has one
	cmd    *exec.Cmd
	stdout bytes.Buffer
	exited chan struct{}
}

// start shows the process's log if the test fails.
func (b *build) start(t *testing.T, args ...string) *process {
	t.Helper()
	p := &process{t: t, name: args[0] + "-" + b.name, cmd: b.command(args...), exited: make(chan struct{})}
	var log bytes.Buffer
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &log
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // stop reads the exit status
		close(p.exited)
	}()
	t.Cleanup(func() {
		_ = p.cmd.Process.Kill() // it may have exited
		<-p.exited
		if t.Failed() {
			t.Logf("the log of %s:\n%s", p.name, &log)
		}
	})
	return p
}

// stop waits for the process to exit. After any signal but SIGKILL, it must do so with success.
func (p *process) stop(signal syscall.Signal) {
	p.t.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.t.Fatalf("%s exited by itself: %v", p.name, err)
	}
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("%s did not exit on the signal %q", p.name, signal)
	}
	if signal != syscall.SIGKILL && !p.cmd.ProcessState.Success() {
		p.t.Fatalf("%s ended with %v\n%s", p.name, p.cmd.ProcessState, &p.stdout)
	}
}

var adminClient = &http.Client{Timeout: patience}

func (p *process) awaitReady() {
	p.t.Helper()
	await(p.t, p.name+" is ready", func() bool {
		select {
		case <-p.exited:
			p.t.Fatalf("%s ended with %v", p.name, p.cmd.ProcessState)
		default:
		}
		response, err := adminClient.Get("http://" + p.admin + "/readyz")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
}

// metrics returns a session process's counters and gauges, each summed over its labels, without their common prefix.
func (p *process) metrics() map[string]float64 {
	p.t.Helper()
	response, err := adminClient.Get("http://" + p.admin + "/metrics")
	must(p.t, err)
	defer response.Body.Close()
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(response.Body)
	must(p.t, err)
	values := map[string]float64{}
	for name, family := range families {
		for _, m := range family.Metric {
			values[strings.TrimPrefix(name, "tickhall_session_")] += m.GetCounter().GetValue() + m.GetGauge().GetValue()
		}
	}
	return values
}

// awaitPlay returns once both players of a duel are connected to this session process, and their inputs have driven
// at least some seconds of play.
func (p *process) awaitPlay(seconds int) {
	p.t.Helper()
	await(p.t, "both players are connected to "+p.name, func() bool { return p.metrics()["players"] == duelists })
	applied := func() float64 {
		m := p.metrics()
		return m["inputs_total"] - m["late_inputs_total"]
	}
	wanted := applied() + float64(seconds*tickRate*duelists)
	await(p.t, p.name+" has applied the players' inputs", func() bool { return applied() >= wanted })
	if malformed := p.metrics()["malformed_datagrams_total"]; malformed > 0 {
		p.t.Errorf("%s took %v datagrams for malformed", p.name, malformed)
	}
}

// botsReport is part of what `bots --json` prints.
type botsReport struct {
	Players, Joined, Dropped int
	Snapshots                int
	Handoffs, Recoveries     int
	RequestsOK               int `json:"requests_ok"`
	RequestsFailed           int `json:"requests_failed"`
	Outcomes                 map[string]int
}

// stopBots fails unless every bot kept its seat until an operator ended the match, and was told so.
func (p *process) stopBots() (report botsReport) {
	p.t.Helper()
	p.stop(syscall.SIGINT)
	must(p.t, json.Unmarshal(p.stdout.Bytes(), &report))
	if report.Joined != report.Players || report.Dropped > 0 || report.Snapshots == 0 || report.Outcomes["ended"] != 1 {
		p.t.Errorf("%s report %s", p.name, &p.stdout)
	}
	return report
}

// replayReport is part of what `replay --json` prints.
type replayReport struct {
	FirstTick      int `json:"first_tick"`
	LastTick       int `json:"last_tick"`
	HashesVerified int `json:"hashes_verified"`
	Truncated      bool
	Parts          []struct{ Epoch int }
}

// verifyReplay runs a match again from all of its parts in a directory.
func (b *build) verifyReplay(t *testing.T, dir, match string) (report replayReport) {
	t.Helper()
	output := b.run(t, "replay", "--json", filepath.Join(dir, fmt.Sprintf("%s.1.replay", match)))
	must(t, json.Unmarshal(output, &report))
	if report.HashesVerified == 0 || report.Truncated {
		t.Errorf("replay of %s reports %s", b.name, output)
	}
	return report
}
