package sessioncore

import (
	"time"

	"github.com/tickhall/tickhall/sessioncore/internal/replicate"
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
