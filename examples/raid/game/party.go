package game

import (
	"cmp"

	"github.com/tickhall/tickhall/sessioncore"
)

const (
	// SquadSize is the most raiders in a party.
	SquadSize  = 4
	inviteTime = 8
	greetReach = 4
)

// formParties has a raider who greets join a party that is inviting nearby. If none is, they invite others to their own,
// and a second greeting leaves it.
func formParties(server *sessioncore.Authority) {
	for id := range Raiders.All(server) {
		r, _ := Raiders.Edit(server, id)
		greets := Controls.Of(server.Tick, r.Owner).Greet
		pressed := greets && !r.Internal.Greeted
		r.Internal.Greeted = greets
		if !pressed {
			continue
		}
		host, found := inviterNear(server, r)
		switch {
		case found:
			leaveParty(server, r)
			host.Global.Party = cmp.Or(host.Global.Party, host.Owner)
			r.Global.Party, r.Global.Inviting = host.Global.Party, 0
		case r.Global.Inviting > 0:
			leaveParty(server, r)
		default:
			r.Global.Inviting = inviteTime
		}
	}
}

func inviterNear(server *sessioncore.Authority, r raider) (raider, bool) {
	for id, other := range Raiders.Near(server, r.Pose().Position, greetReach) {
		stranger := id != r.ID && (other.Party == 0 || other.Party != r.Global.Party)
		if stranger && other.Inviting > 0 && len(partyOf(server, id)) < SquadSize {
			return Raiders.Edit(server, id)
		}
	}
	return raider{}, false
}

// leaveParty names the party after another member, so that its founder is free to found the next.
func leaveParty(server *sessioncore.Authority, r raider) {
	var heir sessioncore.PlayerID
	for _, id := range partyOf(server, r.ID) {
		if member, _ := Raiders.Edit(server, id); id != r.ID {
			heir = cmp.Or(heir, member.Owner)
			member.Global.Party = heir
		}
	}
	r.Global.Party, r.Global.Inviting = 0, 0
}

// partyOf returns a raider and the others of their party.
func partyOf(server *sessioncore.Authority, id sessioncore.EntityID) (members []sessioncore.EntityID) {
	own, _ := Raiders.Get(server, id)
	for otherID, other := range Raiders.All(server) {
		if otherID == id || own.Party != 0 && other.Party == own.Party {
			members = append(members, otherID)
		}
	}
	return members
}
