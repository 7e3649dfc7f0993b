// Package testdoc holds the manual's examples to code that is built.
package testdoc

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var goBlock = regexp.MustCompile("(?s)```go\r?\n(.*?)```")

// ShowsCode fails the test unless each block of Go on a page is in the files that match a pattern, spacing aside.
func ShowsCode(t *testing.T, page, pattern string) {
	t.Helper()
	read := func(name string) string {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var source strings.Builder
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		source.WriteString(squeeze(read(name)))
	}
	blocks := goBlock.FindAllStringSubmatch(read(page), -1)
	if len(blocks) == 0 {
		t.Errorf("%s has no code", page)
	}
	for _, block := range blocks {
		if !strings.Contains(source.String(), squeeze(block[1])) {
			t.Errorf("this block of %s is not in %s:\n%s", page, pattern, block[1])
		}
	}
}
