//go:build browser

package web_test

import (
	"net/url"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
)

func TestAVisitorPlaysAgainstBots(t *testing.T) {
	b := play(t, startDev(t, "--bots=16"))
	t.Logf("in a match %.0f ms after opening the page", eval[float64](b, `performance.now()`))
	b.until(`frame.entities.card.length === 8`)
	b.until(`$("#feed").innerText.includes("bot-")`)
	t.Logf("Match.update takes %.2f ms of a frame, at the median", eval[float64](b, `(async () => {
		const update = match.update.bind(match), times = [];
		match.update = (now) => { const began = performance.now(), frame = update(now); times.push(performance.now() - began); return frame };
		while (times.length < 120) await nextFrame();
		return times.sort((a, b) => a - b)[60];
	})()`))
}

func TestTwoPagesMeetAndSeeEachOtherMove(t *testing.T) {
	const name = `<img src=x onerror=alert(1)>`
	duel := startDev(t) + "?queue=duel&bots=0"
	first := open(t, duel+"&name="+url.QueryEscape(name))
	first.until(`$("#status").innerText.includes("Waiting for more players")`)
	first.screenshot("queue")
	second := play(t, duel)
	first.until(`me()`)

	// They start out of each other's sight, at opposite ends.
	for _, b := range []*tab{first, second} {
		defer b.hold(eval[string](b, `me().global.Team ? "KeyA" : "KeyD"`))()
	}
	for _, pair := range [][2]*tab{{first, second}, {second, first}} {
		mover, watcher := pair[0], pair[1]
		watcher.until(`other()`)
		watcher.run(`globalThis.from = other().global.Position.Y`)
		release := mover.hold(eval[string](mover, `me().global.Position.Y < 11 ? "KeyW" : "KeyS"`))
		watcher.until(`Math.abs(other().global.Position.Y - from) > 0.5`)
		release()
	}

	defer second.hold("Tab")()
	second.until(`$("#scoreboard").innerText.includes("` + name + `")`)
	first.hold("Enter")()
	first.do(chromedp.KeyEvent(name + "\r"))
	first.until(`$("#lines").innerText.includes("` + name + ` ` + name + `")`)
	for _, b := range []*tab{first, second} {
		if eval[bool](b, `!!$("img")`) {
			t.Error("a player's text has become markup")
		}
	}
}

func TestAKeyMovesThePlayerOnTheNextFrame(t *testing.T) {
	b := play(t, startDev(t)+"?queue=practice")
	b.run(`slide("latency", 200)`)
	b.until(`match.stats().rtt > 190 && match.stats().inputLead > 190`)
	// A frame that is shorter than a tick may run none, so this counts those that do.
	const framesToMove = `(async () => {
		await nextFrame();
		const from = me().global.Position.Y, code = (globalThis.down = !globalThis.down) ? "KeyS" : "KeyW";
		dispatchEvent(new KeyboardEvent("keydown", {code}));
		let frames = 0;
		while (me().global.Position.Y === from) {
			const tick = frame.predictedTick;
			await nextFrame();
			frames += frame.predictedTick > tick;
		}
		dispatchEvent(new KeyboardEvent("keyup", {code}));
		return frames;
	})()`
	if frames := eval[int](b, framesToMove); frames > 1 {
		t.Errorf("it took %d frames", frames)
	}

	b.do(chromedp.Click(`[name=prediction]`))
	b.until(`match.query("confirmed")[0].Y === me().global.Position.Y && me().internal.Velocity.Y === 0`)
	b.run(`await new Promise((resolve) => setTimeout(resolve, 1000))`)
	if frames := eval[int](b, framesToMove); frames < 2 {
		t.Errorf("without prediction, it still took %d frame", frames)
	}
}

func TestALoadoutChangesOrIsRefused(t *testing.T) {
	b := play(t, startDev(t)+"?queue=practice")
	b.run(`globalThis.wanted = me().global.Weapon % 3 + 1`)
	b.do(chromedp.Click(eval[string](b, `"#loadout-" + wanted`)))
	b.until(`me().global.Weapon === wanted && $("#loadout-" + wanted).ariaPressed === "true"`)
	b.until(`$(".netcode ol").innerText.includes("fighter")`)
	if code := eval[int](b, `match.request("SetLoadout", {}).catch((error) => error.code)`); code != 3 {
		t.Errorf("a request without a loadout has code %d", code)
	}
}

func TestAHiddenTabResumes(t *testing.T) {
	b := play(t, startDev(t)+"?queue=practice")
	b.run(`globalThis.before = {id: me().id, tick: frame.confirmedTick}`)
	window := call(b, browser.GetWindowForTarget, browser.GetWindowForTargetParams{}).WindowID
	setState := func(state browser.WindowState) {
		call(b, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window, Bounds: &browser.Bounds{WindowState: state}})
	}
	setState("minimized")
	b.until(`document.hidden`)
	time.Sleep(30 * time.Second)
	if !eval[bool](b, `frame.confirmedTick < before.tick + 20*60`) {
		t.Fatal("the hidden tab went on drawing")
	}
	setState("normal")
	b.until(`frame.confirmedTick > before.tick + 25*60 && me().id === before.id`)
	b.responds("KeyS", 1)
}

func TestAReloadComesBackToTheSameSeat(t *testing.T) {
	b := play(t, startDev(t)+"?queue=practice")
	const seat = `match.stats().matchId + " " + me().id`
	before := eval[string](b, seat)
	b.do(chromedp.Reload())
	b.until(`me()`)
	if after := eval[string](b, seat); after != before {
		t.Errorf("the seat was %s, and is %s", before, after)
	}
}

func TestAMatchEndsAndAnotherBegins(t *testing.T) {
	queues := filepath.Join(t.TempDir(), "queues.yaml")
	must(t, os.WriteFile(queues, []byte(`queues: {default: {teams: 2, team_size: 4, settings: {seconds: "8", map: pit}}}`), 0o600))
	b := play(t, startDev(t, "--queues="+queues))
	b.run(`globalThis.first = match`)
	b.until(`frame.result && $("#status").innerText.includes("Time is up") && /win|draw/.test($("#verdict").innerText)`)
	b.screenshot("result")
	b.do(chromedp.Click(`#play`))
	b.until(`match !== first && me() && $("#menu").hidden`)
}

func TestThePageSaysWhyItCannotPlay(t *testing.T) {
	b := open(t, startDev(t)+"?queue=nowhere")
	b.until(`$("#status").innerText.includes("nowhere") && !$("#choices").hidden`)
}

func TestThePagesFitSmallAndLargeScreens(t *testing.T) {
	address := startDev(t, "--bots=8")
	b, fleet := play(t, address+"?name=You"), open(t, address+"fleet")
	b.run(`slide("latency", 120); slide("jitter", 10); slide("loss", 3); $('[name="server ghosts"]').click(); $('[name="rewind ghosts"]').click()`)
	b.run(pilot)
	b.until(`$("#feed").childElementCount > 1 && frame.shownTick > 15*60`)
	for name, size := range map[string][2]int64{"720p": {1280, 720}, "4k": {3840, 2160}} {
		for page, b := range map[string]*tab{"arena": b, "fleet": fleet} {
			b.do(chromedp.EmulateViewport(size[0], size[1]))
			b.until(`!globalThis.frame || !me().global.Status.Dead && frame.entities.fighter.length > 5`)
			b.screenshot(page + "-" + name)
			if trouble := eval[string](b, misfits); trouble != "" {
				t.Errorf("%s at %s: %s", page, name, trouble)
			}
			b.do(chromedp.EmulateViewport(1280, 720))
		}
	}
}

// pilot runs to the middle of the map, and fires at the nearest enemy.
const pilot = `match.setInput(() => {
	const {Position: at, Team} = me().global, away = (f) => Math.hypot(f.global.Position.X - at.X, f.global.Position.Y - at.Y);
	const [enemy] = frame.entities.fighter.filter((f) => f.global.Team !== Team && !f.global.Status.Dead).sort((a, b) => away(a) - away(b));
	const to = enemy?.global.Position ?? {X: 33, Y: 19}, Aim = Math.atan2(to.Y - at.Y, to.X - at.X);
	const side = Team ? 1 : -1, atHome = Math.abs(at.X - 33) > 18, lane = atHome ? 19 + 2 * side : 19 + Math.sin(frame.predictedTick / 20) / 3;
	return {Move: {X: atHome && Math.abs(lane - at.Y) > 0.3 ? 0 : (33 + 6 * side - at.X) / 3, Y: (lane - at.Y) / 2}, Aim, Fire: !!enemy && away(enemy) < 18};
})`

// misfits names the parts of a page that are cut off, overlap or have text that is too small for the screen.
const misfits = `(() => {
	const parts = [...document.querySelectorAll("#score, #minimap, #gear, #keys, .netcode, article, main table")], trouble = [];
	for (const [i, part] of parts.entries()) {
		const a = part.getBoundingClientRect(), name = part.id || part.className || part.tagName;
		if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight || part.scrollHeight > part.clientHeight + 2) trouble.push(name + " is cut off");
		if (parseFloat(getComputedStyle(part).fontSize) < Math.max(12, innerHeight / 100)) trouble.push(name + " has small text");
		for (const b of parts.slice(0, i).map((other) => other.getBoundingClientRect())) {
			if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) trouble.push(name + " overlaps");
		}
	}
	return parts.length < 3 ? "the page is empty" : trouble.join(", ");
})()`
