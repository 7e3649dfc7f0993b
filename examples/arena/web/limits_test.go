//go:build browser

package web_test

import (
	"strings"
	"testing"
)

func TestLimitOfTheDelayThatAPageAdds(t *testing.T) {
	b := play(t, startDev(t)+"?queue=practice")
	for tuning, want := range map[string]bool{"{rtt: 10000, jitter: 10000}": false, "{rtt: 10001}": true, "{jitter: 10001}": true} {
		thrown := eval[string](b, `try { match.tune(`+tuning+`); match.tune({}); "" } catch (error) { error.message }`)
		if strings.Contains(thrown, "from 0 to 10,000 ms") != want || (thrown != "") != want {
			t.Errorf("%s threw %q", tuning, thrown)
		}
	}
}
