package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/cli/internal/survey"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/matchmaker/simulate"
	"github.com/tickhall/tickhall/internal/rating/backtest"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// keeps fails for each line of a release's list in testdata that is not among today's, since scripts rely on every one.
// It also fails for one of today's that no list has, so that nothing comes to be promised unseen.
func keeps(t *testing.T, lists string, today []string) {
	files, _ := filepath.Glob("testdata/" + lists + "-v*.txt")
	unlisted := slices.Clone(today)
	for _, file := range files {
		promised, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(promised)) {
			line = strings.TrimSpace(line)
			if !slices.Contains(today, line) {
				t.Errorf("%s promises %q, which is gone", file, line)
			}
			unlisted = slices.DeleteFunc(unlisted, func(other string) bool { return other == line })
		}
	}
	if len(unlisted) > 0 {
		t.Errorf("add these to the next release's %s in testdata:\n%s", lists, strings.Join(unlisted, "\n"))
	}
}

func TestTheCommandsKeepTheirArgumentsFlagsAndVariables(t *testing.T) {
	var today []string
	var walk func(*kong.Node)
	walk = func(command *kong.Node) {
		name := command.FullPath()
		today = append(today, name)
		for i := range command.Positional {
			today = append(today, fmt.Sprint(name, " argument ", i+1))
		}
		for _, flag := range command.Flags {
			if !flag.Hidden {
				today = append(today, strings.Join(append([]string{name, "--" + flag.Name}, flag.Envs...), " "))
			}
		}
		for _, child := range command.Children {
			if !child.Hidden {
				walk(child)
			}
		}
	}
	walk(kong.Must(new(root), kong.Name("tickhall")).Model.Node)
	keeps(t, "commands", today)
}

// keysOf lists the paths in what encoding/json makes of a type, each with the kind of its value.
func keysOf(path string, t reflect.Type) (keys []string) {
	switch zero := reflect.Zero(t); {
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return []string{path}
	case t.Kind() == reflect.Pointer:
		return keysOf(path, t.Elem())
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return keysOf(path+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		return keysOf(path+".*", t.Elem())
	case zero.CanInt() || zero.CanUint() || zero.CanFloat():
		return []string{path + " number"}
	case t.Kind() != reflect.Struct:
		return []string{path + " " + t.Kind().String()}
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			keys = append(keys, keysOf(path+"."+name, field.Type)...)
		}
	}
	return keys
}

func TestTheJSONOutputsKeepTheirKeys(t *testing.T) {
	today := slices.Concat(keysOf("bots ", reflect.TypeFor[bots.Report]()), keysOf("replay ", reflect.TypeFor[replay.Report]()),
		keysOf("simulate ", reflect.TypeFor[simulate.Report]()), keysOf("judge ", reflect.TypeFor[verdict]()),
		keysOf("level ", reflect.TypeFor[survey.Report]()), keysOf("ratings ", reflect.TypeFor[backtest.Report]()))
	keeps(t, "json", today)

	// The status has the names of operator.proto, which buf guards, and leaves no field out.
	var text strings.Builder
	_ = (&statusCommand{JSON: true}).print(&text, &pb.GetStatusResponse{Processes: []*pb.ProcessStatus{{}}})
	if !strings.Contains(text.String(), `"tick_load":0`) {
		t.Errorf("the status is %s", &text)
	}
}
