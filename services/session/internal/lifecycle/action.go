package lifecycle

import (
	"github.com/tickhall/tickhall/internal/fleet/registry/record"
	tickhallv1 "github.com/tickhall/tickhall/proto/tickhall/v1"
)

// Action is something for the process to do. None may make [Machine.Step]'s caller wait: one that takes time is
// answered later by an event.
type Action interface{ action() }

// These are about the match in this process.
type (
	// Entered is for logs and metrics. Err is what the state that was left had failed with, if anything.
	Entered struct {
		From, To State
		// Match is the record as it then stood, or nil.
		Match *record.Match
		Err   error
	}
	// Load reserves a new match's seats, loads it and lets it tick. It fails with [ErrNoRoom], or the game's error.
	Load struct{ Match *record.Match }
	// Resume restores the copy and lets it tick. Unless it is Exact, players may have seen later ticks.
	Resume struct {
		Match *record.Match
		Exact bool
	}
	// Seat brings the match's seats into line with its record.
	Seat struct{ Match *record.Match }
	// Release lets go of the answers and durable jobs of every tick up to Tick.
	Release struct{ Tick uint32 }
	// End ends the match on its next tick, with a last call for the game.
	End struct{ Reason string }
	// Tell stops the match, and gives the players its result.
	Tell struct{ Result *tickhallv1.Result }
	// Drop frees all that the process holds of the match, and sends any players to look for it elsewhere. The events
	// that would answer earlier actions must not be passed on.
	Drop struct{}
)

// These go to etcd.
type (
	// Write replaces the record if it is still Was, or creates it if Was has no revision. It makes one attempt.
	Write struct{ Was, Next *record.Match }
	// Inspect reads the record of a match that belongs to Owner, and looks for signs of that owner's death.
	Inspect struct{ Owner string }
)

// These are an owner's, towards other processes.
type (
	// Find picks a process that could carry the match on, other than those in Not. For a hand-off it must have room,
	// and Prefer is the first choice.
	Find struct {
		Match   *record.Match
		HandOff bool
		Prefer  string
		Not     []string
	}
	// Follow keeps a peer's copy up to date, starting afresh after each failure, until [Unfollow].
	Follow struct{ Peer string }
	// Unfollow ends that, and any [Gather] at the peer. One that Failed is passed over for a while.
	Unfollow struct {
		Peer   string
		Failed bool
	}
	// Share sends the followers the final result, which they hold at [ResultTick].
	Share struct{ Result *tickhallv1.Result }
	// Announce tells the players where the standby is. With Gather they connect to it at once.
	Announce struct {
		Peer   string
		Gather bool
	}
	// Gather has the standby reserve seats, and waits until the players have connected to it.
	Gather struct{ Peer string }
	// HandOff freezes the match between two ticks, and asks the standby to take it over from there.
	HandOff struct{ Peer string }
	// Thaw lets it tick again.
	Thaw struct{}
)

func (Entered) action()  {}
func (Load) action()     {}
func (Resume) action()   {}
func (Seat) action()     {}
func (Release) action()  {}
func (End) action()      {}
func (Tell) action()     {}
func (Drop) action()     {}
func (Write) action()    {}
func (Inspect) action()  {}
func (Find) action()     {}
func (Follow) action()   {}
func (Unfollow) action() {}
func (Share) action()    {}
func (Announce) action() {}
func (Gather) action()   {}
func (HandOff) action()  {}
func (Thaw) action()     {}
