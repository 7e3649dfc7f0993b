package helper

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/bind/bridge"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

// The test program is also the helper, and the helper's parent.
func TestMain(m *testing.M) {
	switch args := append(os.Args[1:], "", ""); args[0] {
	case "helper":
		if err := Run(context.Background(), testgame.Game, args[1], os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	case "parent":
		child := exec.Command(os.Args[0], "helper", args[1])
		child.Stdout = os.Stdout
		_ = child.Run() // this process is killed first
	default:
		os.Exit(m.Run())
	}
}

func TestTheHelperEndsWhenItsEngineHangsUp(t *testing.T) {
	e := newEngine(t)
	e.conn.Close()
	if err := e.helper.Wait(); err != nil {
		t.Error(err)
	}
}

// The test holds the connection open, as another child of an engine may.
func TestTheHelperDiesWithItsParent(t *testing.T) {
	file := filepath.Join(t.TempDir(), "адрес 1.json")
	parent := process{Cmd: exec.Command(os.Args[0], "parent", file)}
	stdout := must(parent.StdoutPipe())
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	defer parent.crash()
	testgame.Eventually(t, "the address is written", func() bool {
		text, _ := os.ReadFile(file)
		return json.Unmarshal(text, &parent.Address) == nil
	})
	if mode := must(os.Stat(file)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the file with the secret has the mode %v", mode)
	}
	e := &testEngine{t: t, helper: parent}
	e.greet(hello{parent.Secret, testModel.Game, testModel.Schema, ""})

	if err := parent.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	must(io.ReadAll(stdout)) // the helper has the pipe's other end
	if _, err := os.Stat(file); err == nil {
		t.Error("the address file is still there")
	}
}

func TestLimitOfCallersWithoutTheSecret(t *testing.T) {
	e := &testEngine{t: t, helper: startProcess(t)}
	oldest := e.helper.dial(t)
	for range maxCallers {
		e.helper.dial(t)
	}
	wrong := e.helper.dial(t)
	must(wrong.Write(packet(helloRequest, must(json.Marshal(hello{"a guess", testModel.Game, testModel.Schema, ""})))))
	if said := must(io.ReadAll(io.MultiReader(oldest, wrong))); len(said) > 0 {
		t.Errorf("a stranger was told %q", said)
	}
	if answer := e.greet(hello{e.helper.Secret, testModel.Game, testModel.Schema, ""}); answer.Error != nil {
		t.Error(answer.Error)
	}
}

func TestLimitOfARequest(t *testing.T) {
	e := newEngine(t)
	const stats = `{"call": "stats"}`
	if answer := e.exchange(callRequest, []byte(stats+strings.Repeat(" ", MaxRequest-1-len(stats)))); !strings.Contains(string(answer), "in no match") {
		t.Errorf("at the limit, got %s", answer)
	}
	must(e.conn.Write(binary.LittleEndian.AppendUint32(nil, MaxRequest+1)))
	if said := must(io.ReadAll(e.reader)); len(said) > 0 {
		t.Errorf("past the limit, got %s", said)
	}
}

func TestAHelperOfAnotherGameOrVersionSaysSo(t *testing.T) {
	for want, h := range map[string]hello{
		`from the game "test", and this code from "chess"`:                     {Game: "chess", Schema: testModel.Schema},
		"another version of the game: it has " + testModel.Schema + ", and th": {Game: testModel.Game, Schema: "0+old"},
	} {
		e := &testEngine{t: t, helper: startProcess(t)}
		h.Secret = e.helper.Secret
		if failure := e.greet(h).Error; failure == nil || failure.Kind != bridge.WrongSchema || !strings.Contains(failure.Message, want) {
			t.Errorf("got %v; want %q", failure, want)
		}
	}
}
