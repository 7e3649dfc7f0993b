// Package testshell runs real programs for the tests that use Tickhall from outside, as a studio does.
package testshell

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// Shell is a directory and what is added to the environment.
type Shell struct {
	T   testing.TB
	Dir string
	Env []string
	// DevOutput, if set, gets what dev prints after its lobby's address.
	DevOutput io.Writer
}

func (s Shell) command(words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = s.Dir
	cmd.Env = append(cmd.Environ(), s.Env...)
	return cmd
}

// Run returns a command's standard output, and fails the test if the command fails.
func (s Shell) Run(words ...string) string {
	s.T.Helper()
	var stderr bytes.Buffer
	cmd, began := s.command(words...), time.Now()
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		s.T.Fatalf("%s: %v\n%s%s", strings.Join(words, " "), err, stdout, &stderr)
	}
	s.T.Logf("%5.1fs  %s", time.Since(began).Seconds(), strings.Join(words, " "))
	return string(stdout)
}

// Dev starts a game's dev command on free ports, and returns its lobby's address. stop interrupts it and waits, as
// the end of the test does.
func (s Shell) Dev(binary string, flags ...string) (lobby string, stop func()) {
	s.T.Helper()
	cmd := s.command(append([]string{binary, "dev", "--listen", "127.0.0.1:0", "--etcd-listen", "127.0.0.1:0"}, flags...)...)
	cmd.Stderr = os.Stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		s.T.Fatal(err)
	}
	stop = sync.OnceFunc(func() {
		_ = cmd.Process.Signal(os.Interrupt) // Wait reports one that has died
		if err := cmd.Wait(); err != nil {
			s.T.Errorf("dev did not stop cleanly: %v", err)
		}
	})
	s.T.Cleanup(stop)
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if words := strings.Fields(lines.Text()); len(words) > 1 && words[0] == "lobby" {
			go func() { _, _ = io.Copy(cmp.Or(s.DevOutput, io.Discard), stdout) }()
			return words[1], stop
		}
	}
	s.T.Fatal("dev ended without naming its lobby")
	return "", nil
}
