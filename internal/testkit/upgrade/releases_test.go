//go:build upgrade && linux

// Package upgrade tests the present code against every release, which it builds from git history.
//
// The tests reach both sides only through what docs/compatibility.md promises: commands, flags, the keys of --json,
// metrics and gRPC. They wait on conditions, and rely on no timing and no wording.
package upgrade

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// releases is every release that the present code must work with. Add a line for each new one.
var releases = []*build{
	{name: "e208fcc", commit: "e208fcc42324cd03ca23198d00d9511251ae1649"},
}

// present is the checkout, with its uncommitted changes.
var present = &build{name: "present"}

// build is the tickhall command of one version of the source.
type build struct {
	name, commit   string
	source, binary string
}

func TestMain(m *testing.M) {
	work, err := os.MkdirTemp("", "tickhall-upgrade-")
	if err == nil {
		defer os.RemoveAll(work)
		// The scenarios mostly wait, so more of them can run at once than there are cores.
		err = errors.Join(flag.Set("test.parallel", "6"), buildAll(work))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.RemoveAll(work)
		os.Exit(1)
	}
	m.Run()
}

func buildAll(work string) (err error) {
	present.source, err = filepath.Abs("../../..")
	if err != nil {
		return err
	}
	for _, release := range releases {
		if err := release.unpack(work); err != nil {
			return err
		}
		if err := release.compile(work); err != nil {
			return err
		}
	}
	return present.compile(work)
}

func (b *build) unpack(work string) error {
	b.source = filepath.Join(work, b.name)
	archive := b.source + ".tar"
	if err := runIn(present.source, "git", "archive", "--prefix", b.name+"/", "--output", archive, b.commit); err != nil {
		return fmt.Errorf("the release %s is not in git history; use a full clone, or run git fetch --unshallow\n%w", b.name, err)
	}
	return runIn(work, "tar", "-xf", archive)
}

// compile leaves -trimpath out, with which the dependencies would miss the cache that other builds have filled.
func (b *build) compile(work string) error {
	b.binary = filepath.Join(work, "tickhall-"+b.name)
	return runIn(b.source, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", b.binary, "./cmd/tickhall")
}

func runIn(dir string, words ...string) error {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(words, " "), err, output)
	}
	return nil
}

// inParallel runs a scenario beside the others.
func inParallel(t *testing.T, name string, scenario func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		scenario(t)
	})
}
