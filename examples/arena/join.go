package arena

import (
	"context"
	"hash/crc32"

	"github.com/tickhall/tickhall/sessioncore"
)

// ProfileRequest names whose profile to load.
type ProfileRequest struct {
	Player  sessioncore.PlayerID
	Account string
}

// Profile is what is known of a player before the match.
type Profile struct{ Loadout Weapon }

// LoadProfile is the job that a joining player waits for.
var LoadProfile = sessioncore.NewJob[ProfileRequest, Profile]("load-profile")

// loadProfile runs outside the tick, where a studio would ask its database. The arena has none, and deals each
// account a weapon of its own.
func loadProfile(_ context.Context, _ sessioncore.JobInfo, request ProfileRequest) (Profile, error) {
	return Profile{Loadout: Rifle + Weapon(crc32.ChecksumIEEE([]byte(request.Account))%3)}, nil
}

// join serves the first players and those who fill a seat later alike.
func join(server *sessioncore.Authority, player sessioncore.PlayerID) {
	seat, _ := server.Seat(player)
	if seat.Spectator {
		return
	}
	server.HoldJoin(player)
	request := ProfileRequest{player, seat.Account}
	if err := LoadProfile.Start(server, request); err != nil {
		enter(server, request, Profile{}, err)
	}
}

// enter runs inside a tick, once the profile is there.
func enter(server *sessioncore.Authority, request ProfileRequest, profile Profile, err error) {
	player, seated := server.Player(request.Player)
	if !seated {
		return
	}
	if err != nil || !profile.Loadout.isLoadout() {
		server.Kick(player.ID, "your profile could not be loaded: queue again in a moment")
		return
	}
	f := Fighters.Spawn(server, player.ID, Body{Team: uint8(player.Team % 2), Weapon: profile.Loadout}, Gear{})
	respawn(server, f)
	Cards.Spawn(server, player.ID, Card{}, struct{}{})
	server.SetViewpoint(player.ID, f.ID)
	server.FinishJoin(player.ID)
}

// leave saves the orb from being destroyed with the rest of what the player owns.
func leave(server *sessioncore.Authority, player sessioncore.PlayerID) { dropOrb(server, player) }

// directSpectators gives each spectator somebody to watch.
func directSpectators(server *sessioncore.Authority) {
	for player := range server.Players() {
		if _, watching := server.Player(player.Following); !player.Spectator || watching {
			continue
		}
		for id := range Fighters.All(server) {
			owner, _ := server.Owner(id)
			server.Follow(player.ID, owner)
			break
		}
	}
}

// followKiller moves those who watched the victim to where the action is.
func followKiller(server *sessioncore.Authority, kill Kill) {
	for player := range server.Players() {
		if player.Following == kill.Victim {
			server.Follow(player.ID, kill.Killer)
		}
	}
}
