//go:build browser

package consoletest

import (
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"golang.org/x/sync/errgroup"

	"github.com/tickhall/tickhall/internal/base/saved"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/fleet/registry"
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	"github.com/tickhall/tickhall/internal/fleet/store"
	"github.com/tickhall/tickhall/internal/testkit/testport"
	"github.com/tickhall/tickhall/internal/testkit/teststore"
	"github.com/tickhall/tickhall/services"
)

// markup is a name, a reason and a document that must stay text.
const markup = `<img src=x onerror=alert(1)><u>Mallory</u>`

func TestTheConsole(t *testing.T) {
	g := scaffold(t)
	for name, test := range map[string]func(*testing.T, game){
		"a player is found, kicked, banned and unbanned": testPlayer,
		"a match is opened, moved and ended":             testMatch,
		"a room is opened, and a slow queue explained":   testRoomAndQueue,
		"it lists 10,000 matches":                        testManyMatches,
		"outside dev each fault names its cause":         testOutsideDev,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, g)
		})
	}
}

func testPlayer(t *testing.T, g game) {
	d, b := g.dev(t, "--sessions=0"), newBrowser(t)
	// The guest never connects, and dev's own processes would keep their seat for only 30 s.
	g.start(t, "session", "--listen=127.0.0.1:0", "--etcd="+d.etcd, "--join-timeout=1h")
	b.open(d.lobby + "/fleet")
	b.shows(".process", "serving")
	account, queue := d.guest(markup)
	ok := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	ok(teststore.Open(t, d.store).Write(t.Context(), func(tx *store.Tx) error {
		body := `{"gold":9007199254740993,"motto":"` + markup + strings.Repeat("W", 200) + `"}`
		return tx.PutDocuments("hill", nil, []*saved.Document{{Account: account, Name: "purse", Version: 3, Body: []byte(body)}})
	}))
	ok(queue("ranked"))

	b.press("nav", "Players")
	b.shows("main", "Nobody is banned")
	b.search("mallory")
	b.shows("#players", regexp.QuoteMeta(markup+" "+account+" waiting in ranked"))
	b.look("search")
	b.press("#players", markup)
	b.shows("dl", "queued .* waiting for more players")
	b.shows("#documents", `hill purse 3 \{"gold":9007199254740993,"motto":"<img`)
	d.bots(1, "ranked")
	b.shows("#history", `ranked .* finished .* 1500 → \d+`)
	b.shows("#ratings", `hill ranked .* \d+ ± \d+ 1 \d`)

	d.bots(1, "default")
	ok(queue("default"))
	b.shows("dl", `seated Match \w{20} Queue default Seat \d Team \d Link not connected`)
	b.look("player")

	b.press("main", "Kick")
	b.shows("dialog", regexp.QuoteMeta("Kick "+markup+" ("+account+")? They lose their seat in match"))
	b.keys("\r") // the focus starts on Cancel
	b.until(`!$("dialog").open && document.activeElement.innerText === "Kick"`)
	b.press("main", "Kick")
	b.confirm("Kick", "spam")
	b.shows("#outcome", "is out of match")
	b.shows("dl", "neither queued nor seated")
	d.says(`kicked a player" operator=dev key=0 from=127.0.0.1 account=` + account + ` match=\w+ reason=spam`)

	b.press("main", "Ban")
	b.shows("dialog", "cannot sign in or queue .* come back as a new one")
	b.look("ban")
	b.confirm("Ban", markup)
	b.shows("dl", "banned Until .* Reason "+regexp.QuoteMeta(markup)+" By dev")
	if err := queue("default"); err == nil || !strings.Contains(err.Error(), "is banned until") {
		t.Errorf("the banned player's ticket got %v", err)
	}
	b.press("nav", "Players")
	b.shows("#bans", account+" .* dev Unban")
	b.look("bans")
	b.press("#bans", "Unban")
	b.confirm("Unban", "")
	b.shows("main", "Nobody is banned")
	ok(queue("crowd"))
	d.says(`lifted a ban" operator=dev`)

	b.search(account)
	b.press("#players", markup)
	b.press("#history", "")
	b.shows("#results", regexp.QuoteMeta(markup))
	b.look("finished")
}

func testMatch(t *testing.T, g game) {
	d, b := g.dev(t), newBrowser(t)
	d.bots(2, "default", "--rtt=200ms", "--loss=0.1")
	b.open(d.lobby + "/fleet/")
	b.shows("#matches", `default session-\d 2 of 2 .* ms`)
	b.look("fleet")
	id, owner := b.text(`$("#matches a").innerText`), b.text(`$("#matches td:nth-child(3)").innerText`)

	b.tabTo("#matches", id)
	b.text(`getSelection().selectAllChildren($("#matches code"))`)
	b.until(fmt.Sprintf(`$("#matches td:nth-child(5)").innerText !== %q`, b.text(`$("#matches td:nth-child(5)").innerText`)))
	if kept := b.text(`getSelection() + " " + document.activeElement.innerText`); kept != id+" "+id {
		t.Errorf("after a refresh, the selection and the focus are %q", kept)
	}
	g.start(t, "status", b.text(`getSelection()`), "--lobby="+d.lobby).says(id + " +default")

	b.press("[data-key="+owner+"]", "Drain")
	b.shows("dialog", "That leaves 1 process .* hands off its 1 match")
	b.confirm("Drain", "")
	b.press("#matches", id)
	b.shows("#moves", owner+` session-\d handed off`)
	b.shows("#seats", `bot-\d guest:\S+ \d [2-9]\d\d ms, [1-9]\d?\.\d% loss \(poor\)`)
	b.until(`$("polyline").points.length > 2`)
	b.shows("figcaption", `Mean tick [\d.]+ ms`)
	b.look("match")
	want := fmt.Sprintf("Watch it live /replay?match=%s&live _blank,Open its replay /replay?match=%[1]s _blank", id)
	if got := b.text(`[...document.querySelectorAll("main .button")].map((a) => [a.innerText, a.getAttribute("href"), a.target].join(" "))`); got != want {
		t.Errorf("the links are %s", got)
	}

	b.open(d.lobby + "/fleet#match?id=" + id[:8])
	b.press("main", "End")
	b.shows("dialog", "It ends now for 2 players")
	b.confirm("End", "maintenance")
	b.shows("#outcome", id+" (has ended|was ended by force)")
	b.shows("dl", "over Outcome ended")
	d.says(`ended a match" operator=dev .* match=` + id + ` reason=maintenance`)
}

func testRoomAndQueue(t *testing.T, g game) {
	d, b := g.dev(t), newBrowser(t)
	d.bots(3, "crowd")
	d.bots(1, "tables")
	b.open(d.lobby + "/fleet")
	b.shows("#matches", `tables \(room\)`)
	b.press("#matches", "")
	b.shows("dl", `running Room \w+ Queue tables`)
	b.shows("#seats", `bot-\d .* \d+ ms`)
	b.open(d.lobby + "/fleet#match?id=" + b.text(`$("dl code").innerText`))
	b.shows("dl", "Queue tables")

	b.press("nav", "Queues")
	b.shows(".queue", `^crowd .* 3 players: waiting for more players Longest wait [1-9].* Players waiting 3`)
	b.shows("#load", `Seats in use 6 · on offer \(dashed\) 512`)
	b.until(`((points) => points[0].y > points.at(-1).y)([...$(".queue polyline").points])`) // the wait rises
	b.look("queues")

	b.press("nav", "Fleet")
	b.press("#matches", "")
	b.press("main", "End")
	b.confirm("End", "")
	b.shows("main", "It is not running")
}

// testManyMatches writes the records of matches, for a process that dev has not started and that runs none of them.
func testManyMatches(t *testing.T, g game) {
	const matches = 10_000
	d, b := g.dev(t), newBrowser(t)
	fleet := must(registry.Open(t.Context(), services.EtcdConfig{Endpoints: []string{d.etcd}}, slog.New(slog.DiscardHandler)))
	t.Cleanup(fleet.Close)
	self := &record.Process{Name: "tickhall-session-7d9f8b6c5d-x2k4q", Address: "far.invalid:7777", Region: "eu", Game: "hill", Version: "2", Capacity: 8 * matches}
	member := must(fleet.Join(t.Context(), self))
	t.Cleanup(member.Close)
	go func() {
		for range member.Events() { //nolint:revive // they are only drained
		}
	}()
	for i := range 20 {
		other := &record.Process{Name: fmt.Sprint("worker-", i), Game: "hill", Version: "3", Capacity: 8, Overloaded: i == 19}
		t.Cleanup(must(fleet.Join(t.Context(), other)).Close)
	}
	ids, pulse := make([]string, matches), &record.Pulse{Matches: map[string]*record.MatchPulse{}}
	var writing errgroup.Group
	writing.SetLimit(64)
	began := time.Now().Add(-time.Hour).UnixMilli()
	for i := range ids {
		ids[i] = registry.NewID()
		m := &record.Match{
			Id: ids[i], Queue: "crowd", Game: "hill", Version: "2", Teams: 8, TeamSize: 1, Phase: record.Phase_PHASE_RUNNING,
			Owner: member.Self().Id, OwnerName: self.Name, Epoch: 1, CreatedMs: began + int64(i),
		}
		for player := range uint32(8) {
			m.Seats = append(m.Seats, &record.Seat{Player: player + 1, Team: player, Account: fmt.Sprint(i, "-", player)})
		}
		if i > 0 { // the first has just moved
			pulse.Matches[m.Id] = &record.MatchPulse{Connected: 8, Ticks: 60, BusyUs: 600, LongestUs: uint32(10 + i)}
		}
		writing.Go(func() error {
			_, err := member.Swap(t.Context(), nil, m)
			return err
		})
	}
	if err := writing.Wait(); err != nil {
		t.Fatal(err)
	}
	if err := member.SetMatchStats(t.Context(), pulse); err != nil {
		t.Fatal(err)
	}

	b.open(d.lobby + "/fleet")
	b.shows("#totals", "80,000 players in 10,000 matches")
	b.shows("#listed", "50 of 10,000")
	b.shows("#matches", "^"+ids[0]+` crowd \S+ \? of 8 .* `+ids[1]+` crowd \S+ 8 of 8`)
	b.shows("section", `22 of 23 serve. Show all 23 worker-19 overloaded .* session-1 `)
	b.look("many")
	b.press("main", "Show all")
	b.until(`document.querySelectorAll(".process").length === 23`)
	b.press("main", "Show fewer")
	b.until(`document.querySelectorAll(".process").length === 6`)
	b.shows("[data-key=session-1] footer", "^Drain Kill$")
	b.shows("[data-key="+self.Name+"] footer", "^Drain$")
	b.press("[data-key="+self.Name+"]", "Drain")
	b.shows("dialog", "It is the last process that serves hill 2. Nobody gets a new match .* no room elsewhere for all of its 10,000 matches")
	b.look("drain")
	b.keys(kb.Escape)

	b.press("main", "Slowest first")
	b.shows("#matches", "^"+ids[matches-1])
	b.press("main", "Next page")
	b.shows("#matches", "^"+ids[matches-51])
	b.look("page")
	t.Log("polls took", b.text(`performance.getEntriesByType("resource").filter((r) => r.name.endsWith("GetStatus")).map((r) => Math.round(r.duration))`), "ms")
	b.search(ids[7777][:8])
	b.shows("#listed", "^1 of 1,")
	b.press("#matches", ids[7777])
	b.shows("#seats", `7777-7 7 \?`)
	if strings.Contains(d.String(), "drained a process") {
		t.Error("a drain that was not confirmed took place")
	}
}

func testOutsideDev(t *testing.T, g game) {
	const key = "an-operator-key-for-this-test"
	etcd := must(embeddedetcd.Start(embeddedetcd.Config{Listen: testport.Reserve(t)}))
	t.Cleanup(func() { etcd.Close() })
	lobby := func(flags ...string) (*process, string) {
		address := testport.Reserve(t)
		p := g.start(t, append([]string{"lobby", "--guests", "--etcd=" + etcd.Addr(), "--listen=" + address}, flags...)...)
		p.says("lobby is listening")
		return p, address
	}
	b := newBrowser(t)
	signIn := func(key string) {
		b.until(`document.activeElement.id === "key"`)
		b.keys(key + "\r")
	}
	_, keyless := lobby()
	b.open(keyless + "/fleet")
	signIn(key)
	b.shows("#trouble", "the lobby has no operator key; start it with --operator-key")

	log, address := lobby("--operator-key=the-key-of-another-operator," + key)
	for _, name := range []string{"s1", "s2"} {
		g.start(t, "session", "--listen=127.0.0.1:0", "--name="+name, "--etcd="+etcd.Addr())
	}
	b.open(address + "/fleet")
	signIn("“" + key + "”")
	b.shows("#trouble", "The key has the character “")
	b.look("sign-in")
	signIn("wrong")
	b.shows("#trouble", "does not take this key")
	signIn(key)
	b.shows("[data-key=s2] footer", "^Drain$")
	b.press("[data-key=s2]", "Drain")
	b.press("dialog", "Drain")
	b.until(`$("dialog").open && document.activeElement.id === "operator"`) // an order needs a name
	b.keys("Zoë\r")
	log.says(`drained a process" operator=Zoë key=2 from=127.0.0.1 process=s2`)

	etcd.Close()
	b.shows("#trouble", "The lobby cannot reach etcd.* out of date")
	b.look("no-etcd")
}
