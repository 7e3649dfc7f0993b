package replicate

import "github.com/tickhall/tickhall/sessioncore/internal/store"

// Scope is what a viewer sees in place of one player's perspective. The zero Scope is that perspective.
type Scope struct {
	Kind ScopeKind
	Team int
}

// ScopeKind is how wide a scope is.
type ScopeKind uint8

const (
	// PublicScope has the classes that no rule hides from any player.
	PublicScope ScopeKind = iota + 1
	// TeamScope has what any player of the team sees.
	TeamScope
	// WholeScope has every class that is sent at all.
	WholeScope
)

// SetScope takes effect with the next snapshot.
func (v *Viewer) SetScope(scope Scope) { v.scope = scope }

func (v *Viewer) playsFor(team int) bool { return !v.id.Spectator && v.id.Team == team }

func (r *Replicator) teamSees(p perspective, e *store.Entity, inView, shown bool) bool {
	for _, v := range r.viewers {
		if v.playsFor(p.scope.Team) && r.sees(perspective{self: p.self, as: v}, e, inView, shown) {
			return true
		}
	}
	return false
}
