//go:build newcomer

package scaffold

import (
	"time"

	"github.com/chromedp/chromedp"
)

const soloMatch = `fetch("/tickhall.v1.OperatorService/GetStatus", {method: "POST", headers: {"Content-Type": "application/json"}, body: "{}"})
	.then((response) => response.json()).then(({matches}) => matches.find(({queue}) => queue === "solo").id)`

// stepped is true once the starter's page, inside the viewer, has drawn its runner, and a step has then led to the next tick.
const stepped = `(() => {
	const [game, tick] = [document.querySelector("#game").contentWindow, document.querySelector("#tick")];
	game.CanvasRenderingContext2D.prototype.fillText = (text) => (window.label = text);
	if (window.label?.startsWith("You: ") && !window.from) {
		window.from = Number(tick.value);
		tick.dispatchEvent(new Event("change"));
		document.querySelector("#forward").click();
	}
	const paused = document.querySelector("#play").textContent === "Play";
	return paused && tick.value == window.from + 1 && document.querySelector("#entities").textContent.includes("runner");
})()`

// watchReplay opens the match of the queue solo in the viewer.
func (w *workbench) watchReplay(lobby string) {
	id, err := chromedp.Run(w.browser, chromedp.Evaluate[string](soloMatch, chromedp.EvalAwaitPromise))
	if err == nil {
		err = chromedp.Do(w.browser, chromedp.Navigate("http://"+lobby+"/replay?match="+id))
	}
	if err == nil {
		_, err = chromedp.Run(w.browser, chromedp.Poll[bool](stepped, chromedp.WithPollingTimeout(2*time.Minute)))
	}
	w.screenshot("viewer")
	if err != nil {
		w.T.Fatalf("the viewer does not show the match: %v", err)
	}
}
