package arena

import "github.com/tickhall/tickhall/sessioncore"

// allowances limit each player's requests. They are state like any other, so they survive a hand-off.
var allowances = sessioncore.NewPlayerState[struct{ Chat, Loadout allowance }]("allowances")

// allowance is a token bucket on the match's clock, held as the tick at which it is full again.
type allowance struct{ Full uint32 }

// take allows burst actions at once, and then one each interval.
func (a *allowance) take(server *sessioncore.Authority, burst uint32, interval float64) bool {
	cost := uint32(ticks(server.Tick, interval))
	full := max(a.Full, server.Number) + cost
	if full > server.Number+burst*cost {
		return false
	}
	a.Full = full
	return true
}
