package sdk

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/base/release"
)

// leftOut gives the reason for each name of the SDK that the bridge does not use.
var leftOut = map[string]string{
	"clientsdk.Lobby.JoinPrivateMatch": "it is Queue with a code",
	"clientsdk.Request":                "it is RequestEncoded for Go's types",
	"clientsdk.GetDocument":            "it is Documents for Go's types",
	"clientsdk.PutDocument":            "it is PutDocument for Go's types",
	"clientsdk.JoinOptions.Find":       "the lobby's methods set it",
	"clientsdk.LobbyConfig.Ping":       "it replaces the measurement with Go code",
	"hosting.Config.Logger":            "the helper logs to standard error",
	"hosting.Host.Disconnect":          "it is Close",
	"hosting.Host.Close":               "the bridge calls it through an interface, as a browser has no such type",
	"hosting.Host.Invite":              "the same",
	"sessioncore.Stage.World":          "a frame has its entities",
	"sessioncore.Stage.Records":        "it is for a test of whether a client converges",
	"sessioncore.Stage.Game":           "the bridge has made the stage from it",
}

// A new function, method, option, constant or figure of the SDK fails this test until the bridge has it.
func TestTheBridgeUsesAllOfTheSDK(t *testing.T) {
	used, imported := checkBridge(t)
	seen := map[string]bool{}
	need := func(name string, object types.Object) {
		seen[name] = true
		if _, excused := leftOut[name]; object.Exported() && used[object] == excused {
			t.Errorf("%s must be used in internal/bind/bridge or else be in leftOut, and not both", name)
		}
	}
	for _, path := range publicPackages(t) {
		scope := imported(path).Scope()
		for _, name := range scope.Names() {
			walk(scope.Lookup(name), need)
		}
	}
	// These are the client's side of sessioncore. The rest of it is for a game's rules.
	for name := range strings.FieldsSeq("Stage Gap ClientStats Misprediction Usage") {
		walk(imported(release.Module+"/sessioncore").Scope().Lookup(name), need)
	}
	for name := range leftOut {
		if !seen[name] {
			t.Errorf("the SDK has no %s", name)
		}
	}
}

// walk visits a function, a variable or a constant, or a type's fields and methods.
func walk(object types.Object, visit func(name string, object types.Object)) {
	name := object.Pkg().Name() + "." + object.Name()
	named, isNamed := object.Type().(*types.Named)
	switch object.(type) {
	case *types.Func, *types.Var, *types.Const:
		visit(name, object)
		return
	}
	if !isNamed || !object.Exported() {
		return
	}
	for method := range named.Methods() {
		visit(name+"."+method.Name(), method)
	}
	if fields, ok := named.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			visit(name+"."+field.Name(), field)
		}
	}
}

// publicPackages lists those of the SDK, less the two that are built on the bridge.
func publicPackages(t *testing.T) (paths []string) {
	for path := range strings.FieldsSeq(goList(t, release.Module+"/clientsdk/...")) {
		if !strings.Contains(path, "/internal/") && !strings.HasSuffix(path, "/web") && !strings.HasSuffix(path, "/helper") {
			paths = append(paths, path)
		}
	}
	return paths
}

func goList(t *testing.T, args ...string) string {
	command := exec.Command("go", append([]string{"list"}, args...)...)
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

// checkBridge type-checks the bridge, and returns all that it names.
func checkBridge(t *testing.T) (used map[types.Object]bool, imported func(path string) *types.Package) {
	compiled := map[string]string{}
	for line := range strings.Lines(goList(t, "-export", "-deps", "-f={{.ImportPath}} {{.Export}}", "../bridge", release.Module+"/clientsdk/...")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	positions := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })}
	var files []*ast.File
	for name := range strings.FieldsSeq(goList(t, `-f={{join .GoFiles " "}}`, "../bridge")) {
		file, err := parser.ParseFile(positions, filepath.Join("../bridge", name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}}
	if _, err := config.Check("bridge", positions, files, info); err != nil {
		t.Fatal(err)
	}
	used = map[types.Object]bool{}
	for _, object := range info.Uses {
		used[object] = true
	}
	return used, func(path string) *types.Package {
		pkg, err := config.Importer.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		return pkg
	}
}
