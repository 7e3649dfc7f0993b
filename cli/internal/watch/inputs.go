package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/cli/internal/site"
)

// Files are polled, since the system's notifications miss mounted folders and need a case for each editor's way of saving.
// Only what Go builds from is looked at, so logs, replays and databases in the module cost nothing and start no build.

var sourceExtensions = []string{".go", ".s", ".c", ".h", ".cc", ".cpp", ".m", ".syso"}

// inputs are what a build reads, outside Go's own caches.
type inputs struct {
	// packages are by folder.
	packages map[string]*listed
	// moduleFiles are each go.mod and go.sum.
	moduleFiles map[string]bool
	hasMain     bool
}

// listed is a package as "go list -json" describes it.
type listed struct {
	ImportPath, Dir           string
	DepOnly                   bool
	EmbedPatterns, EmbedFiles []string
	Module                    *module
}

type module struct {
	Path, Dir, GoMod string
	Main             bool
	Replace          *struct{ Version string }
}

// editable is true for the modules of the workspace, and for those that are replaced with a folder.
func (m *module) editable() bool {
	return m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "")
}

func (b *builder) listInputs(ctx context.Context) (*inputs, error) {
	list := []string{"list", "-e", "-deps", "-buildvcs=false", "-json=ImportPath,Dir,DepOnly,EmbedPatterns,EmbedFiles,Module"}
	var (
		listing        errgroup.Group
		server, client []byte
	)
	listing.Go(func() (err error) {
		server, err = b.goTool(ctx, nil, slices.Concat(list, b.tags, []string{b.main}))
		return err
	})
	if b.client != "" {
		listing.Go(func() (err error) {
			client, err = b.goTool(ctx, site.ClientEnv, slices.Concat(list, []string{b.client}))
			return err
		})
	}
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	return parseInputs(append(server, client...))
}

func parseInputs(listing []byte) (*inputs, error) {
	in := &inputs{packages: map[string]*listed{}, moduleFiles: map[string]bool{}}
	var missing []string
	modules := map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		p := &listed{}
		if err := decoder.Decode(p); err != nil {
			return nil, err
		}
		if p.Dir == "" {
			missing = append(missing, p.ImportPath)
		}
		if p.Dir == "" || !p.Module.editable() {
			continue
		}
		if earlier := in.packages[p.Dir]; earlier != nil { // for the other platform
			p.EmbedPatterns = append(p.EmbedPatterns, earlier.EmbedPatterns...)
		}
		in.packages[p.Dir], in.hasMain, modules[p.Module.Path] = p, in.hasMain || !p.DepOnly, p.Module.Dir
		in.moduleFiles[p.Module.GoMod], in.moduleFiles[filepath.Join(p.Module.Dir, "go.sum")] = true, true
	}
	// An import can be saved before its package is written.
	for _, path := range missing {
		for module, root := range modules {
			if below, ok := strings.CutPrefix(path, module+"/"); ok {
				dir := filepath.Join(root, below)
				in.packages[dir] = &listed{Dir: dir}
			}
		}
	}
	return in, nil
}

// snapshot is the state of some files, by path. One that cannot be read is not in it.
type snapshot map[string]stamp

type stamp struct{ size, modifiedNs int64 }

// scan leaves out the page, which needs no build.
func (in *inputs) scan(page pageFolder) snapshot {
	s := snapshot{}
	for file := range in.moduleFiles {
		s.add(file)
	}
	for dir, p := range in.packages {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			name := entry.Name()
			if slices.Contains(sourceExtensions, filepath.Ext(name)) && !strings.HasSuffix(name, "_test.go") && !isScratch(name) {
				s.add(filepath.Join(dir, name))
			}
		}
		for _, pattern := range p.EmbedPatterns {
			found, _ := fs.Glob(os.DirFS(dir), strings.TrimPrefix(pattern, "all:")) // the build reports a bad one
			for _, root := range found {
				s.addTree(filepath.Join(dir, root), page.holds)
			}
		}
	}
	return s
}

func (s snapshot) add(path string) {
	if info, err := os.Stat(path); err == nil {
		s[path] = stamp{info.Size(), info.ModTime().UnixNano()}
	}
}

func (s snapshot) addTree(root string, skip func(path string) bool) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
		switch ignored := entry == nil || skip(path) || isScratch(entry.Name()); {
		case ignored && entry != nil && entry.IsDir():
			return fs.SkipDir
		case !ignored && !entry.IsDir():
			s.add(path)
		}
		return nil
	})
}

// isScratch is true for the lock, swap and backup files of editors.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~")
}
