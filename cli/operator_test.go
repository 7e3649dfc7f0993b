package cli

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tickhall/tickhall/internal/testkit/testgame"
	pb "github.com/tickhall/tickhall/proto/tickhall/v1"
)

func TestAnOperatorSeesAMatchAndActsOnIt(t *testing.T) {
	t.Parallel()
	_, lobby, _ := dev(t, "--bots 0")
	start(t, "bots --count 2 --duration 0 --lobby "+lobby)
	run := func(line string) *command { return start(t, line+" --lobby "+lobby) }
	match := run("status --watch").shows(`(\w{20}) +default +session-\d +2/2 .* ms +running`)

	one := run("status --json " + match)
	one.succeeds()
	var status struct {
		Processes []struct{ Draining *bool }
		Matches   []struct{ Seats []struct{ Account string } }
	}
	if err := json.Unmarshal([]byte(one.stdout.String()), &status); err != nil || status.Processes[0].Draining == nil {
		t.Fatalf("%v in %s", err, &one.stdout)
	}
	account := status.Matches[0].Seats[0].Account
	name := run("status " + match[:8]).shows(account + ` +\w+ +"(bot-\d)" +\d+ ms, [\d.]+% loss`)

	run("ban " + name).shows("nobody by the account .*display name.*" + account)
	stranger := run("ban nobody")
	stranger.shows(`nobody by the account "nobody" is here`)
	stranger.succeeds()
	run("bans").shows("nobody")

	run("ban " + account + " --for 1h --reason spam --as Ann").shows("is banned until 20")
	run("bans").shows(account + ` +20\S+ +spam +Ann`)
	run("kick "+account).fails(1, "neither queued nor seated")
	run("unban " + account).succeeds()
	run("unban "+account).fails(1, "not banned")
	run("ban x --for 0s").fails(2, "--for")
	run("end " + match[:8]).shows("has ended|was ended by force")
	run("status --watch "+match).fails(1, "is over")
}

func TestTheStatusShowsEachNameAsText(t *testing.T) {
	const name = "a\x1b[2J\nb"
	var text strings.Builder
	_ = new(statusCommand).print(&text, &pb.GetStatusResponse{
		Processes: []*pb.ProcessStatus{{Name: name}}, Matches: []*pb.MatchStatus{{Queue: name, Seats: []*pb.SeatStatus{{Account: name}}}},
	})
	if strings.Count(text.String(), "a [2J b") != 3 {
		t.Errorf("got %q", &text)
	}
}

func TestTheStatusDoesNotShowTheUnknownAsZero(t *testing.T) {
	var text strings.Builder
	_ = new(statusCommand).print(&text, &pb.GetStatusResponse{
		Processes: []*pb.ProcessStatus{{Matches: 1, Load: 2, Capacity: 8, UnreportedMatches: 1}},
		Matches:   []*pb.MatchStatus{{Running: true, Players: 2}},
	})
	if !regexp.MustCompile(`(?s)2/8 +\? +\? .* \?/2 `).MatchString(text.String()) {
		t.Errorf("got %s", &text)
	}
}

// The log is the process's own, so these tests run alone.

func TestAGameAddsFlagsAndMetrics(t *testing.T) {
	_, _, etcd := dev(t, "--sessions 0 --bots 0")
	var flags struct {
		Goals float64 `required:"" env:"GOALS"`
	}
	plain := testApp
	t.Cleanup(func() { testApp = plain })
	testApp.Flags = &flags
	testApp.Setup = func(_ context.Context, metrics prometheus.Registerer) error {
		promauto.With(metrics).NewCounter(prometheus.CounterOpts{Name: "goals_total"}).Add(flags.Goals)
		return nil
	}
	start(t, "session").fails(2, "--goals")
	start(t, "session --goals 1 --pprof").fails(1, "--admin-listen")
	start(t, "session --goals 1 --advertise-node").fails(1, "TICKHALL_NODE")

	page := adminPage(t, start(t, "session --goals 3 --listen 127.0.0.1:0 --admin-listen 127.0.0.1:0 --etcd "+etcd))
	if metrics := page("/metrics"); !strings.Contains(metrics, "goals_total 3") || !strings.Contains(metrics, "tickhall_session_seats 256") ||
		strings.Contains(metrics, "etcd_server") {
		t.Errorf("the metrics are %s", metrics)
	}
}

func TestDevShowsTheMetricsOfEachProcessAcrossARestart(t *testing.T) {
	c, lobby, _ := dev(t, "--bots 0 --log-level info --admin-listen 127.0.0.1:0")
	page := adminPage(t, c)
	shown := func(want bool) {
		testgame.Eventually(t, "the metrics come or go", func() bool {
			return strings.Contains(page("/metrics"), `tickhall_session_seats{process="session-2"} 256`) == want
		})
	}
	shown(true)
	start(t, "drain session-2 --lobby "+lobby).succeeds()
	shown(false)
	shown(true)
}

// adminPage waits until a command is ready, and returns a reader of its admin port.
func adminPage(t *testing.T, c *command) func(path string) string {
	var address []string
	page := func(path string) string {
		response, err := http.Get("http://" + address[1] + path)
		if err != nil {
			t.Fatal(err, &c.stderr)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
	testgame.Eventually(t, "the process is ready", func() bool {
		address = regexp.MustCompile(`admin port is listening" address=(\S+)`).FindStringSubmatch(c.stderr.String())
		return address != nil && page("/readyz") == "ok\n"
	})
	return page
}

func TestTheLogFollowsAPlayerFromTicketToResultAndHoldsNoToken(t *testing.T) {
	c, lobby, _ := dev(t, "--bots 2 --queue brief --log-level debug")
	find := func(pattern string) (groups []string) {
		t.Helper()
		testgame.Eventually(t, "the log has "+pattern, func() bool {
			groups = regexp.MustCompile(pattern).FindStringSubmatch(c.stderr.String())
			return groups != nil
		})
		return groups
	}
	queued := find(`"player queued" ticket=(\w+) account=(\S+)`)
	match := find(`"ticket matched" ticket=` + queued[1] + ` match=(\w+)`)[1]
	find(`"match started".* match=` + match)
	find(`"player connected".* match=` + match + `.* account=` + queued[2])
	find(`"match ended".* match=` + match)
	find(`"player disconnected".* match=` + match + `.* account=` + queued[2])
	// The first is how every JWT starts, and the second a seat key.
	if secret := regexp.MustCompile(`eyJ\w{10}|\d\.[\w-]{22}\.` + match).FindString(c.stderr.String()); secret != "" {
		t.Errorf("the log of %s holds %q", lobby, secret)
	}
}
