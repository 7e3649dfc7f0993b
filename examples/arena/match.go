package arena

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tickhall/tickhall/sessioncore"
)

// Board is the score. There is one in a match.
type Board struct {
	Kills [2]uint16
	// End is the match's last tick.
	End uint32
}

// Card is a player's line on the scoreboard. It is apart from their fighter, so that it is seen from any distance.
type Card struct{ Kills, Deaths uint16 }

var (
	// Boards has the teams' score.
	Boards = sessioncore.NewClass[Board, struct{}]("board")
	// Cards has each player's.
	Cards = sessioncore.NewClass[Card, struct{}]("card")
)

const (
	defaultSeconds = 180
	// lastCall is how long before the end the lobby stops filling empty seats.
	lastCall = 20
)

func start(server *sessioncore.Authority) {
	seconds, err := strconv.ParseUint(server.Setting("seconds"), 10, 16)
	if err != nil || seconds == 0 {
		seconds = defaultSeconds
	}
	Boards.Spawn(server, 0, Board{End: uint32(seconds) * uint32(server.TickRate())}, struct{}{})
	level := Map.Of(server)
	for _, at := range level.find(tileMedkit) {
		Pickups.Spawn(server, 0, Pickup{Position: at}, restock{})
	}
	for _, at := range level.find(tileShield) {
		Pickups.Spawn(server, 0, Pickup{Position: at, Shield: true}, restock{})
	}
	for _, at := range level.find(tileOrb) {
		Orbs.Spawn(server, 0, Orb{Position: at, Home: at}, Power{})
	}
	if !strings.EqualFold(server.Setting("turrets"), "off") {
		for _, at := range level.find(tileTurret) {
			Turrets.Spawn(server, 0, Turret{Position: at, Health: MaxHealth}, turretMind{})
		}
	}
}

// referee runs on each of the server's ticks, after the entities.
func referee(server *sessioncore.Authority) {
	directSpectators(server)
	_, board, _ := Boards.OwnedBy(server, 0)
	server.SetBackfill(server.Number+uint32(ticks(server.Tick, lastCall)) < board.End)
	if server.Number >= board.End {
		server.End(result(server, board))
	}
}

func score(server *sessioncore.Authority, killer fighter) {
	if card, ok := editOwn(server, Cards, killer.Owner); ok {
		card.Global.Kills++
	}
	if board, ok := editOwn(server, Boards, 0); ok {
		board.Global.Kills[killer.Global.Team]++
	}
}

func result(server *sessioncore.Authority, board Board) sessioncore.Result {
	result := sessioncore.Result{Reason: fmt.Sprintf("time is up at %d to %d", board.Kills[0], board.Kills[1])}
	for player := range server.Players() {
		_, card, played := Cards.OwnedBy(server, player.ID)
		if !played {
			continue
		}
		rank, team := 1, player.Team%2
		if board.Kills[team] < board.Kills[1-team] {
			rank = 2
		}
		result.Players = append(result.Players, sessioncore.PlayerResult{Player: player.ID, Rank: rank, Score: int64(card.Kills)})
	}
	return result
}
