//go:build browser

package web_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const seatOf = `match.stats().matchId`

func TestThePageTellsTheTruth(t *testing.T) {
	address := startDev(t)
	b := newTab(t)
	for name, test := range map[string]func(b *tab){
		"StoppedMatch": func(b *tab) {
			b.run(`await fetch("/tickhall.v1.OperatorService/EndMatch",
				{method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify({matchId: ` + seatOf + `, reason: "maintenance"})})`)
			b.until(`/was stopped.*Maintenance\. You can start another/.test($("#status").innerText) && $("#verdict").innerText === "No result"`)
			b.screenshot("stopped")
		},
		"LeavingIsItsOwnChoice": func(b *tab) {
			b.run(`globalThis.first = match`)
			b.do(chromedp.KeyEvent(kb.Escape))
			b.until(`!$("#leave").hidden && $("#choices").hidden`)
			b.screenshot("pause")
			b.do(chromedp.KeyEvent(kb.Enter))
			b.until(`$("#menu").hidden && match === first && match.situation().kind === "playing"`)
			b.do(chromedp.KeyEvent(kb.Escape), chromedp.Click("#leave"))
			b.until(`$("#status").innerText === "You have left." && !$("#choices").hidden`)
		},
		"AnotherQueue": func(b *tab) {
			seat := eval[string](b, seatOf)
			for _, choice := range []string{"first", "last"} {
				b.do(chromedp.Navigate(address + "?queue=duel&bots=0"))
				b.until(`$(".notices").innerText.includes("still have a seat in a match of “practice”")`)
				b.screenshot("seat")
				b.do(chromedp.Click(".notices button:" + choice + "-child"))
				b.until(map[string]string{"first": seatOf + ` === "` + seat + `"`, "last": `$("#status").innerText.includes("Waiting for more players")`}[choice])
			}
			b.do(chromedp.Click("#back"))
		},
		"Chat": func(b *tab) {
			say := func(text string) {
				b.hold("Enter")()
				b.do(chromedp.KeyEvent(text + "\r"))
			}
			say(strings.Repeat("ж", 71))
			b.until(`/ ж{60}$/.test($("#lines").innerText)`)
			b.run(`match.request = () => Promise.reject(new Error("you are talking too fast"))`)
			say("once more")
			b.until(`$("#notice").innerText.includes("too fast") && $("#line").value === "once more"`)
		},
		"NetcodeByKeyboard": func(b *tab) {
			b.do(chromedp.KeyEvent("n"), chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight))
			b.until(`$("[name=latency]").value === "2" && $("#scoreboard").hidden`)
			b.do(chromedp.KeyEvent(kb.Escape))
			b.until(`$("#menu").hidden && document.activeElement === document.body`)
			b.responds("KeyS", 1)
		},
		"OpponentLeaves": func(b *tab) {
			b.run(`match.close = () => {}; Object.getPrototypeOf(match).close.call(match); sessionStorage.clear(); localStorage.clear()`)
			b.do(chromedp.Navigate(address + "?queue=duel&bots=0"))
			bob := play(b.t, address+"?queue=duel&bots=0&name=Bob")
			b.until(`me() && frame.players.every(({status}) => status === 2)`)
			bob.do(chromedp.KeyEvent(kb.Escape), chromedp.Click("#leave"))
			b.until(`$(".notices").innerText.includes("Bob has left. You are alone")`)
			b.screenshot("alone")
			b.do(chromedp.Click(".notices button"))
			b.until(`$("#status").innerText.includes("Waiting for more players")`)
			b.do(chromedp.Click("#back"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			b.t = t
			b.do(chromedp.Navigate(address + "?queue=practice"))
			b.until(`me()`)
			defer b.run(`sessionStorage.clear(); localStorage.clear()`) // so that the next test has another guest
			test(b)
		})
	}
	b.t = t
}

func TestWithNoStorageAndNoNameThePagePlaysAndKeepsItsChoices(t *testing.T) {
	b := newTab(t)
	b.beforeLoad(`for (const name of ["localStorage", "sessionStorage"]) {
		Object.defineProperty(globalThis, name, {get() { throw new DOMException("Access is denied.", "SecurityError") }});
	}`)
	b.do(chromedp.Navigate(startDev(t) + "?queue=nowhere&name="))
	b.until(`$("#status").innerText.includes("nowhere") && !$("#choices").hidden`)
	b.run(`$("#queue").value = "practice"; $("#bots").checked = false; $("#play").click()`)
	b.until(`frame.players[0].name.startsWith("Guest ")`)
	b.do(chromedp.Reload())
	b.until(`me() && $("#queue").value === "practice" && !$("#bots").checked`)
}

func TestWhenAllOfDevIsKilledThePageSaysThatTheServerIsGone(t *testing.T) {
	dev := devCommand(binary)
	output, err := dev.StdoutPipe()
	must(t, err)
	dev.Env = append(dev.Environ(), "TMPDIR="+t.TempDir()) // a kill leaves etcd's folder behind
	must(t, dev.Start())
	defer func(dev *exec.Cmd) { _, _ = dev.Process.Kill(), dev.Wait() }(dev)
	b := open(t, awaitLine(t, output, "play")+"?queue=nowhere")
	b.until(`!$("#choices").hidden`)
	b.run(pageTools + `globalThis.moreOptions = {connection: {patienceMs: 6000}}; $("#play").click()`)
	b.until(`me()`)
	b.excuse("ail") // each connection fails
	must(t, dev.Process.Kill())
	b.until(`/Reconnecting…\nTrying for \d s more/.test($(".notices").innerText)`)
	b.screenshot("reconnecting")
	b.until(`$("#status").innerText.startsWith("The server is gone") && !/firewall|127/.test(document.querySelector("#overlay").innerText)`)
}
