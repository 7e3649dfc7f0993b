package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestRatingsPrintsHowWellResultsWerePredicted(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "results.csv")
	results := "date,team_a,team_b,score_a,score_b\n2024-01-01,ann+bob,cy+dee,2,1\n2024-01-02,ann,bob,0,0\n2024-01-03,cy,ann,0,3\n"
	if err := os.WriteFile(file, []byte(results), 0o600); err != nil {
		t.Fatal(err)
	}
	c := start(t, "ratings "+file+" --json")
	c.succeeds()
	var got map[string]any
	err := json.Unmarshal([]byte(c.stdout.String()), &got)
	if loss, _ := got["log_loss"].(float64); err != nil || got["matches"] != 3.0 || got["accuracy"] != 1.0 || loss < 0.2 || loss > 0.5 {
		t.Errorf("got %s (%v)", &c.stdout, err)
	}
	start(t, "ratings "+file).shows(`accuracy 100.0%`)
	start(t, "ratings ratings.go").fails(1, "ratings.go: line 1", "date,team_a,team_b,score_a,score_b")
}
