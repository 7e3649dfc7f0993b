package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAFileCompilesTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "// Zoë's game.\nsyntax = \"proto3\";\noption go_package = \"./;game\";\n// A comment.\nmessage M {}\n"
	t.Chdir(t.TempDir())
	compiled := func(path, text string) ([]byte, error) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return compile([]string{path})
	}
	want, err := compiled("game.proto", clean)
	if err != nil {
		t.Fatal(err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{"\ufeff" + clean, wide, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r")} {
		if got, err := compiled("./game.proto", text); !bytes.Equal(got, want) {
			t.Errorf("%q compiled otherwise: %v", text, err)
		}
	}
	if _, err := compiled("game.proto", ""); err == nil || !strings.Contains(err.Error(), "go_package") {
		t.Errorf("an empty file gave %v", err)
	}
}
