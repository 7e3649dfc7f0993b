//go:build browser

package web_test

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickhall/tickhall/examples/arena"
	"github.com/tickhall/tickhall/internal/testkit/testport"
)

// Whether a shot lands depends on how busy the machine is. So one player walks out of the first duel, and the second is a draw.
func TestDuelsMoveRatingsThatOutlastARestart(t *testing.T) {
	const annsName = `<b>Ann</b>`
	dir := t.TempDir()
	queues := filepath.Join(dir, "queues.yaml")
	must(t, os.WriteFile(queues, bytes.Replace(arena.Queues, []byte(`"120"`), []byte(`"10"`), 1), 0o600))
	args := []string{"--listen=" + testport.Reserve(t), "--queues=" + queues, "--store=" + filepath.Join(dir, "arena.db")}
	ann, bob := newTab(t), newTab(t)
	visit := func(b *tab, address, queue, name string) {
		b.do(chromedp.Navigate(address + "?bots=0&queue=" + queue + "&name=" + url.QueryEscape(name)))
	}
	const board = `[...$("#rows").rows].map((row) => row.innerText + " " + row.className).join("| ").replaceAll("\t", " ")`

	t.Run("before", func(t *testing.T) {
		ann.t, bob.t = t, t
		address := startDev(t, args...)
		visit(ann, address, "duel", annsName)
		ann.until(`$("#ladder").innerText.includes("Finish a match to get a rank")`)
		bob.beforeLoad(`addEventListener("arenaframe", () => match.close(), {once: true})`)
		visit(bob, address, "duel", "Bob")
		ann.until(`$("#own").innerText === "1500 → 1689 +189"`)

		bob.until(`!$("#choices").hidden`)
		bob.do(chromedp.Click(`#play`))
		bob.until(`$("#own").innerText.trim() === "1311"`)
		ann.do(chromedp.Click(`#play`))
		ann.until(`$("#own").innerText === "1689 → 1602 −87"`)
		bob.until(`$("#own").innerText === "1311 → 1398 +87"`)
		bob.screenshot("rated")
	})
	ann.t, bob.t = t, t

	address := startDev(t, args...)
	for _, player := range []struct {
		*tab
		name, board string
	}{
		{ann, annsName, "1 " + annsName + " 1/2 1602 mine| 2 Bob 0/2 1398 "},
		{bob, "Bob", "1 " + annsName + " 1/2 1602 | 2 Bob 0/2 1398 mine"},
	} {
		player.run(`sessionStorage.clear()`) // as if the browser had been closed too
		// A queue that does not exist leaves the page at its menu, where the two cannot meet again.
		visit(player.tab, address, "none", player.name)
		player.until(`!$("#choices").hidden`)
		player.run(`Object.assign($("#queue"), {value: "duel"}).dispatchEvent(new Event("change"))`)
		player.until(board + ` === "` + player.board + `"`)
		player.screenshot("leaderboard")
	}
}
