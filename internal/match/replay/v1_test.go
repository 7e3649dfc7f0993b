package replay

import (
	"maps"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tickhall/tickhall/internal/testkit/testgame/frozen"
	"github.com/tickhall/tickhall/sessioncore"
)

// The files were written by the first release, and are never written again. In them Ann holds a key down and makes
// a request that starts a job, Bob joins late and disconnects, the match is handed off, Bob is kicked, and Ann ends it.
func TestAReplayOfVersion1Plays(t *testing.T) {
	var counters []frozen.Counter
	names := map[string]bool{}
	report, err := Play(t.Context(), frozen.Game, []string{"testdata/v1.1.replay"}, func(server *sessioncore.Server) {
		counters = slices.Collect(maps.Values(maps.Collect(frozen.Counters.All(server))))
		for _, seat := range server.Seats() {
			names[seat.Name] = true
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for i := range report.Parts {
		if report.Parts[i].Began.Year() != 2026 {
			t.Errorf("part %d began at %v", i, report.Parts[i].Began)
		}
		report.Parts[i].File, report.Parts[i].Began = "", time.Time{}
	}
	part := func(epoch uint64, firstTick uint32) Part {
		return Part{Header: Header{Game: "frozen", Version: "1+4a32f5f137de", Match: "v1", Epoch: epoch, FirstTick: firstTick}}
	}
	want := Report{Parts: []Part{part(1, 0), part(2, 112)}, LastTick: 176, TickRate: 60, Hashes: 5, Result: new("enough"), Notes: []string{}}
	if !reflect.DeepEqual(report, want) {
		t.Errorf("got %+v", report)
	}
	if want := []frozen.Counter{{Steps: 324, Total: 5, Bonus: 7}}; !slices.Equal(counters, want) || !names["Ann"] || !names["Bob"] {
		t.Errorf("the match had %v, and ends with %+v", names, counters)
	}
}
