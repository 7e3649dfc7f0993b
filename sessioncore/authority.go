package sessioncore

import (
	"math/rand/v2"
)

// Authority is a tick of the server's simulation, with the powers that no client has.
type Authority struct {
	*Tick
	// Rand is the match's seeded generator. It is part of checkpoints, and never reaches a client. Its
	// NormFloat64 and ExpFloat64 can differ between CPUs.
	Rand *rand.Rand
}

// Result is how a match ended.
type Result struct {
	// Abandoned is set by the engine when nobody joined, everybody left, or the match reached 2^31 ticks.
	Abandoned bool
	Reason    string
	// Payload is the game's own data about the match. The studio's backend gets it, and so does every player.
	Payload []byte
	Players []PlayerResult
	// Stopped is set by the engine when an operator or a shutdown ended the match.
	Stopped bool
	// BackendPayload is for the studio's backend alone.
	BackendPayload []byte
}

// PlayerResult is one player's part of a result.
type PlayerResult struct {
	Player PlayerID
	// Rank is 1 for the best, and 0 for unranked.
	Rank  int
	Score int64
	// Payload goes to the studio's backend, and to this player.
	Payload []byte
}

// End ends the match after this tick. Only the first call counts. Players get the result once [Rules.Ending] has run
// and durable jobs have finished.
func (a *Authority) End(result Result) {
	if a.server.result == nil {
		a.server.result = &result
	}
}

// Seat returns a player's account and the data that the backend gave their seat. Only read the data.
func (a *Authority) Seat(player PlayerID) (Seat, bool) {
	if seat := a.server.seat(player); seat != nil {
		return seat.Seat, true
	}
	return Seat{}, false
}

// Ended reports whether the match has a result. Only [Rules.Ending] and the Done of jobs, changes and moves run then.
func (a *Authority) Ended() bool { return a.server.result != nil }

// Kick takes a player's seat at the end of this tick, and tells them why. The events that were sent to them by then
// arrive first. The lobby's backfill does not bring their account back to this match.
func (a *Authority) Kick(player PlayerID, reason string) {
	if seat := a.server.seat(player); seat != nil && seat.dismissal == "" {
		seat.dismiss(reason)
		a.server.kicked = remember(a.server.kicked, player)
	}
}

// HoldJoin keeps the world from a player until [Authority.FinishJoin], as when a job must load their inventory
// first. Call it in [Rules.Join]. [Authority.Kick] refuses them instead, and so does the join timeout.
func (a *Authority) HoldJoin(player PlayerID) {
	if seat := a.server.seat(player); seat != nil && seat.status() == StatusPlaying {
		a.server.setStatus(seat, StatusJoining)
	}
}

// FinishJoin lets a held player in.
func (a *Authority) FinishJoin(player PlayerID) {
	seat := a.server.seat(player)
	if seat == nil || seat.status() != StatusJoining {
		return
	}
	a.server.setStatus(seat, StatusPlaying)
	if !seat.state().Connected {
		a.server.onDisconnect(seat)
	}
}

// SetBackfill lets the lobby fill this match's empty seats, or stops it. It starts closed, except in a room.
func (a *Authority) SetBackfill(open bool) { a.server.backfill = open }

// SetViewpoint makes a player see from an entity's position. The default, and what 0 brings back, is the first
// entity with a position that the player owns. When there is none, the viewpoint stays where it was.
func (a *Authority) SetViewpoint(player PlayerID, id EntityID) {
	if seat := a.server.seat(player); seat != nil {
		a.entities.Mark(seat.entity)
		seat.state().Viewpoint = id
	}
}

// Follow makes a spectator see what a player sees, except for internal state. A player of 0 ends that.
func (a *Authority) Follow(spectator, player PlayerID) {
	if seat := a.server.seat(spectator); seat != nil && seat.player().Following != player {
		a.entities.Mark(seat.entity)
		seat.player().Following = player
	}
}

// SetOwner gives an entity to a player, or to the server if owner is 0. Its internal state and its prediction
// go with it. It returns false if there is no such entity or seat.
func (a *Authority) SetOwner(id EntityID, owner PlayerID) bool {
	s, e := a.server, a.find(id)
	if e == nil || !e.Alive() || id >= firstPlayerEntity || owner != 0 && s.seat(owner) == nil {
		return false
	}
	previous := ownerOf(e)
	if previous == owner {
		return true
	}
	s.disown(e)
	s.own(e, owner)
	a.entities.Mark(e)
	if changed := a.classOf(e).authorityChanged; changed != nil {
		changed(a, e, previous)
	}
	return true
}

// Destroy ends an entity of any class, if there is one.
func (a *Authority) Destroy(id EntityID) {
	if e := a.find(id); e != nil && id < firstPlayerEntity {
		a.destroy(e)
	}
}
