package viewer

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/internal/match/replay"
	"github.com/tickhall/tickhall/sessioncore"
)

// A clip ends after so many ticks, or about so many bytes.
const (
	clipTicks  = 120
	clipBytes  = 2 << 20
	placeBytes = 60
)

// moment is one tick of a clip. It has payloads for the game's page, or else places.
type moment struct {
	Tick     uint32           `json:"tick"`
	Payloads []engine.Payload `json:"payloads,omitempty"`
	Places   []engine.Place   `json:"places,omitempty"`
	// Absent says that the player has no seat.
	Absent bool `json:"absent,omitempty"`
}

// watch calls visit with what a player is sent for each tick from the query's on, until it returns false.
func watch(ctx context.Context, t *tape, q query, visit func(*sessioncore.Server, engine.Witness, []engine.Payload) bool) error {
	var watched *sessioncore.Server // each part has its own
	var witness engine.Witness
	var failure error
	err := t.Play(ctx, max(q.tick, 1), func(server *sessioncore.Server) bool {
		if server != watched {
			watched, witness = server, engine.ServerOf(server).Witness(q.player, q.everything)
		}
		var payloads []engine.Payload
		payloads, failure = witness.Look()
		return failure == nil && visit(server, witness, payloads)
	})
	return cmp.Or(failure, err)
}

// cut returns a clip: some ticks, of which the first needs no other.
func cut(ctx context.Context, t *tape, q query) (any, error) {
	if q.plain && q.everything {
		q.player = 0 // no client is needed
	}
	var clip []moment
	size := 0
	err := watch(ctx, t, q, func(server *sessioncore.Server, _ engine.Witness, payloads []engine.Payload) bool {
		inView := engine.ServerOf(server).InView(q.player)
		m := moment{Tick: server.Tick(), Absent: q.player != 0 && inView == nil}
		if q.plain {
			m.Places = places(server, inView, q)
		} else {
			m.Payloads = payloads
		}
		size += placeBytes * len(m.Places)
		for _, p := range m.Payloads {
			size += len(p.Baseline) + len(p.Datagram)
		}
		clip = append(clip, m)
		return len(clip) < 2 || len(clip) <= clipTicks && size < clipBytes
	})
	return clip, err
}

func places(server *sessioncore.Server, inView []uint32, q query) (shown []engine.Place) {
	for place := range engine.ServerOf(server).Places() {
		_, seen := slices.BinarySearch(inView, place.ID)
		if sum := place.X + place.Z; (seen || q.everything) && !math.IsNaN(sum) && !math.IsInf(sum, 0) {
			shown = append(shown, place)
		}
	}
	return shown
}

// inspect returns every field that the server has after a tick, or that the player's client has.
func inspect(ctx context.Context, t *tape, q query) (any, error) {
	states := []replay.State{}
	err := watch(ctx, t, q, func(server *sessioncore.Server, witness engine.Witness, _ []engine.Payload) bool {
		var records []sessioncore.Record
		if q.everything {
			records = server.Records()
		} else if stage := witness.Stage().(*sessioncore.Stage); stage != nil {
			records = stage.Records()
		}
		for _, record := range records {
			states = append(states, replay.StateOf(record))
		}
		return false
	})
	return states, err
}
