package replay

import (
	"os"
	"path/filepath"
	"regexp"
)

// partName has the match as it is escaped there.
var partName = regexp.MustCompile(`^(.*\.)\d+` + regexp.QuoteMeta(extension) + `$`)

// List returns one part of each match in a directory. A replay that has been renamed counts as a match of its own.
func List(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	listed := map[string]bool{}
	for _, entry := range entries {
		match := partName.ReplaceAllString(entry.Name(), "$1")
		if filepath.Ext(entry.Name()) == extension && !listed[match] {
			paths, listed[match] = append(paths, filepath.Join(dir, entry.Name())), true
		}
	}
	return paths, err
}

// Find returns a part of a match in a directory, or "".
func Find(dir, match string) (path string, err error) {
	paths, err := List(dir)
	for _, path := range paths {
		if partName.ReplaceAllString(filepath.Base(path), "$1") == (Header{Match: match}).filePrefix() {
			return path, nil
		}
	}
	return "", err
}
