package helper

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

func TestAHelperEndsWhenItsProgramIsReplaced(t *testing.T) {
	path, program := filepath.Join(t.TempDir(), "helper.exe"), must(os.ReadFile(os.Args[0]))
	if err := Replace(path, program); err != nil {
		t.Fatal(err)
	}
	e := &testEngine{t: t, helper: process{Cmd: exec.Command(path, "helper")}}
	stdout := must(e.helper.StdoutPipe())
	if err := e.helper.Start(); err != nil {
		t.Fatal(err)
	}
	defer e.helper.crash()
	if err := json.NewDecoder(stdout).Decode(&e.helper.Address); err != nil {
		t.Fatal(err)
	}
	e.greet(hello{e.helper.Secret, testModel.Game, testModel.Schema, ""})

	if err := Replace(path, []byte("the next build")); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = e.helper.Process.Kill() }).Stop()
	if err := e.helper.Wait(); err != nil {
		t.Errorf("the old helper did not end by itself: %v", err)
	}
	if now := string(must(os.ReadFile(path))); now != "the next build" {
		t.Errorf("the program has %d bytes", len(now))
	}
}
