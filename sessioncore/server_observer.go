package sessioncore

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/internal/base/engine"
	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// firstObserver is above every player's id.
const firstObserver = 1 << 24

var errNoDelay = &Refusal{CodeFailedPrecondition, "the game shows spectators everything, and the queue has no delay: give its spectators one"}

// observer is a spectator's connection to a server.
type observer struct {
	server    *Server
	spectator Spectator
	link      Link
	viewer    *replicate.Viewer
	conn      *replicate.Conn // nil once it is closed
	following PlayerID
}

func (s *Server) observe(spectator Spectator, link Link) (engine.Observer, error) {
	if s.stopped != nil {
		return nil, s.stopped
	}
	s.lastObserver = s.lastObserver%firstObserver + 1
	o := &observer{server: s, spectator: spectator, link: link}
	o.viewer = s.replicator.AddViewer(replicate.Identity{Player: firstObserver + s.lastObserver, Spectator: true}, observerSeat{o})
	o.conn = s.replicator.Connect(o.viewer, link, protocolOf(link), s.terms.SendInterval)
	s.observers = append(s.observers, o)
	var refusal error
	if err := cmp.Or(s.guard(func() { refusal = o.chooseView() }), refusal); err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

func (o *observer) Want(player uint32) { o.spectator.Wants = PlayerID(player) }
func (o *observer) Following() uint32  { return uint32(o.following) }

func (o *observer) Close() {
	if o.conn == nil {
		return
	}
	s := o.server
	o.conn.Close()
	s.replicator.RemoveViewer(o.viewer)
	s.replicator.DropEvents(o.viewer)
	s.observers, o.conn = remove(s.observers, o), nil
}

// chooseView runs before each tick's snapshots, so that no view is wider than the game allows at that tick.
func (o *observer) chooseView() (err error) {
	s, view := o.server, View{}
	switch rule := s.game.rules.Spectate; {
	case rule != nil:
		view, err = rule(s.World, o.spectator)
	case o.spectator.Delay > 0 && o.spectator.Wants != 0:
		view = ViewOfPlayer(o.spectator.Wants)
	case o.spectator.Delay > 0:
		view = ViewOfAll()
	}
	switch {
	case err != nil:
		return &Refusal{CodePermissionDenied, clip(err.Error())}
	case view == ViewOfAll() && o.spectator.Delay == 0:
		return errNoDelay
	case view.scope == replicate.Scope{} && s.seat(view.player) == nil:
		view = View{scope: replicate.Scope{Kind: replicate.PublicScope}}
	}
	o.following = view.player
	o.viewer.SetScope(view.scope)
	return nil
}

// hearObservers reads their acknowledgements. Their inputs go nowhere.
func (s *Server) hearObservers() {
	for _, o := range s.observers {
		for range maxUploads {
			datagram, ok := o.link.PollDatagram()
			if !ok {
				break
			}
			if upload, ok := s.uploads.Read(codec2.UploadFormat(o.conn.Protocol()), datagram, s.game.input.layout); ok {
				o.conn.Acknowledge(upload)
			}
		}
	}
}

// tendObservers drops those for whom tend fails.
func (s *Server) tendObservers(tend func(*observer) error) {
	for _, o := range slices.Backward(s.observers) {
		if err := tend(o); err != nil {
			o.Close()
			o.link.Close(&Refusal{cmp.Or(CodeOf(err), CodeUnavailable), err.Error()})
		}
	}
}

func (o *observer) maintain() error { return o.conn.Maintain(true) }

// observerSeat makes an observer a [replicate.Seat].
type observerSeat struct{ *observer }

func (o observerSeat) Following() store.PlayerID { return store.PlayerID(o.following) }
func (observerSeat) Viewpoint() store.ID         { return 0 }
func (observerSeat) Owned() []*store.Entity      { return nil }
