//go:build browser

package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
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

// A browser knows the setting by one of two names, and keeps the other as any property.
func TestLimitOfUnreadDatagramsIsSetUnderBothNames(t *testing.T) {
	address := startDev(t) // first, so that it outlasts the tab
	b := newTab(t)
	b.beforeLoad(`globalThis.WebTransport = class extends WebTransport {
		constructor(url, options) { super(url, options); globalThis.datagrams = this.datagrams }
	}`)
	b.do(chromedp.Navigate(address + "?queue=practice&bots=0"))
	b.until(`me() && datagrams.incomingHighWaterMark === 128 && datagrams.incomingMaxBufferedDatagrams === 128`)
}
