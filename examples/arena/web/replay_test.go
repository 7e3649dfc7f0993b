//go:build browser

package web_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

// inViewer gives a script what the game's page in the viewer has drawn last, and the viewer's controls.
const inViewer = `
	globalThis.drawn = () => $("#game").contentWindow.frame;
	globalThis.own = () => drawn().entities.fighter.find((f) => f.owner === drawn().self);
	globalThis.listed = () => [...$("#entities").options].filter(({text}) => text.startsWith("fighter"));
	globalThis.choose = (id, value) => Object.assign($("#" + id), typeof value === "boolean" ? {checked: value} : {value}).dispatchEvent(new Event("change"));
	globalThis.field = (name) => [...document.querySelectorAll("#fields tr")].find((row) => row.cells[0].textContent === name).cells[1].textContent;`

func TestAMatchIsWatchedLiveAndThenAsAReplay(t *testing.T) {
	dir := t.TempDir()
	url := startDev(t, "--replays="+dir)
	player := play(t, url+"?name=%3Cb%3EAnn")
	id, self := eval[string](player, `match.stats().matchId`), eval[int](player, `frame.self`)
	player.until(`frame.shownTick > 420`)

	b := open(t, url+"replay?live&match="+id)
	b.run(inViewer)
	b.until(`drawn().shownTick > 420`)
	player.run(`await match.request("Say", {text: "to the viewer"})`)
	b.until(`$("#game").contentDocument.body.innerText.includes("to the viewer")`)
	player.do(chromedp.Navigate("about:blank"))

	b.do(chromedp.Navigate(start(t, exec.Command(binary, "replay", "--view", filepath.Join(dir, id+".1.replay")), "watch")))
	b.run(inViewer)
	b.until(`drawn().shownTick > 10 && $("#player").textContent.includes("<b>Ann")`)
	b.run(fmt.Sprintf(`choose("player", %d); choose("tick", 400)`, self))
	b.until(fmt.Sprintf(`drawn().shownTick === 400 && drawn().self === %d && $("#play").textContent === "Play"`, self))
	for _, step := range []string{`$("#forward").click(); globalThis.want = 401`, `$("#back").click(); $("#back").click(); want = 399`} {
		b.run(step)
		b.until(`drawn().shownTick === want && $("#tick").value == want`)
	}
	// The page draws what the inspector has from the server.
	b.run(`globalThis.bot = drawn().entities.fighter.find((f) => f.owner !== drawn().self); choose("entities", bot.id)`)
	b.until(`field("Position.X") == bot.global.Position.X && field("internal.Ammo")`)
	b.screenshot("replay")

	b.run(`globalThis.all = $("#entities").length; choose("everything", false); choose("entities", own().id)`)
	b.until(`$("#entities").length < all && field("internal.Ammo") && listed().length === drawn().entities.fighter.length`)

	b.run(`[...document.querySelectorAll("#timeline button")].find((lane) => /joins/.test(lane.textContent)).click()`)
	b.until(`$("#tick").value != 399`)
	b.run(`choose("everything", true); choose("plain", true); choose("tick", 300); choose("speed", 8); $("#play").click()`)
	b.until(`$("#tick").value > 420 && $("#map").getContext("2d").getImageData(200, 0, 700, 400).data.some((value) => value)`)
	b.screenshot("replay-plain")
}
