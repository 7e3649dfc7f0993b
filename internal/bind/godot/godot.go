// Package godot writes a game's addon for Godot: typed GDScript on the helper process.
//
// The scripts in addon, and the one that is generated, are written for Godot 4. The version for Godot 3 differs by the
// table in this file, and by one script of engine functions.
package godot

import (
	"embed"
	"fmt"
	"path"
	"regexp"

	"github.com/tickhall/tickhall/internal/bind/model"
)

//go:embed addon platform
var scripts embed.FS

// Version is a major version of Godot.
type Version int

// The versions that there is an addon for.
const (
	V3 Version = 3
	V4 Version = 4
)

// Dir is the addon's place in the output of the command sdk.
func (v Version) Dir() string { return fmt.Sprintf("godot/%d/addons/tickhall", v) }

// HelperDir is where the addon looks for the helper while the game runs from the editor.
func (v Version) HelperDir() string { return v.Dir() + "/bin" }

// Files returns the addon, by paths in the output of the command sdk.
func (v Version) Files(m *model.Model) map[string][]byte {
	files := map[string][]byte{
		v.Dir() + "/tickhall.gd": v.translate(generate(m)),
		v.Dir() + "/platform.gd": embedded(fmt.Sprintf("platform/godot%d.gd", v)),
	}
	shared, _ := scripts.ReadDir("addon") // it is embedded
	for _, file := range shared {
		files[path.Join(v.Dir(), file.Name())] = v.translate(embedded("addon/" + file.Name()))
	}
	return files
}

func embedded(name string) []byte {
	text, _ := scripts.ReadFile(name) // it is embedded
	return text
}

type rewrite struct {
	pattern     *regexp.Regexp
	replacement string
}

func rule(pattern, replacement string) rewrite {
	return rewrite{regexp.MustCompile(pattern), replacement}
}

// forGodot3 is all that is spelled differently there. A game's own text is safe from it: see quote.
var forGodot3 = []rewrite{
	rule(`\bRefCounted\b`, "Reference"),
	rule(`\bPacked(Byte|String)Array\b`, "Pool${1}Array"),
	rule(`\bQuaternion\b`, "Quat"),
	rule(`\bTYPE_FLOAT\b`, "TYPE_REAL"),
	rule(`\bTime\.`, "OS."),
	rule(`\bJSON\.parse_string\(`, "parse_json("),
	rule(`\.is_empty\(`, ".empty("),
	rule(`\.path_join\(`, ".plus_file("),
	rule(`\.to_utf8_buffer\(`, ".to_utf8("),
	rule(`(",")\.join\((\w+\(\w+\))\)`, "$2.join($1)"),
	rule(`@export `, "export "),
	rule(`: get = `, " setget , "),
	// These types can be named only in Godot 4.
	rule(`(:| ->) Variant\b`, ""),
	rule(`\bArray\[\w+\]`, "Array"),
	rule(`(?m)^(signal \w+\(\w+): \w+, (\w+): \w+\)`, "$1, $2)"),
	rule(`(?m)^(signal \w+\(\w+): \w+\)`, "$1)"),
}

func (v Version) translate(script []byte) []byte {
	if v == V3 {
		for _, r := range forGodot3 {
			script = r.pattern.ReplaceAll(script, []byte(r.replacement))
		}
	}
	return script
}
