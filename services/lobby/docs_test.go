package lobby_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/tickhall/tickhall/internal/matchmaker/rules"
)

// blockAfter returns the first fenced block after a heading of a page under docs.
func blockAfter(page, heading string) string {
	text := must(os.ReadFile("../../docs/backend/" + page))
	return string(regexp.MustCompile("(?s)# " + heading + "\r?\n.*?```\\w+\r?\n(.*?)```").FindSubmatch(text)[1])
}

func TestTheQueueFileInTheDocsIsValid(t *testing.T) {
	if queues, err := rules.Parse([]byte(blockAfter("queues.md", "Queues"))); err != nil || len(queues) == 0 {
		t.Errorf("got %d queues and %v", len(queues), err)
	}
}
