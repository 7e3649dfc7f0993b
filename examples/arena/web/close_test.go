//go:build browser

package web_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tickhall/tickhall/internal/net/transport"
)

// pageTools come on top of the probe. They note the account and where the page first dialled, and let a test add to the
// options of play.
const pageTools = `
	const {Lobby} = await import(location.origin + "/tickhall.js"), play = Lobby.prototype.play;
	Lobby.prototype.play = function (options) {
		globalThis.account = this.account;
		return play.call(this, {...options, ...globalThis.moreOptions});
	};
	globalThis.WebTransport = class extends WebTransport {
		constructor(url, options) {
			super(url, options);
			globalThis.dialled ??= {address: new URL(url).host, pin: [...options.serverCertificateHashes[0].value]};
		}
	};
	globalThis.operate = async (method, request) => {
		const response = await fetch("/tickhall.v1.OperatorService/" + method,
			{method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(request)});
		if (!response.ok) throw new Error(await response.text());
	};
	$("#queue").value = "practice";`

func TestABrowserSaysWhyItsConnectionWasClosed(t *testing.T) {
	// A queue that does not exist leaves the page at its menu.
	menu := startDev(t) + "?queue=nowhere&bots=0"
	for _, kind := range browserKinds() {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			browser := drive(t, kind)
			for name, test := range map[string]func(driven){"Operator": kickAndBan, "Duplicate": duplicateTheTab, "Codes": closeWithEveryCode} {
				t.Run(name, func(t *testing.T) {
					d := browser
					d.t = t
					d.visit(menu)
					d.run(probe)
					defer d.run(`sessionStorage.clear(); localStorage.clear()`) // so that the next test has another guest
					d.until(`$("#status").innerText.includes("nowhere") && !$("#choices").hidden`)
					d.run(pageTools)
					test(d)
				})
			}
		})
	}
}

func (d driven) pressPlay() {
	d.run(`globalThis.frame = undefined; $("#play").click()`)
}

func (d driven) play() {
	d.t.Helper()
	d.pressPlay()
	d.until(`me() && $("#menu").hidden`)
}

// wantFailure waits for the page to stop, and checks the first thing that it says.
func (d driven) wantFailure(reason string) {
	d.t.Helper()
	d.until(`!$("#menu").hidden && $("#status").className === "failed"`)
	if shown := d.run(`return $("#status").innerText`); !strings.Contains(strings.ToLower(shown), reason) {
		d.t.Errorf("the page says %q, and not %q", shown, reason)
	}
}

func kickAndBan(d driven) {
	d.play()
	d.run(`await operate("KickPlayer", {account, reason: "stop camping <b>now</b>"})`)
	d.wantFailure("stop camping <b>now</b>")
	d.screenshot("kicked")

	d.play()
	d.run(`await operate("BanPlayer", {ban: {account, reason: "читы"}})`)
	d.wantFailure("you are banned: читы")
}

func duplicateTheTab(d driven) {
	const seat = `return match.stats().matchId + " " + me().id + ", reconnects: " + match.stats().reconnects`
	d.play()
	before := d.run(seat)
	// As with the browser's own Duplicate, the new tab gets a copy of the session's storage.
	d.run(`open("/?queue=practice")`)
	old, all := d.tabs()
	duplicate := all[slices.IndexFunc(all, func(handle string) bool { return handle != old })]
	d.switchTo(duplicate)
	d.until(`location.search`)
	d.run(probe)
	d.until(`me()`)

	d.switchTo(old)
	d.wantFailure("has taken this seat")
	d.screenshot("duplicated")

	d.switchTo(duplicate)
	d.run(`await match.request("Say", {text: "still here"})`)
	if after := d.run(seat); after != before {
		d.t.Errorf("the old tab had %s, and the new one has %s", before, after)
	}
	d.run(`close()`)
	d.switchTo(old)
}

// documentedCodes returns a code from each row of the table in the docs, by whether the client is to try again.
func documentedCodes(t *testing.T) (passing, final []transport.Code) {
	page, err := os.ReadFile("../../../docs/contributors/connection.md")
	must(t, err)
	const otherPassing, otherFinal = 9, 99
	passing, final = []transport.Code{otherPassing}, []transport.Code{otherFinal}
	for _, row := range regexp.MustCompile(`(?m)^\| ([\d, ]+) \|.*\| (Retries|Tries|Gives up).*\|$`).FindAllStringSubmatch(string(page), -1) {
		for number := range strings.SplitSeq(row[1], ", ") {
			code, err := strconv.Atoi(number)
			must(t, err)
			if row[2] == "Gives up" {
				final = append(final, transport.Code(code))
			} else {
				passing = append(passing, transport.Code(code))
			}
		}
	}
	if len(passing) < 6 || len(final) < 8 {
		t.Fatalf("the table has only the codes %v and %v", passing, final)
	}
	return passing, final
}

func closeWithEveryCode(d driven) {
	passing, final := documentedCodes(d.t)
	reason := func(code transport.Code) string { return fmt.Sprintf("the reason for code %d", code) }
	r := newRelay(d.t)
	d.run(`globalThis.moreOptions = {connection: {transport: "quic"}}`) // a gateway would lead past the relay
	d.run(`$("#view").style.display = "none"`)                          // drawing with no GPU would take most of the test's time
	d.play()
	defer func() {
		if d.t.Failed() {
			d.t.Log("the browser reported:\n", d.run(`return closes.join("\n")`))
		}
	}()
	go r.serve(d.t.Context(), d.dialled())
	r.divert(d)
	// The seat is kept, so that each later Play leads back to the same process.
	d.run(`Object.getPrototypeOf(match).close = match.disconnect`)
	d.play()

	for _, code := range passing {
		d.run(`globalThis.reconnects = match.stats().reconnects`)
		r.cut(code, reason(code))
		d.until(`match.stats().reconnects > reconnects && $("#menu").hidden`)
		if closes := d.run(`return closes`); !strings.Contains(closes, fmt.Sprint(code, " ", reason(code))) {
			d.t.Errorf("the page was not told of code %d, only of: %s", code, closes)
		}
	}
	for _, code := range final {
		r.cut(code, reason(code))
		d.wantFailure(reason(code))
		d.play()
	}

	// A close that comes with the handshake takes another way through a browser.
	const permissionDenied = 23
	for _, code := range final {
		if code == permissionDenied {
			continue // A player who returns to a seat takes it to mean that the lobby is behind, and asks that again.
		}
		r.refuse(&transport.CloseError{Code: code, Reason: "at the door, " + reason(code)})
		d.pressPlay()
		d.wantFailure("at the door, " + reason(code))
	}
	r.refuse(&transport.CloseError{Code: transport.CodeFull, Reason: "the server has too many connections"})
	d.run(`globalThis.moreOptions = {connection: {transport: "quic", patienceMs: 3000}}`)
	d.pressPlay()
	d.wantFailure("the server has too many connections")
	d.screenshot("full")
}
