package cabi

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// bare returns a header without its comments, and with one space wherever it had any.
func bare(header string) string {
	return strings.Join(strings.Fields(regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(header, "")), " ")
}

// The tag clib has the other half: a program that is compiled against the first header plays on today's library.
func TestTheHeaderKeepsAllThatTheFirstDeclared(t *testing.T) {
	file, err := os.ReadFile("testdata/tickhall-v1.h")
	if err != nil {
		t.Fatal(err)
	}
	first, today := bare(string(file)), bare(LibraryHeader)
	for pattern, count := range map[string]int{
		`(th_status |uint32_t |const char \*)th_\w+\(.*?\);`: 16,
		`TH_\w+ = \d+`:            20,
		`typedef \w+ th_\w+;`:     4,
		`typedef struct \w+ .*?}`: 10,
	} {
		promised := regexp.MustCompile(pattern).FindAllString(first, -1)
		if len(promised) != count {
			t.Errorf("%s finds %d declarations", pattern, len(promised))
		}
		for _, declaration := range promised {
			end := `(\W|$)`
			if regexp.MustCompile(`^typedef struct th_(config|frame|answer|result) `).MatchString(declaration) {
				declaration, end = strings.TrimSuffix(declaration, "}"), "" // these may grow
			}
			if !regexp.MustCompile(regexp.QuoteMeta(declaration) + end).MatchString(today) {
				t.Errorf("tickhall.h no longer has: %s", declaration)
			}
		}
	}
}

// The digest covers a game's declarations to the letter. If it changed, every program would need compiling again.
func TestAGamesStructsAreThoseOfTheFirstVersion(t *testing.T) {
	if abi := New(awkwardGame); !strings.HasSuffix(abi.Schema, "/b3d0c2fa") {
		t.Errorf("the schema is %s, for:\n%s", abi.Schema, abi.declarations)
	}
}
