package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	manifestsDir = "deploy/k8s"
	protobuf     = "google.golang.org/protobuf"
	maxName      = 32
)

var (
	// manifests are what the starter's overlays build on.
	manifests = []string{"base", "overlays/single-node", "components", "secrets.sh"}
	// built is what building or running a template may have left in a checkout.
	built = []string{"web/page/game.wasm.gz", "web/page/wasm_exec.js", "bin", "replays", ".tickhall", "node_modules", starterName, raidName}

	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// Write makes a game's module in dir, from the example of that name. modulePath may be empty.
func (s Source) Write(dir, modulePath, example string) error {
	from, known := templates[example]
	if !known {
		return fmt.Errorf("there is no template %q; give --from %s or %s", example, starterName, raidName)
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := nameOf(dir)
	modulePath = cmp.Or(modulePath, "example.com/"+name)
	if err := module.CheckImportPath(modulePath); err != nil || modulePath == tickhall {
		return fmt.Errorf("%q cannot be the module's path; give --module one such as example.com/%s", modulePath, name)
	}
	files, err := s.files(from, name, modulePath)
	if err != nil {
		return fmt.Errorf("cannot read the template in %s: %w", s, err)
	}
	if err := checkFree(dir, files); err != nil {
		return err
	}
	for file, text := range files {
		mode, target := fs.FileMode(0o666), filepath.Join(dir, file)
		if path.Ext(file) == ".sh" {
			mode = 0o777
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, []byte(text), mode)); err != nil {
			return err
		}
	}
	return nil
}

// nameOf returns a name that suits a game, a module and an image alike.
func nameOf(dir string) string {
	name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	return cmp.Or(strings.TrimRight(name[:min(len(name), maxName)], "-"), "game")
}

// checkFree allows hidden files, such as .git, unless one would be overwritten.
func checkFree(dir string, files map[string]string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w; give a new or empty directory", err)
	}
	for _, entry := range entries {
		if _, ours := files[entry.Name()]; ours || !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s has %s in it already; give a new or empty directory", dir, entry.Name())
		}
	}
	return nil
}

// files returns the text of each file, by its path in the new module.
func (s Source) files(from template, name, modulePath string) (map[string]string, error) {
	files, err := s.copyOf(from, name, modulePath)
	if err != nil {
		return nil, err
	}
	copied := map[string]string{}
	for _, root := range manifests {
		if err := read(copied, filepath.Join(s.Dir, manifestsDir), root); err != nil {
			return nil, err
		}
	}
	for file, text := range copied {
		files[path.Join("deploy/tickhall", file)] = text
	}
	return files, s.addModule(files, modulePath)
}

func read(into map[string]string, dir, root string) error {
	tree := os.DirFS(dir)
	return fs.WalkDir(tree, root, func(file string, entry fs.DirEntry, err error) error {
		switch skip := slices.Contains(built, file); {
		case err == nil && skip && entry.IsDir():
			return fs.SkipDir
		case err != nil || skip || entry.IsDir():
			return err
		}
		data, err := fs.ReadFile(tree, file)
		into[file] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	})
}

// addModule takes over Tickhall's requirements and their sums, so that the module builds at once, with the versions
// that Tickhall is tested with.
func (s Source) addModule(files map[string]string, modulePath string) error {
	theirs := map[string]string{}
	if err := cmp.Or(read(theirs, s.Dir, "go.mod"), read(theirs, s.Dir, "go.sum")); err != nil {
		return err
	}
	parsed, err := modfile.Parse("go.mod", []byte(theirs["go.mod"]), nil)
	if err != nil {
		return err
	}
	requires := []*modfile.Require{{Mod: module.Version{Path: tickhall, Version: cmp.Or(s.Version, "v0.0.0")}}}
	for _, r := range parsed.Require {
		requires = append(requires, &modfile.Require{Mod: r.Mod, Indirect: r.Mod.Path != protobuf})
	}
	own := &modfile.File{}
	if err := errors.Join(own.AddModuleStmt(modulePath), own.AddGoStmt(parsed.Go.Version)); err != nil {
		return err
	}
	own.SetRequireSeparateIndirect(requires)
	err = errors.Join(own.AddTool(tickhall+"/cmd/protogen"), own.AddTool(protobuf+"/cmd/protoc-gen-go"), own.AddTool(tickhall+"/deploy/k8s/etcd"))
	files["go.sum"] = theirs["go.sum"]
	if s.Version == "" {
		err = errors.Join(err, own.AddReplace(tickhall, "", s.Dir, ""))
	} else {
		files["go.sum"] += fmt.Sprintf("%[1]s %[2]s %[3]s\n%[1]s %[2]s/go.mod %[4]s\n", tickhall, s.Version, s.Sum, s.GoModSum)
	}
	own.Cleanup()
	files["go.mod"] = string(modfile.Format(own.Syntax))
	return err
}
