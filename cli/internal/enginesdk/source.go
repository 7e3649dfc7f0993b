package enginesdk

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/internal/base/release"
)

// source is the game's Go code, as the module of the working directory has it.
type source struct {
	// main is the import path of this program.
	main string
	// gamePackage and gameName are of the exported variable that holds the game.
	gamePackage, gameName string
}

// listed is a package as "go list -json" describes it.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles               []string
}

var errNoSource = errors.New("that needs Go, and a working directory in the game's module")

// findSource looks for the variable, unless one is given. It leaves that empty if it finds none.
func findSource(ctx context.Context, variable string) (source, error) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return source{}, errNoSource
	}
	s := source{main: info.Path}
	if variable != "" {
		dot := strings.LastIndex(variable, ".")
		if dot < 1 || !token.IsIdentifier(variable[dot+1:]) {
			return s, fmt.Errorf("%q names no variable; write it as example.com/mygame/game.Game", variable)
		}
		s.gamePackage, s.gameName = variable[:dot], variable[dot+1:]
		return s, nil
	}
	main, err := list(ctx, s.main)
	if err != nil {
		return s, fmt.Errorf("%w (%w)", errNoSource, err)
	}
	for _, name := range main.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(main.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			return s, err
		}
		if qualifier, name := gameOfApp(file); name != "" {
			s.gamePackage, s.gameName = importOf(ctx, file, qualifier), name
		}
	}
	return s, nil
}

// gameOfApp finds App{Game: qualifier.name}.
func gameOfApp(file *ast.File) (qualifier, name string) {
	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok {
			continue
		}
		if _, typeName := qualified(literal.Type); typeName != "App" {
			continue
		}
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && fmt.Sprint(pair.Key) == "Game" {
				return qualified(pair.Value)
			}
		}
	}
	return "", ""
}

func qualified(expression ast.Expr) (qualifier, name string) {
	if selector, ok := expression.(*ast.SelectorExpr); ok {
		if identifier, ok := selector.X.(*ast.Ident); ok {
			return identifier.Name, selector.Sel.Name
		}
	}
	return "", ""
}

// importOf returns the path of the package that a file knows by a name, or "".
func importOf(ctx context.Context, file *ast.File, qualifier string) string {
	for _, spec := range file.Imports {
		path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil && spec.Name.Name == qualifier {
			return path
		}
		if spec.Name != nil || path == release.Module+"/cli" {
			continue
		}
		if imported, err := list(ctx, path); err == nil && imported.Name == qualifier {
			return path
		}
	}
	return ""
}

func list(ctx context.Context, path string) (pkg listed, err error) {
	output, err := goTool(ctx, nil, "list", "-find", "-json=ImportPath,Name,Dir,GoFiles", "--", path)
	if err != nil {
		return pkg, err
	}
	return pkg, json.Unmarshal(output, &pkg)
}

func goTool(ctx context.Context, env []string, args ...string) ([]byte, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), env...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil && complaints.Len() > 0 {
		err = errors.New(strings.TrimSpace(complaints.String()))
	}
	return output, err
}
