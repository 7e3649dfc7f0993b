package replicate

import (
	"cmp"
	"slices"

	"github.com/tickhall/tickhall/sessioncore/geom"
	"github.com/tickhall/tickhall/sessioncore/internal/store"
)

// Seat tells what the simulation has decided about a player. All of it can change on any tick.
type Seat interface {
	// Following returns the player whose view this one shares, or 0.
	Following() store.PlayerID
	// Viewpoint returns the entity that the game has the player see from, or 0.
	Viewpoint() store.ID
	// Owned returns the player's entities by ascending id.
	Owned() []*store.Entity
}

// Identity is what never changes about a viewer.
type Identity struct {
	Player    store.PlayerID
	Team      int
	Spectator bool
}

// Viewer is a player or a spectator, whether connected or not.
type Viewer struct {
	id     Identity
	seat   Seat
	conn   *Conn // or nil
	outbox outbox
	scope  Scope

	// position is where the viewer sees from. It stays when the entity that gave it is gone.
	position    geom.Vec3
	hasPosition bool
	carriers    []*store.Entity // the ancestors of what the player owns, as of the last updatePerspective
}

// AddViewer adds a viewer for a player who has none.
func (r *Replicator) AddViewer(id Identity, seat Seat) *Viewer {
	v := &Viewer{id: id, seat: seat}
	i, _ := r.viewerIndex(id.Player)
	r.viewers = slices.Insert(r.viewers, i, v)
	r.rosters++
	return v
}

// RemoveViewer forgets a viewer. The caller closes their connection, and then calls [Replicator.DropEvents].
func (r *Replicator) RemoveViewer(v *Viewer) {
	i, _ := r.viewerIndex(v.id.Player)
	r.viewers = slices.Delete(r.viewers, i, i+1)
	r.rosters++
}

// DropEvents forgets the events that wait for a viewer.
func (r *Replicator) DropEvents(v *Viewer) { r.dropEventsBefore(&v.outbox, v.outbox.next()) }

func (r *Replicator) viewer(player store.PlayerID) *Viewer {
	if i, ok := r.viewerIndex(player); ok {
		return r.viewers[i]
	}
	return nil
}

func (r *Replicator) viewerIndex(player store.PlayerID) (int, bool) {
	// Most matches number their players from 1 without a gap.
	if i := int(player) - 1; i >= 0 && i < len(r.viewers) && r.viewers[i].id.Player == player {
		return i, true
	}
	return slices.BinarySearchFunc(r.viewers, player, func(v *Viewer, p store.PlayerID) int { return cmp.Compare(v.id.Player, p) })
}

// perspective is whose rules of visibility apply to a viewer.
type perspective struct {
	self  *Viewer
	as    *Viewer // the player that self follows, or else self
	scope Scope
	// roster changes when a team's players may have. It is 0 in any other scope.
	roster uint32
}

func (p perspective) owns(e *store.Entity) bool {
	return e.Owner() == p.self.id.Player || e.Owner() == p.as.id.Player
}

// updatePerspective returns a viewer's perspective, and brings up to date where it sees from and what carries it.
func (r *Replicator) updatePerspective(v *Viewer) perspective {
	p := perspective{self: v, as: v, scope: v.scope}
	if id := v.seat.Following(); id != 0 {
		p.as = cmp.Or(r.viewer(id), v)
	}
	r.locate(p.as)
	if p.as != v && r.entities.HasParents() {
		r.findCarriers(v)
	}
	if p.scope.Kind == TeamScope {
		p.roster = r.rosters
		for _, other := range r.viewers {
			if other.playsFor(p.scope.Team) {
				r.locate(other)
			}
		}
	}
	return p
}

func (r *Replicator) locate(v *Viewer) {
	if e := r.ViewpointOf(v.seat); e != nil {
		v.position, v.hasPosition = e.Position(), true
	}
	if r.entities.HasParents() {
		r.findCarriers(v)
	}
}

// ViewpointOf returns the entity that the game chose, or else the first with a position that the player owns, or nil.
func (r *Replicator) ViewpointOf(seat Seat) *store.Entity {
	usable := func(e *store.Entity) bool { return e != nil && e.Alive() && e.Layout().HasPosition() }
	if e := r.entities.Find(seat.Viewpoint()); usable(e) {
		return e
	}
	for _, e := range seat.Owned() {
		if usable(e) {
			return e
		}
	}
	return nil
}
