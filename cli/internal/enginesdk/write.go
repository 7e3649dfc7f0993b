// Package enginesdk is the command sdk: it writes each language's binding, and builds the programs that they run on.
package enginesdk

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"

	"github.com/tickhall/tickhall/internal/bind/cabi"
	"github.com/tickhall/tickhall/internal/bind/model"
	"github.com/tickhall/tickhall/internal/bind/sdk"
	"github.com/tickhall/tickhall/sessioncore"
)

// Config says what to write.
type Config struct {
	Game *sessioncore.Game
	Dir  string
	// Targets are those besides this machine.
	Targets []Target
	Library bool
	// Variable holds the game, as in example.com/mygame/game.Game. The default is found in the source.
	Variable string
	// Log is told of each build, which can take a minute.
	Log io.Writer
}

type writer struct {
	Config
	model *model.Model
	// work holds what is built, so that a failure leaves the directory as it was.
	work     string
	source   source
	noSource error
	// files and programs are what is to be written, by path.
	files, programs map[string][]byte
}

// Write writes the bindings, and the helper for this machine and each target. It replaces files of the same names,
// and leaves others alone.
func Write(ctx context.Context, config Config) (err error) {
	w := &writer{Config: config, model: model.Of(config.Game), programs: map[string][]byte{}}
	w.files = sdk.Files(w.model)
	if err := os.MkdirAll(w.Dir, 0o777); err != nil {
		return err
	}
	w.work, err = os.MkdirTemp("", "tickhall")
	if err != nil {
		return err
	}
	defer os.RemoveAll(w.work)
	w.source, w.noSource = findSource(ctx, w.Variable)
	if w.noSource != nil && !errors.Is(w.noSource, errNoSource) {
		return w.noSource
	}
	built := map[Target]bool{}
	for _, target := range append([]Target{Here}, w.Targets...) {
		if built[target] {
			continue
		}
		built[target] = true
		if err := w.addHelper(ctx, target); err != nil {
			return fmt.Errorf("cannot build the helper for %s: %w", target, err)
		}
	}
	if err := w.addLibraries(ctx); err != nil {
		return err
	}
	for name, text := range cabi.New(w.Game).Files() {
		w.files["c/"+name] = text
	}
	return errors.Join(w.save(w.files, 0o666), w.save(w.programs, 0o777))
}

func (w *writer) addHelper(ctx context.Context, target Target) error {
	name := sdk.HelperName(target.OS, target.Arch)
	built, err := w.buildHelper(ctx, target, filepath.Join(w.work, name))
	if err != nil {
		return err
	}
	program, err := os.ReadFile(built)
	for _, language := range sdk.Languages {
		w.programs[path.Join(language.HelperDir, name)] = program
	}
	return err
}

// buildHelper returns the program's path. Where it cannot tell the game from the backend, it takes both.
func (w *writer) buildHelper(ctx context.Context, target Target, out string) (_ string, err error) {
	const whole = "The helper for %s is this whole program, with the backend in it. For a small one to give to players, %s.\n"
	switch {
	case w.noSource != nil && target == Here:
		fmt.Fprintf(w.Log, whole, target, "run this in the game's module, with Go installed")
		return os.Executable()
	case w.noSource != nil:
		return "", w.noSource
	case w.source.gamePackage == "":
		fmt.Fprintf(w.Log, whole, target, "name the exported variable that holds the game with --game")
		if target == Here {
			return os.Executable()
		}
		return out, w.source.buildWhole(ctx, out, target)
	}
	fmt.Fprintf(w.Log, "Building the helper for %s.\n", target)
	if err := w.source.build(ctx, helperProgram, out, target.env("0")); err != nil || target != Here {
		return out, err
	}
	return out, w.checkSchema(ctx, out)
}

// checkSchema finds out now, and not in the engine, if the source is no longer what this program was built from.
func (w *writer) checkSchema(ctx context.Context, helper string) error {
	output, err := exec.CommandContext(ctx, helper, "helper", "--schema").Output()
	if err != nil {
		return fmt.Errorf("it does not run: %w", err)
	}
	if !bytes.HasSuffix(output, []byte(w.model.Schema+"\n")) { // the game's own code may print first
		return fmt.Errorf("this program has the game's version %s, and the source here has %s; build the program again, or use go run", w.model.Schema, bytes.TrimSpace(output))
	}
	return nil
}

// addLibraries builds for the targets that were named, as a C compiler seldom serves more than one.
func (w *writer) addLibraries(ctx context.Context) error {
	if !w.Library {
		return nil
	}
	if w.noSource != nil {
		return fmt.Errorf("cannot build the library: %w", w.noSource)
	}
	if w.source.gamePackage == "" {
		return errors.New("cannot build the library; name the exported variable that holds the game with --game")
	}
	targets := w.Targets
	if len(targets) == 0 {
		targets = []Target{Here}
	}
	for _, target := range targets {
		name := fmt.Sprintf(map[string]string{"linux": "lib%s.so", "darwin": "lib%s.dylib", "windows": "%s.dll"}[target.OS], model.Stem(w.Game.Name()))
		out := filepath.Join(w.work, name)
		fmt.Fprintf(w.Log, "Building the library for %s.\n", target)
		err := w.source.build(ctx, libraryProgram, out, target.env("1"), "-buildmode=c-shared")
		dir := "c/" + target.OS + "-" + target.Arch
		if err == nil {
			w.programs[path.Join(dir, name)], err = os.ReadFile(out)
		}
		if target.OS == "windows" {
			w.files[path.Join(dir, model.Stem(w.Game.Name())+".def")] = cabi.ModuleDefinition(name)
		}
		if err != nil {
			return fmt.Errorf("cannot build the library for %s, which needs a C compiler for that target in the variable CC: %w", target, err)
		}
	}
	return nil
}

// save removes each file first, because a helper that is running cannot be written to.
func (w *writer) save(files map[string][]byte, mode fs.FileMode) error {
	for name, content := range files {
		name = filepath.Join(w.Dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		os.Remove(name)
		if err := os.WriteFile(name, content, mode); err != nil {
			return err
		}
	}
	return nil
}
