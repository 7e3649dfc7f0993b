package level

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads the level at a path of the operating system. See [Read].
func ReadFile(name string) (*Level, error) {
	return Read(os.DirFS(filepath.Dir(name)), filepath.Base(name))
}

// Read reads a level, in the format that the end of its name gives: .gltf, .glb, .obj, or
// Tiled's .tmx, .tmj and .json. The files that it refers to must be in its folder or below.
func Read(files fs.FS, name string) (*Level, error) {
	l, err := read(&folder{files: files, dir: path.Dir(name)}, path.Base(name))
	if err != nil {
		return nil, fmt.Errorf("level %s: %w", name, err)
	}
	return l, nil
}

func read(dir *folder, name string) (*Level, error) {
	var parse func(*builder, *folder, []byte) error
	switch strings.ToLower(path.Ext(name)) {
	case ".gltf", ".glb":
		parse = readGLTF
	case ".obj":
		parse = readOBJ
	case ".tmx", ".tmj", ".json":
		parse = readTiled
	default:
		return nil, errors.New("its name does not end in .gltf, .glb, .obj, .tmx, .tmj or .json; export it as one of those")
	}
	data, err := dir.load(name)
	if err != nil {
		return nil, err
	}
	var b builder
	if err := parse(&b, dir, data); err != nil {
		return nil, err
	}
	return b.finish()
}

// asText gives UTF-8 without a byte order mark, which editors on Windows add.
func asText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}
