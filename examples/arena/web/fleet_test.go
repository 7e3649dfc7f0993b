//go:build browser

package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/internal/testkit/testport"
)

func TestAMatchSurvivesADrainAndAKill(t *testing.T) {
	admin := testport.Reserve(t)
	address := startDev(t, "--admin-listen="+admin)
	b, fleet := play(t, address+"?queue=practice"), open(t, address+"fleet")
	b.run(`globalThis.id = me().id`)
	press := func(button string) {
		fleet.until(`document.querySelectorAll("[data-state=serving]").length === 2 && $("#matches td:nth-child(6)").innerText.includes("ms")`)
		fleet.until(fmt.Sprintf(`[...document.querySelectorAll("article")].find((card) => card.innerText.includes(%q))`, eval[string](b, `match.stats().address`)))
		owner := eval[string](fleet, `$("#matches td:nth-child(3)").innerText`)
		fleet.do(chromedp.Click(fmt.Sprintf(`[data-key=%q] [data-key=%s]`, owner, button)), chromedp.Click(`#proceed`))
		fleet.until(fmt.Sprintf(`$("#matches td:nth-child(3)").innerText !== %q`, owner))
		fleet.screenshot("fleet-" + button)
	}

	press("Drain")
	b.until(`match.stats().handoffs === 1 && me().id === id`)
	b.responds("KeyS", 1)

	// Only once the drained process is back, and holds a checkpoint, is there one to recover the match.
	fleet.until(`$("[data-state=stopped]")`)
	fleet.until(`!$("[data-state=stopped]")`)
	awaitText(t, "http://"+admin+"/metrics", `standbys\{.*\} 1`)
	b.excuse("Failed to establish a connection") // the browser's own note of a try at the dead process
	press("Kill")
	b.until(`match.stats().recoveries === 1 && me().id === id`)
	b.responds("KeyW", -1)
	fleet.until(`document.querySelectorAll("[data-state=serving]").length === 2`)
	fleet.do(chromedp.Click(`#matches a`))
	fleet.until(`/handed off.*recovered after a failure/s.test($("#moves").innerText)`)
}

func TestAnotherSiteCannotPressTheButtons(t *testing.T) {
	address := start(t, devCommand(binary), "play")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><iframe src="%sfleet"></iframe>`, address)
	}))
	defer site.Close()
	b := newTab(t)
	b.excuse("frame-ancestors")
	b.do(chromedp.Navigate(site.URL))
	if eval[bool](b, `performance.getEntriesByType("resource").length === 0`) {
		t.Fatal("the page did not try to frame the fleet")
	}
	b.excuse("status of 403")
	for _, path := range []string{"dev/kill", "tickhall.v1.OperatorService/DrainProcess"} {
		b.run(fmt.Sprintf(`await fetch(%q, {method: "POST", mode: "no-cors", body: new Blob(['{"name": "session-1"}'])})`, address+path))
	}
	b.do(chromedp.Navigate(address + "fleet"))
	b.run(`await new Promise((resolve) => setTimeout(resolve, 1500))`) // a stopped process would be gone, and not back yet
	b.until(`$("article")`)
	if serving := eval[int](b, `document.querySelectorAll("[data-state=serving]").length`); serving != 2 {
		t.Errorf("%d processes are left", serving)
	}
}

func TestOutsideDevTheFleetNeedsItsKey(t *testing.T) {
	const key = "an-operator-key-for-this-test"
	lobby := testport.Reserve(t)
	etcd := start(t, devCommand(binary), "etcd")
	launch(t, exec.Command(binary, "lobby", "--guests", "--etcd="+etcd, "--listen="+lobby, "--operator-key="+key))
	b := newTab(t)
	b.excuse("status of 401")
	awaitText(t, "http://"+lobby+"/fleet", "Operator key")
	b.do(chromedp.Navigate("http://"+lobby+"/fleet"), chromedp.SendKeys(`#key`, "wrong\r"))
	b.until(`$("#trouble").innerText.includes("does not take this key") && !$("article")`)
	b.run(`$("#key").value = ""`)
	b.do(chromedp.SendKeys(`#key`, key+"\r"))
	b.until(`$("[data-key=Drain]") && !$("[data-key=Kill]")`)
}
