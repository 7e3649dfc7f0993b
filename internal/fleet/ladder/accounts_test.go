package ladder

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/fleet/store"
)

func (l *league) export(account string) string {
	var text []byte
	l.write(func(tx *store.Tx) error {
		all, err := tx.Export(parts, account)
		if err == nil {
			text, err = json.Marshal(all)
		}
		return err
	})
	return string(text)
}

func TestALinkedGuestKeepsTheirRatingAndHistory(t *testing.T) {
	eachLeague(t, func(l *league) {
		l.play("guest=1 | bob=2")
		underWay := l.report("guest=1 | bob=2")
		l.write(func(tx *store.Tx) error { return tx.Link(parts, "guest", "ann") })
		l.record(underWay)
		if got := l.top(); got != "1 ann, 2 bob (of 2)" || l.own("ann").Wins != 2 || len(l.history("ann", 9, "").Matches) != 2 {
			l.Errorf("the board is %s, and the account has %s", got, l.export("ann"))
		}

		// An account's own rating stays, and so does its own part in a match against its guest.
		l.play("other=1 | bob=2")
		before, underWay := l.own("bob"), l.report("bob=0 | other=0")
		l.write(func(tx *store.Tx) error { return tx.Link(parts, "other", "bob") })
		l.record(underWay)
		if got := l.top(); got != "1 ann, 2 bob (of 2)" || l.own("bob").Rating != before.Rating || l.pastMatch("m3", "bob").Own.Rank != 2 {
			l.Errorf("the board is %s, and the account has %s", got, l.export("bob"))
		}
	})
}

func TestAnErasedAccountLeavesNoTrace(t *testing.T) {
	eachLeague(t, func(l *league) {
		l.play("ann=1 | bob=2")
		for _, words := range []string{`"display_name":"ANN"`, `"rating":1689.`, `"match_id":"m1"`, `"after":1689`} {
			if got := l.export("ann"); !strings.Contains(got, words) || strings.Contains(got, "bob") {
				l.Errorf("the export is %s, and should have %s", got, words)
			}
		}
		underWay := l.report("ann=2 | bob=1")
		l.write(func(tx *store.Tx) error {
			_, err := tx.Erase(parts, "ann", underWay.Result.EndTime.AsTime())
			return err
		})
		l.record(underWay)
		if got := l.top(); got != "1 bob (of 1)" || l.own("bob").Wins != 1 || len(l.pastMatch("m1", "bob").Players) != 1 {
			l.Errorf("the board is %s", got)
		}
		if got := l.export("ann"); !strings.Contains(got, `"matches":{}`) || !strings.Contains(got, `"ratings":[]`) {
			l.Errorf("the export is %s", got)
		}
		l.play("ann=1 | bob=2")
		if got := l.history("ann", 9, "").Matches; len(got) != 1 || got[0].Own.Rating.Before != 1500 {
			l.Errorf("a player who comes back has %v", got)
		}
	})
}
