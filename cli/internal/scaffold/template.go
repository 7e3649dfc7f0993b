package scaffold

import (
	"go/format"
	"maps"
	"path"
	"path/filepath"
	"strings"
)

const (
	starterName = "starter"
	raidName    = "raid"
)

// template is an example that a game can start from.
type template struct {
	name string
	// namings are the phrases in which its name stands for the game's. Elsewhere that may be a plain word.
	namings []string
	// omitted is a folder of tests that run only in Tickhall's repository.
	omitted string
	// borrowed are the starter's files and folders that it takes as its own.
	borrowed []string
	manual   string
}

var templates = map[string]template{
	starterName: {name: starterName, namings: []string{starterName}, manual: "authors/tutorial.md"},
	raidName: {
		name: raidName, namings: []string{`"raid"`, "# raid", "Command raid", "<title>raid"}, manual: "authors/raid.md",
		omitted: "e2e", borrowed: []string{".gitignore", "Dockerfile", "deploy"},
	},
}

// copyOf returns a template's files, for a game of another name.
func (s Source) copyOf(t template, name, modulePath string) (map[string]string, error) {
	files := map[string]string{}
	for _, root := range t.borrowed {
		if err := s.readRenamed(files, templates[starterName], root, name, modulePath); err != nil {
			return nil, err
		}
	}
	err := s.readRenamed(files, t, ".", name, modulePath)
	maps.DeleteFunc(files, func(file, _ string) bool { return strings.HasPrefix(file, t.omitted+"/") })
	return files, err
}

func (s Source) readRenamed(into map[string]string, t template, root, name, modulePath string) error {
	dir, files := path.Join("examples", t.name), map[string]string{}
	if err := read(files, filepath.Join(s.Dir, dir), root); err != nil {
		return err
	}
	pairs := []string{path.Join(tickhall, dir), modulePath}
	for _, phrase := range t.namings {
		pairs = append(pairs, phrase, strings.Replace(phrase, t.name, name, 1))
	}
	rename := strings.NewReplacer(pairs...)
	for file, text := range files {
		into[file] = rename.Replace(text)
		if path.Ext(file) == ".go" {
			sorted, err := format.Source([]byte(into[file])) // the imports are in another order now
			if err != nil {
				return err
			}
			into[file] = string(sorted)
		}
	}
	return nil
}
