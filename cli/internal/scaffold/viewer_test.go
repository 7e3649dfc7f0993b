//go:build newcomer

package scaffold

import (
	"github.com/chromedp/chromedp"
)

const soloMatch = `fetch("/tickhall.v1.OperatorService/GetStatus", {method: "POST", headers: {"Content-Type": "application/json"}, body: "{}"})
	.then((response) => response.json()).then(({matches}) => matches.find(({queue}) => queue === "solo").id)`

// stepped is true once the starter's page, inside the viewer, has drawn its runner, and a step has then led to the next tick.
const stepped = `(() => {
	const [game, tick] = [document.querySelector("#game").contentWindow, document.querySelector("#tick")];
	game.CanvasRenderingContext2D.prototype.fillText = (text) => (window.label = text);
	if (window.label?.startsWith("You: ") && tick.value > 5 && !window.asked) {
		window.asked = true;
		Object.assign(tick, {value: 3}).dispatchEvent(new Event("change"));
		document.querySelector("#forward").click();
	}
	return window.asked && tick.value == 4 && document.querySelector("#entities").textContent.includes("runner");
})()`

// watchReplay opens the match of the queue solo in the viewer.
func (w *workbench) watchReplay(lobby string) {
	id, err := chromedp.Run(w.browser, chromedp.Evaluate[string](soloMatch, chromedp.EvalAwaitPromise))
	if err == nil {
		err = chromedp.Do(w.browser, chromedp.Navigate("http://"+lobby+"/replay?match="+id))
	}
	if err == nil {
		_, err = chromedp.Run(w.browser, chromedp.Poll[bool](stepped, chromedp.WithPollingTimeout(0)))
	}
	if err != nil {
		w.T.Fatalf("the viewer does not show the match: %v", err)
	}
	w.screenshot("viewer")
}
