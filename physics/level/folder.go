package level

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// folder gives a level its files, and none from elsewhere.
type folder struct {
	files  fs.FS
	dir    string
	opened int
	bytes  int64
}

var errOutside = errors.New("it is outside the level's folder; move it there, or into a folder below")

// reference turns what a file in the folder `from` says into a name within the level's folder.
func reference(from, said string) (string, error) {
	said = strings.ReplaceAll(said, `\`, "/")
	name := path.Join(from, said)
	// A colon is that of a URL or of a drive.
	if path.IsAbs(said) || strings.Contains(said, ":") || name == ".." || strings.HasPrefix(name, "../") {
		return "", errOutside
	}
	return name, nil
}

// follow loads a file that another refers to, by a name from [reference].
func (f *folder) follow(name string) ([]byte, error) {
	for range maxLinks + 1 {
		next, err := f.expandLink(name)
		if err != nil {
			return nil, err
		}
		if next == name {
			return f.load(name)
		}
		name = next
	}
	return nil, fmt.Errorf("it is behind more than %d symbolic links", maxLinks)
}

// expandLink replaces the first symbolic link in a name with its target. File systems such as [os.DirFS] would
// follow it anywhere.
func (f *folder) expandLink(name string) (string, error) {
	parts := strings.Split(name, "/")
	for i := range parts {
		link := path.Join(f.dir, path.Join(parts[:i+1]...))
		info, err := fs.Lstat(f.files, link)
		if err != nil {
			return "", cause(err)
		}
		if info.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		target, err := fs.ReadLink(f.files, link)
		if err != nil {
			return "", cause(err)
		}
		target, err = reference(path.Join(parts[:i]...), target)
		if err != nil {
			return "", fmt.Errorf("it is a symbolic link, and %w", err)
		}
		expanded := path.Join(target, path.Join(parts[i+1:]...))
		if expanded == name {
			return "", errors.New("it is a symbolic link to itself")
		}
		return expanded, nil
	}
	return name, nil
}

func (f *folder) load(name string) ([]byte, error) {
	name = path.Join(f.dir, name)
	info, err := fs.Stat(f.files, name)
	if err != nil {
		return nil, cause(err)
	}
	f.opened++
	f.bytes += info.Size()
	switch {
	case !info.Mode().IsRegular(): // a pipe or a device need never end
		return nil, errors.New("it is not a regular file")
	case info.Size() == 0:
		return nil, errors.New("the file is empty")
	case f.opened > maxFiles:
		return nil, fmt.Errorf("a level may have at most %d files", maxFiles)
	case f.bytes > maxBytes:
		return nil, fmt.Errorf("a level's files may have at most %d MiB in all; export it without textures", maxBytes>>20)
	}
	data, err := fs.ReadFile(f.files, name)
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return nil, errors.New("the file is only a Git LFS pointer; run git lfs pull")
	}
	return data, cause(err)
}

// cause drops the operation and the path from an error, since the caller names the file.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}
