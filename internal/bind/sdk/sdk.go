// Package sdk lists the languages that the command sdk writes a binding for. Its tests hold each binding to the
// bridge, and the bridge to the client SDK.
package sdk

import (
	_ "embed"
	"maps"

	"github.com/tickhall/tickhall/internal/bind/csharp"
	"github.com/tickhall/tickhall/internal/bind/godot"
	"github.com/tickhall/tickhall/internal/bind/model"
)

// Language is a binding that is generated whole, and runs on the helper process.
type Language struct {
	Name string
	// Files returns the text of each file, by its path in the command's directory.
	Files func(*model.Model) map[string][]byte
	// HelperDir is the path at which the binding looks for the helper, whose name is that of [HelperName].
	HelperDir string
	// Spell returns what the binding's files must hold for one of the bridge's features, or "" for one that the
	// language has no use for. The tests look for it.
	Spell func(Feature) string
}

// Languages has a row for each.
var Languages = []Language{
	{Name: "C#", Files: csharp.Files, HelperDir: csharp.HelperDir, Spell: spellInCSharp},
	forGodot(godot.V3),
	forGodot(godot.V4),
}

func spellInCSharp(f Feature) string {
	if f.Name == "requestEncoded" { // the game's methods are generated
		return ""
	}
	if f.Kind == "frame" {
		return "frame." + model.Pascal(f.Name) + " = "
	}
	return `"` + f.Name + `"`
}

//go:embed readme.txt
var readme []byte

// Feature is one thing that every binding must have.
type Feature struct {
	// Kind is "call", "notice" or "frame", which is a field of a frame's head.
	Kind, Name string
	// Waits is that of a call.
	Waits bool
}

// HelperName returns the helper's file name for a target, in Go's words for it.
func HelperName(goos, goarch string) string {
	name := "tickhall-helper-" + goos + "-" + goarch
	if goos == "windows" {
		name += ".exe"
	}
	return name
}

// Files returns the files of every language, schema.json and a README.
func Files(m *model.Model) map[string][]byte {
	files := map[string][]byte{"schema.json": m.JSON(), "README.md": readme}
	for _, language := range Languages {
		maps.Copy(files, language.Files(m))
	}
	return files
}
