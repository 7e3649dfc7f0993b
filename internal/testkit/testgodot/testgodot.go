//go:build engines

// Package testgodot runs GDScript tests in a headless Godot 3, Debian's godot3-server.
package testgodot

import (
	"bufio"
	"context"
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Program is the engine.
const Program = "godot3-server"

//go:embed suite.gd
var suite string

// settings has the entry that the editor makes for the addon's class_name. The log file is off, as it fails in a new home.
const settings = `config_version=4
_global_script_classes=[{"base": "Node", "class": "Tickhall", "language": "GDScript", "path": "res://addons/tickhall/tickhall.gd"}]
[application]
config/name="Игра $HOME 真"
[logging]
file_logging/enable_file_logging.pc=false
`

// Project is a Godot project, whose path has a space, other alphabets and what a shell would expand.
type Project struct {
	Dir string
	// Command starts the engine. The default runs the project from its directory.
	Command []string
}

// NewProject returns a project with a test script, which extends "suite.gd". The caller adds the addon.
func NewProject(t testing.TB, script string) Project {
	p := Project{Dir: filepath.Join(t.TempDir(), "Моя игра $HOME 真")}
	p.Command = []string{Program, "--path", p.Dir}
	p.Write(t, "project.godot", settings)
	p.Write(t, "suite.gd", suite)
	p.Write(t, "test.gd", script)
	return p
}

// Write adds a file.
func (p Project) Write(t testing.TB, name, text string) {
	t.Helper()
	name = filepath.Join(p.Dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// Engine is a Godot that runs a test.
type Engine struct {
	*os.Process
	t      testing.TB
	lines  *bufio.Scanner
	output []string
}

// Start runs one of the script's tests, with more variables in its environment.
func (p Project) Start(t testing.TB, test string, env ...string) *Engine {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	cmd := exec.CommandContext(ctx, p.Command[0], append(p.Command[1:len(p.Command):len(p.Command)], "-s", "res://test.gd")...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(cmd.Environ(), "TEST="+test, "LANG=en_US.UTF-8")
	for _, home := range []string{"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		cmd.Env = append(cmd.Env, home+"="+cmd.Dir)
	}
	cmd.Env = append(cmd.Env, env...)
	output, err := cmd.StdoutPipe()
	if err == nil {
		cmd.Stderr = cmd.Stdout
		err = cmd.Start()
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait() // the output has the verdict
	})
	if err != nil {
		t.Fatal(err)
	}
	return &Engine{Process: cmd.Process, t: t, lines: bufio.NewScanner(output)}
}

// Await returns the rest of the next line that has a prefix. It fails the test at an error of the script or of the
// engine, but not at one that the addon reports on purpose.
func (e *Engine) Await(prefix string) string {
	e.t.Helper()
	for e.lines.Scan() {
		line := e.lines.Text()
		e.output = append(e.output, line)
		if rest, found := strings.CutPrefix(line, prefix); found {
			return rest
		}
		expected := strings.Contains(line, "Tickhall: ") || strings.Contains(line, "Could not create child process")
		if strings.HasPrefix(line, "FAIL") || strings.Contains(line, "ERROR") && !expected {
			break
		}
	}
	// The place of an error is on the next line.
	stop := time.AfterFunc(time.Second, func() { _ = e.Kill() })
	defer stop.Stop()
	e.lines.Scan()
	e.t.Fatalf("Godot did not print %q:\n%s\n%s", prefix, strings.Join(e.output, "\n"), e.lines.Text())
	return ""
}

// Run runs one of the script's tests to its end.
func (p Project) Run(t testing.TB, test string, env ...string) {
	t.Helper()
	p.Start(t, test, env...).Await("PASS")
}
