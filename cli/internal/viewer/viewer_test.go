package viewer

import "testing"

func TestLimitOfOpenMatches(t *testing.T) {
	l := &library{ctx: t.Context(), find: func(string) ([]string, error) { return nil, nil }}
	open := func(match string) *tape {
		opened, err := l.tapeOf(match)
		if err != nil {
			t.Fatal(err)
		}
		return opened
	}
	first, second := open("1"), open("2")
	open("3")
	open("4")
	if open("1") != first || second.ctx.Err() != nil {
		t.Fatal("one of four matches was closed")
	}
	open("5")
	if first.ctx.Err() != nil || second.ctx.Err() == nil || open("2") == second {
		t.Error("the fifth match did not take the place of the longest unused")
	}
}
