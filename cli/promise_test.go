package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tickhall/tickhall/cli/internal/bots"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/internal/matchmaker/simulate"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// keeps fails for each line of a file in testdata that is not among today's. Scripts rely on every one.
func keeps(t *testing.T, file string, today []string) {
	promised, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatalf("%v; today has:\n%s", err, strings.Join(today, "\n"))
	}
	for line := range strings.Lines(string(promised)) {
		line = strings.TrimSpace(line)
		if !slices.Contains(today, line) {
			t.Errorf("%s promises %q, which is gone", file, line)
		}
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
			today = append(today, strings.Join(append([]string{name, "--" + flag.Name}, flag.Envs...), " "))
		}
		for _, child := range command.Children {
			walk(child)
		}
	}
	walk(kong.Must(new(root), kong.Name("tickhall")).Model.Node)
	keeps(t, "commands-v1.txt", today)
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
		keysOf("simulate ", reflect.TypeFor[simulate.Report]()))
	keeps(t, "json-v1.txt", today)

	// The status has the names of operator.proto, which buf guards, and leaves no field out.
	var text strings.Builder
	_ = (&statusCommand{JSON: true}).print(&text, &pb.GetStatusResponse{Processes: []*pb.ProcessStatus{{}}})
	if !strings.Contains(text.String(), `"tick_load":0`) {
		t.Errorf("the status is %s", &text)
	}
}
