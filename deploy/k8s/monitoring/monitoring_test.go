// Package monitoring_test holds the alert rules, the dashboard and the docs to the metrics that exist.
package monitoring_test

import (
	"encoding/json"
	"log/slog"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"go.yaml.in/yaml/v3"

	"github.com/tickhall/tickhall/clientsdk"
	"github.com/tickhall/tickhall/internal/fleet/embeddedetcd"
	"github.com/tickhall/tickhall/internal/testkit/testgame"
	"github.com/tickhall/tickhall/services"
	"github.com/tickhall/tickhall/services/lobby"
	"github.com/tickhall/tickhall/services/session"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type rule struct{ Alert, Expr string }

func alerts(t *testing.T) []rule {
	var file struct{ Groups []struct{ Rules []rule } }
	if err := yaml.Unmarshal(must(os.ReadFile("alerts.yaml")), &file); err != nil {
		t.Fatal(err)
	}
	return file.Groups[0].Rules
}

// queries returns the dashboard's, with Grafana's variables filled in.
func queries(t *testing.T) (all []string) {
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	if err := json.Unmarshal(must(os.ReadFile("dashboard.json")), &dashboard); err != nil {
		t.Fatal(err)
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			all = append(all, strings.NewReplacer("$__rate_interval", "1m", "$namespace", ".*").Replace(target.Expr))
		}
	}
	if len(all) == 0 {
		t.Fatal("the dashboard has no query")
	}
	return all
}

// playedFleet returns the metrics of a lobby and a session process that have placed a match.
func playedFleet(t *testing.T) prometheus.Gatherer {
	etcd := must(embeddedetcd.Start(embeddedetcd.Config{}))
	t.Cleanup(etcd.Close)
	store, log := services.EtcdConfig{Endpoints: []string{etcd.Addr()}}, slog.New(slog.DiscardHandler)
	replica := must(lobby.Start(t.Context(), lobby.Config{
		Listen: "127.0.0.1:0", Etcd: store, Guests: true, Logger: log, Store: ":memory:",
		Queues: []byte("queues: {default: {teams: 1, team_size: 1}, hub: {teams: 1, team_size: 4, room: true}}"),
	}))
	t.Cleanup(replica.Close)
	process := must(session.Start(t.Context(), session.Config{Game: testgame.Game, Listen: "127.0.0.1:0", Etcd: store, Logger: log}))
	t.Cleanup(process.Close)
	client := must(clientsdk.NewLobby(clientsdk.LobbyConfig{Addresses: []string{replica.Addr()}, Game: testgame.Game.Name(), Version: testgame.Game.Version()}))
	t.Cleanup(client.Close)
	must(client.Queue(t.Context(), clientsdk.QueueOptions{}))

	metrics := prometheus.NewPedanticRegistry()
	prometheus.WrapRegistererWith(prometheus.Labels{"pod": "lobby"}, metrics).MustRegister(replica.Metrics())
	prometheus.WrapRegistererWith(prometheus.Labels{"pod": "session"}, metrics).MustRegister(process.Metrics())
	return prometheus.Gatherers{metrics, prometheus.DefaultGatherer} // which holds etcd's and the process's
}

var (
	metricName = regexp.MustCompile(`\b(tickhall|etcd|process|go)_\w+`)
	labelUse   = regexp.MustCompile(`(\w+)=~?"|(?:by|on) \(([\w, ]+)\)`)
)

func TestQueriesAndDocsNameTheMetricsAndLabelsThatExist(t *testing.T) {
	fleet, labels := playedFleet(t), map[string][]string{}
	manual := string(must(os.ReadFile("../../../docs/operators/monitoring.md")))
	testgame.Eventually(t, "the match is counted", func() bool {
		for _, family := range must(fleet.Gather()) {
			var names []string
			for _, label := range family.Metric[0].Label {
				names = append(names, label.GetName())
			}
			name := family.GetName()
			if strings.HasPrefix(name, "tickhall_") && !strings.Contains(manual, "`"+name+"`") {
				t.Fatalf("docs/operators/monitoring.md lacks %s", name)
			}
			if labels[name] = names; family.Metric[0].Histogram != nil {
				labels[name+"_bucket"], labels[name+"_count"] = append(names, "le"), names
			}
		}
		return labels["tickhall_lobby_wait_seconds"] != nil
	})

	checkPromised(t, fleet)

	all := queries(t)
	for _, alert := range alerts(t) {
		all = append(all, alert.Expr)
	}
	for _, text := range append(all, manual) {
		known := []string{"namespace", "instance"} // Prometheus adds these
		for _, name := range metricName.FindAllString(text, -1) {
			if _, exists := labels[name]; !exists {
				t.Errorf("there is no metric %s, as in: %.200s", name, text)
			}
			known = append(known, labels[name]...)
		}
		for _, use := range labelUse.FindAllStringSubmatch(text, -1) {
			for label := range strings.SplitSeq(use[1]+use[2], ", ") {
				if text != manual && !slices.Contains(known, label) {
					t.Errorf("there is no label %s, as in: %s", label, text)
				}
			}
		}
	}
}

// checkPromised compares the metrics with metrics.txt, whose lines a release may add to but never change.
func checkPromised(t *testing.T, fleet prometheus.Gatherer) {
	var lines []string
	for _, family := range must(fleet.Gather()) {
		line := family.GetName() + " " + strings.ToLower(family.GetType().String())
		for _, label := range family.Metric[0].Label {
			if label.GetName() != "pod" {
				line += " " + label.GetName()
			}
		}
		if strings.HasPrefix(line, "tickhall_") {
			lines = append(lines, line)
		}
	}
	promised := strings.Split(strings.TrimSpace(string(must(os.ReadFile("metrics.txt")))), "\n")
	for _, line := range promised {
		if !slices.Contains(lines, line) {
			t.Errorf("a release has promised this metric, with its type and labels: %s", line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(promised, line) {
			t.Errorf("metrics.txt lacks: %s", line)
		}
	}
}

func TestEveryAlertIsTestedAndHasARemedy(t *testing.T) {
	manual, cases := string(must(os.ReadFile("../../../docs/operators/operations.md"))), string(must(os.ReadFile("alerts_test.yaml")))
	for _, rule := range alerts(t) {
		if !strings.Contains(manual, "`"+rule.Alert+"`") {
			t.Errorf("docs/operators/operations.md lacks %s", rule.Alert)
		}
		if !strings.Contains(cases, rule.Alert+" fires") || !strings.Contains(cases, rule.Alert+" stays quiet") {
			t.Errorf("alerts_test.yaml lacks a case for %s", rule.Alert)
		}
	}
}
