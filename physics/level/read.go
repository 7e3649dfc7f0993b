package level

import (
	"bytes"
	"encoding/json"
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

// decodeJSON names the line of a mistake. It counts first, since three bytes of JSON can ask for hundreds in memory.
func decodeJSON(text []byte, into any) error {
	if countValues(text) > maxElements {
		return fmt.Errorf("it has more than %d JSON values; split the level", maxElements)
	}
	err := json.Unmarshal(text, into)
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", line(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: the field %q cannot be a JSON %.40s", line(wrong.Offset), wrong.Field, wrong.Value)
	}
	return err
}

// countValues counts the values of a JSON text by its commas. It leaves out a Tiled layer's "data", which is
// the only long list of numbers, and has a limit of its own.
func countValues(text []byte) (values int) {
	var inString, inTiles bool
	var last []byte // the latest string, which before a "[" is its key
	start := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"' && inString:
			inString, last = false, text[start:i]
		case c == '"':
			inString, start = true, i+1
		case inString:
		case c == '[':
			inTiles = string(last) == "data"
			last = nil
		case c == ']' || c == '{':
			inTiles = false
		case c == ',' && !inTiles:
			values++
		}
	}
	return values
}

// at returns the item that a file refers to by number.
func at[T any](items []T, what string, i int) (*T, error) {
	if i < 0 || i >= len(items) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", what, i, len(items))
	}
	return &items[i], nil
}

// jsonText gives a JSON string without its quotes, and any other value as it is written.
func jsonText(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) == nil {
		return text
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, value) // it was parsed as a part of its file
	return compact.String()
}
