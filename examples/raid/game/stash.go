package game

import "github.com/tickhall/tickhall/sessioncore"

// Stash is what an account has brought home from all of its raids.
type Stash struct{ Gems, Escapes int }

// Haul is what one raider has brought out.
type Haul struct {
	Player sessioncore.PlayerID
	Gems   int
}

// The saved data. A match's result waits until its hauls are stored, each exactly once.
var (
	Stashes = sessioncore.NewDocument[Stash]("stash")
	Bank    = sessioncore.NewChange[Haul]("bank")
)

func bank(tx *sessioncore.Transaction, haul Haul) error {
	stash := Stashes.Edit(tx, haul.Player)
	stash.Gems += haul.Gems
	stash.Escapes++
	return nil
}
