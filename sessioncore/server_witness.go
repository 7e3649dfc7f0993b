package sessioncore

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
)

// witness is the link of a real client, which takes a player's seat in a match that is being replayed.
type witness struct {
	server     *Server
	player     PlayerID
	everything bool

	stage   *Stage
	client  *Client
	uploads [][]byte
	sent    []engine.Payload
	failure error
}

func (w *witness) Look() ([]engine.Payload, error) {
	s := w.server
	w.sent = nil
	seat := s.seat(w.player)
	if seat == nil {
		w.stage = nil
		return nil, nil
	}
	err := s.guard(func() {
		if seat.conn == nil {
			w.sit(seat)
		}
		s.receiveFrom(seat)
		s.replicator.SendSnapshots()
		if err := seat.conn.Maintain(true); err != nil {
			w.failure = err
		}
	})
	if err != nil || w.failure != nil {
		return nil, cmp.Or(err, w.failure)
	}
	w.client.Update(time.Second / time.Duration(s.terms.TickRate))
	return w.sent, nil
}

func (w *witness) sit(seat *seat) {
	w.stage, w.uploads = NewStage(w.server.game), nil
	w.stage.NoPrediction, w.stage.NoInterpolation = true, true
	w.client = NewClient(w.stage, func(p []byte) { w.uploads = append(w.uploads, slices.Clone(p)) })
	if w.everything {
		seat.viewer.SetScope(replicate.Scope{Kind: replicate.WholeScope})
	}
	w.server.replicator.DropEvents(seat.viewer) // of earlier ticks
	w.server.connectSeat(seat, w, 1)
}

func (w *witness) Stage() any { return w.stage }

func (w *witness) SendBaseline(p []byte) {
	w.sent = append(w.sent, engine.Payload{Baseline: p})
	baseline, err := w.server.game.OpenBaseline(p)
	if err != nil {
		w.failure = err
		return
	}
	w.client.Apply(baseline)
}

func (w *witness) SendDatagram(p []byte) error {
	w.sent = append(w.sent, engine.Payload{Datagram: slices.Clone(p)})
	return w.client.Receive(p)
}

func (w *witness) PollDatagram() (p []byte, ok bool) {
	if ok = len(w.uploads) > 0; ok {
		p, w.uploads = w.uploads[0], w.uploads[1:]
	}
	return p, ok
}

func (*witness) Budget(time.Duration) int { return math.MaxInt }
func (*witness) Close(*Refusal)           {}
