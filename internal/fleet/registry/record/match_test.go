package record

import (
	"strings"
	"testing"
	"time"

	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestLimitOfTheMovesThatAMatchKeeps(t *testing.T) {
	m, second := &Match{}, &OwnerChange{}
	m.NoteOwnerChange(&OwnerChange{})
	m.NoteOwnerChange(second)
	for range 7 {
		m.NoteOwnerChange(&OwnerChange{})
	}
	if len(m.OwnerChanges) != 8 || m.OwnerChanges[0] != second || m.OwnerChangeCount != 9 {
		t.Errorf("it keeps %d moves of %d", len(m.OwnerChanges), m.OwnerChangeCount)
	}
}

func TestLimitOfAResultsReason(t *testing.T) {
	m := &Match{}
	m.Finish(&tickhallv1.Result{Reason: strings.Repeat("x", 1001)}, time.Now())
	if len(m.Result.Reason) != 1000 {
		t.Errorf("the reason has %d bytes", len(m.Result.Reason))
	}
}
