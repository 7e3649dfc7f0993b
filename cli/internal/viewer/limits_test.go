package viewer

import (
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
)

func TestLimitOfOpenMatches(t *testing.T) {
	var opened string
	l := &library{ctx: t.Context(), game: testgame.Game, find: func(match string) ([]string, error) {
		opened += match
		return nil, nil
	}}
	// Four stay open. The fifth closes b, which is then the longest unused.
	for match := range strings.SplitSeq("abcd"+"a"+"e"+"acde"+"b", "") {
		if _, err := l.tapeOf(match); err != nil {
			t.Fatal(err)
		}
	}
	if opened != "abcdeb" {
		t.Errorf("the matches were opened in the order %s", opened)
	}
}
