package watch

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const indexPage = "index.html"

// pageFolder is where the game embeds its page from, or "". Serving it from there spares a build.
type pageFolder string

// findPage returns the embedded folder that has all of a page's files, and the same index.html.
func findPage(page fs.FS, in *inputs) pageFolder {
	if page == nil {
		return ""
	}
	index, err := fs.ReadFile(page, indexPage)
	if err != nil {
		return ""
	}
	for dir, p := range in.packages {
		for _, file := range p.EmbedFiles {
			folder := filepath.Join(dir, path.Dir(file))
			// A package's own folder also has its source, which is not for a browser.
			if path.Base(file) != indexPage || in.packages[folder] != nil {
				continue
			}
			if found, _ := os.ReadFile(filepath.Join(folder, indexPage)); bytes.Equal(found, index) && pageFolder(folder).hasAll(page) {
				return pageFolder(folder)
			}
		}
	}
	return ""
}

func (f pageFolder) hasAll(page fs.FS) bool {
	return nil == fs.WalkDir(page, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil {
			_, err = fs.Stat(f, name)
		}
		return err
	})
}

// Open hides the files whose names begin with a dot, as embedding does.
func (f pageFolder) Open(name string) (fs.File, error) {
	if name != "." && slices.ContainsFunc(strings.Split(name, "/"), isScratch) {
		return nil, fs.ErrNotExist
	}
	return os.DirFS(string(f)).Open(name)
}

func (f pageFolder) holds(path string) bool {
	return f != "" && (path == string(f) || strings.HasPrefix(path, string(f)+string(filepath.Separator)))
}

func (f pageFolder) scan() snapshot {
	s := snapshot{}
	if f != "" {
		s.addTree(string(f), func(string) bool { return false })
	}
	return s
}

// workerPage is the page that the running build carries, for a game whose page has no folder of its own.
type workerPage struct{ *Watcher }

// Open gives the files that this program carries. A site reads with ReadFile.
func (p workerPage) Open(name string) (fs.File, error) {
	if p.config.Page == nil {
		return nil, fs.ErrNotExist
	}
	return p.config.Page.Open(name)
}

func (p workerPage) ReadFile(name string) (content []byte, err error) {
	current := p.worker.Load()
	if current == nil || current.call(context.Background(), pagePath, name, &content) != nil {
		return fs.ReadFile(struct{ fs.FS }{p}, name)
	}
	if content == nil {
		return nil, fs.ErrNotExist
	}
	return content, nil
}
