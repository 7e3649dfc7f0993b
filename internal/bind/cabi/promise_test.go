package cabi

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// released has the number of declarations in each version's header, which shows that the patterns find them all.
var released = map[int]int{1: 50, 2: 111}

var (
	comment     = regexp.MustCompile(`(?s)/\*.*?\*/`)
	declaration = regexp.MustCompile(`(\w+ |const char \*)th_\w+\(.*?\);|TH_\w+ = \d+|#define TH_\w+ ".*?"|typedef \w+ th_\w+;|typedef struct \w+ .*?}`)
	// growing are the structs whose size a function takes.
	growing = regexp.MustCompile(`^typedef struct th_(config|frame|answer|result|message) `)
)

// declarations returns a header's functions, constants and types, with one space wherever they had any.
func declarations(header string) []string {
	bare := strings.Join(strings.Fields(comment.ReplaceAllString(header, "")), " ")
	return declaration.FindAllString(bare, -1)
}

func declarationsOf(t *testing.T, version int) []string {
	header, err := os.ReadFile(fmt.Sprintf("testdata/tickhall-v%d.h", version))
	if err != nil {
		t.Fatal(err)
	}
	return declarations(string(header))
}

// The tag clib has the other half: a program that is compiled against the first header plays on today's library.
func TestTheHeaderKeepsAllThatEachReleaseDeclared(t *testing.T) {
	today := declarations(LibraryHeader)
	for version, count := range released {
		promised := declarationsOf(t, version)
		if len(promised) != count {
			t.Errorf("version %d has %d declarations, not %d", version, len(promised), count)
		}
		for _, old := range promised {
			keeps := func(now string) bool {
				return now == old || growing.MatchString(old) && strings.HasPrefix(now, strings.TrimSuffix(old, "}"))
			}
			if !slices.ContainsFunc(today, keeps) {
				t.Errorf("tickhall.h no longer has, from version %d: %s", version, old)
			}
		}
	}
}

func TestTheHeaderDeclaresNothingThatIsNotPinned(t *testing.T) {
	latest := len(released)
	if !strings.Contains(LibraryHeader, fmt.Sprintf("#define TH_VERSION %d\n", latest)) {
		t.Errorf("TH_VERSION is not %d; copy the header to testdata, and add it to released", latest)
	}
	pinned := declarationsOf(t, latest)
	for _, now := range declarations(LibraryHeader) {
		if !slices.Contains(pinned, now) {
			t.Errorf("version %d lacks this; to promise it, raise TH_VERSION and copy the header to testdata: %s", latest, now)
		}
	}
}

// The digest covers a game's declarations to the letter. If it changed, every program would need compiling again.
func TestAGamesStructsAreThoseOfTheFirstVersion(t *testing.T) {
	if abi := New(awkwardGame); !strings.HasSuffix(abi.Schema, "/b3d0c2fa") {
		t.Errorf("the schema is %s, for:\n%s", abi.Schema, abi.declarations)
	}
}
