package sessioncore

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/codec2"
	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Spectator is somebody who watches through the lobby. They have no seat, and the simulation knows nothing of them.
type Spectator struct {
	Account string
	// Wants is the player whom they have asked to follow, or 0.
	Wants PlayerID
	// Delay is how far behind the players the server keeps them.
	Delay time.Duration
}

// View is what a [Spectator] is sent. No view has internal state. The zero View has only the classes that every player
// always sees.
type View struct {
	player PlayerID
	scope  replicate.Scope
}

// ViewOfPlayer is what one player sees. For a player who has no seat it is the zero View.
func ViewOfPlayer(player PlayerID) View { return View{player: player} }

// ViewOfTeam is what any player of a team sees.
func ViewOfTeam(team int) View {
	return View{scope: replicate.Scope{Kind: replicate.TeamScope, Team: team}}
}

// ViewOfAll is everything that any player could be sent. It is refused to a spectator who has no delay.
func ViewOfAll() View { return View{scope: replicate.Scope{Kind: replicate.WholeScope}} }

// firstObserver is above every player's id.
const firstObserver = 1 << 24

var errNoDelay = &Refusal{CodeFailedPrecondition, "the game shows spectators everything, and the queue has no delay: give its spectators one"}

// Observer is a spectator's connection to a server. Only the server's goroutine may use it.
type Observer struct {
	server    *Server
	spectator Spectator
	link      Link
	viewer    *replicate.Viewer
	conn      *replicate.Conn // nil once it is closed
	following PlayerID
}

// Observe has the steps that follow, or the ticks that are replayed, sent to a spectator. It fails with what
// [Rules.Spectate] refuses them. An observer is in no checkpoint.
func (s *Server) Observe(spectator Spectator, link Link) (*Observer, error) {
	if s.stopped != nil {
		return nil, s.stopped
	}
	s.lastObserver = s.lastObserver%firstObserver + 1
	o := &Observer{server: s, spectator: spectator, link: link}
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

// Want asks the game to let the spectator follow a player, from the next tick.
func (o *Observer) Want(player PlayerID) { o.spectator.Wants = player }

// Following returns the player whose view the spectator shares, or 0.
func (o *Observer) Following() PlayerID { return o.following }

// Close sends no more. The link is the caller's to close.
func (o *Observer) Close() {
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
func (o *Observer) chooseView() (err error) {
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
func (s *Server) tendObservers(tend func(*Observer) error) {
	for _, o := range slices.Backward(s.observers) {
		if err := tend(o); err != nil {
			o.Close()
			o.link.Close(&Refusal{cmp.Or(CodeOf(err), CodeUnavailable), err.Error()})
		}
	}
}

func (o *Observer) maintain() error { return o.conn.Maintain(true) }

// observerSeat makes an observer a [replicate.Seat].
type observerSeat struct{ *Observer }

func (o observerSeat) Following() store.PlayerID { return store.PlayerID(o.following) }
func (observerSeat) Viewpoint() store.ID         { return 0 }
func (observerSeat) Owned() []*store.Entity      { return nil }
