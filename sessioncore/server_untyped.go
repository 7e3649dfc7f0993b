package sessioncore

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/tickhall/tickhall/internal/base/untyped"
	"github.com/tickhall/tickhall/sessioncore/internal/corev1"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
)

func init() {
	untyped.ServerOf = func(server any) untyped.Server { return untypedServer{server.(*Server)} }
	untyped.Relabel = func(game any, checkpoint []byte) ([]byte, error) { return game.(*Game).relabel(checkpoint) }
}

func (g *Game) relabel(checkpoint []byte) ([]byte, error) {
	var c corev1.Checkpoint
	if err := checkpointFormat.Unpack(checkpoint, &c); err != nil {
		return nil, err
	}
	recorded := c.Terms.GetVersion()
	if g.versionAs(authorsVersion(recorded)) != recorded {
		return nil, fmt.Errorf("version %.64q has other fields than this build's %q, so its inputs and state do not fit; record it anew", recorded, g.version)
	}
	c.Terms.Version = g.version
	return checkpointFormat.Pack(&c)
}

type untypedServer struct{ *Server }

func (s untypedServer) OnEvent(hear func(name string)) { s.hearEvent = hear }

func (s untypedServer) Places() iter.Seq[untyped.Place] {
	return func(yield func(untyped.Place) bool) {
		for e := range s.entities.All {
			if !e.Alive() || !e.Layout().HasPosition() {
				continue
			}
			if !yield(untyped.Place{ID: uint32(e.ID()), Owner: uint32(e.Owner()), Class: s.classOf(e).name, X: e.Position().X, Z: e.Position().Z}) {
				return
			}
		}
	}
}

func (s untypedServer) Witness(player uint32, everything bool) untyped.Witness {
	return &witness{server: s.Server, player: PlayerID(player), everything: everything}
}

// witness is the link of a real client, which takes a player's seat in a match that is being replayed.
type witness struct {
	server     *Server
	player     PlayerID
	everything bool

	stage   *Stage
	client  *Client
	uploads [][]byte
	sent    []untyped.Payload
	failure error
}

func (w *witness) Look() ([]untyped.Payload, error) {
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

func (w *witness) InView() []uint32 {
	if seat := w.server.seat(w.player); seat != nil && seat.conn != nil {
		return seat.conn.InView()
	}
	return nil
}

func (w *witness) SendBaseline(p []byte) {
	w.sent = append(w.sent, untyped.Payload{Baseline: p})
	baseline, err := w.server.game.OpenBaseline(p)
	if err != nil {
		w.failure = err
		return
	}
	w.client.Apply(baseline)
}

func (w *witness) SendDatagram(p []byte) error {
	w.sent = append(w.sent, untyped.Payload{Datagram: slices.Clone(p)})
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
