package sdk

import (
	"fmt"

	"github.com/tickhall/tickhall/internal/bind/godot"
)

func forGodot(version godot.Version) Language {
	keywords := map[string]string{"call": "func", "notice": "signal", "frame": "var"}
	return Language{
		Name: fmt.Sprint("Godot ", version), Files: version.Files, HelperDir: version.HelperDir(),
		Spell: func(f Feature) string {
			switch f.Name {
			case "requestEncoded": // the game's methods are generated
				return ""
			case "Rearranged":
				return "_rearranged_at = "
			}
			return "\n" + keywords[f.Kind] + " " + godot.Member(f.Name)
		},
	}
}
