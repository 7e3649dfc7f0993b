package guide

import (
	"errors"

	"github.com/tickhall/tickhall/sessioncore"
)

type Wealth struct{ Coins int }

type Payment struct {
	From, To sessioncore.PlayerID // From is 0 for a prize
	Coins    int
}

var (
	Purse = sessioncore.NewDocument[Wealth]("purse")
	Pay   = sessioncore.NewChange[Payment]("pay")
	Paid  = sessioncore.NewEvent[Payment]("paid")
)

var purseRules = sessioncore.DocumentRules[Wealth]{OwnerReads: true}

var payRules = sessioncore.ChangeRules[Payment]{
	Apply: func(tx *sessioncore.Transaction, p Payment) error {
		if p.From != 0 {
			payer := Purse.Edit(tx, p.From)
			if payer.Coins < p.Coins {
				return errors.New("too few coins")
			}
			payer.Coins -= p.Coins
		}
		Purse.Edit(tx, p.To).Coins += p.Coins
		return nil
	},
	Done: func(server *sessioncore.Authority, p Payment, err error) {
		if err == nil {
			Paid.Send(server, sessioncore.ToPlayers(p.To), p)
		}
	},
}

// reward gives a coin for a tag, and takes it from a victim who has one.
func reward(server *sessioncore.Authority, tagger, victim sessioncore.PlayerID) error {
	if wealth, loaded := Purse.Get(server, victim); loaded && wealth.Coins > 0 {
		return Pay.Start(server, Payment{victim, tagger, 1}, victim, tagger)
	}
	return Pay.Start(server, Payment{0, tagger, 1}, tagger)
}
