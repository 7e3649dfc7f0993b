//go:build browser

package web_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAPartyAcceptsAMatchAndPlaysItTogether(t *testing.T) {
	queues := filepath.Join(t.TempDir(), "queues.yaml")
	must(t, os.WriteFile(queues, []byte(`queues: {default: {teams: 1, team_size: 2, accept: 30s, settings: {map: pit}}}`), 0o600))
	b := newTab(t)
	b.excuse("status of 404") // it has no icon
	b.do(chromedp.Navigate(startDev(t, "--queues="+queues) + "tickhall.js"))
	b.run(`
		globalThis.game = await (await import("./tickhall.js")).load();
		const signIn = (displayName) => game.signIn({displayName, guestSecret: crypto.randomUUID()});
		const ann = await signIn("Ann"), bob = await signIn("Bob");

		const giveUp = new AbortController();
		globalThis.gaveUp = await ann.play({signal: giveUp.signal, onStatus: () => giveUp.abort()}).catch((error) => error.name);

		await bob.joinParty((await ann.createParty()).code);
		globalThis.asked = [];
		const accept = (ticket) => asked.push(ticket.proposal.players);
		const queued = Promise.withResolvers();
		const watch = bob.watchParty((party) => party.ticketId && queued.resolve(party.ticketId));
		globalThis.matches = await Promise.all([ann.play({accept}), queued.promise.then((ticketId) => bob.play({ticketId, accept}))]);
		await bob.leaveParty();
		await watch;
		setInterval(() => globalThis.both = matches.map((match) => match.update()), 16)`)
	b.until(`both.every((frame) => frame.players.map((p) => p.name).join() === "Ann,Bob")`)
	const said = `[gaveUp, asked, matches[1].setting("map"), matches[1].bandwidth().length > 0].join(" ")`
	if got := eval[string](b, said); got != "AbortError 2,2 pit true" {
		t.Errorf("got %q", got)
	}

	for hook, want := range map[string]string{
		`accessToken: async () => ({token: "t", account: "ann", lifetime: "60s"})`: "ann",
		`idToken: async () => { throw new Error("the provider is down") }`:         "Error: the provider is down",
	} {
		if got := eval[string](b, `game.signIn({`+hook+`}).then((lobby) => lobby.account, (error) => error.message)`); got != want {
			t.Errorf("with %s, got %q", hook, got)
		}
	}
}
